"""Makes and recognises integer constants of any width."""

from __future__ import annotations

from toyc.compiler.toy.typed import tree
from toyc.ir.values import Const, Value


def literal_integer(value: Value) -> int | None:
    return value.value if isinstance(value, Const) and isinstance(value.value, int) else None


def number(like: Value, amount: int) -> Const:
    """A constant of the same integer type as `like`."""
    return Const(like.type, amount)


def as_literal(node: tree.Expression) -> tree.Constant | None:
    """A literal, or the use of a field's default or a library constant that is one."""
    if isinstance(node, tree.Call) and node.function.is_expression:
        body = node.function.body
        if isinstance(body.value, tree.Constant):
            return tree.Constant(body.value.value, type=node.type, span=node.span)
    return node if isinstance(node, tree.Constant) else None
