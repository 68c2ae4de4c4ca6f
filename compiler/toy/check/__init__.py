"""The checker: from a syntax tree to a typed tree, and every error that the program has.

`program` is the place to start reading. It loads the modules, declares their names, reads their
signatures, and then checks each body with `control` and `values`.
"""

from toyc.compiler.toy.check.program import check

__all__ = ["check"]
