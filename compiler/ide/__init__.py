"""What an editor asks about a program, in spans and offsets. It knows no protocol.

A `Project` holds the open texts and checks them with the compiler's own front end. Every other
module answers one kind of question from what that leaves.
"""
