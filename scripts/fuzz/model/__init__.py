"""A second, independent account of TOY: a tree, its source text, and what running it must give.

It is written from the language's definition and imports nothing of toyc, so it shares no fault with
the compiler that it judges.
"""
