"""Shrinks a program while it goes on showing something, such as a fault in a pass.

`search` tries changes one after another. `toy`, `tac` and `text` propose them, and `reducing` puts
each candidate in a file for the user's test.
"""

from toyc.compiler.reducer.reducing import reduce

__all__ = ["reduce"]
