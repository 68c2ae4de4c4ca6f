"""Lowering: from the typed tree to TAC, leaving no generics, patterns, captures or interfaces.

`program` is the way in. A `Unit` holds what the whole program shares, and a `FunctionBuilder`
what one function needs; every other module is functions over those two. Like the grammar, they are
mutually recursive, so they import one another as modules.
"""

from toyc.compiler.toy.lower.program import lower

__all__ = ["lower"]
