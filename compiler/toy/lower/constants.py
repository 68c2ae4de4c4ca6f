"""Makes and recognises integer constants of any width."""

from __future__ import annotations

from toyc.ir.values import Const, Value


def literal_integer(value: Value) -> int | None:
    return value.value if isinstance(value, Const) and isinstance(value.value, int) else None


def number(like: Value, amount: int) -> Const:
    """A constant of the same integer type as `like`."""
    return Const(like.type, amount)
