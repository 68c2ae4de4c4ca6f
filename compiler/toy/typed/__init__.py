"""The typed tree: what the checker makes of a program, and all that lowering reads."""
