"""Interval arithmetic: bounds on an integer result, from bounds on its operands."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final

from toyc.ir import opcodes as op
from toyc.ir.opcodes import Opcode
from toyc.ir.types import IntType

Interval = tuple[int, int]
"""The least and the greatest value, both included."""

CHECKED: Final = {unchecked: checked for checked, unchecked in op.UNCHECKED.items()}


def whole(type: IntType) -> Interval:
    return type.least, type.greatest


def fits(interval: Interval, type: IntType) -> bool:
    return type.least <= interval[0] and interval[1] <= type.greatest


def hull(*intervals: Interval) -> Interval:
    return min(low for low, _ in intervals), max(high for _, high in intervals)


def exact_result(opcode: Opcode, a: Interval, b: Interval) -> Interval | None:
    """Bounds on the true result, which may not fit its type, given that the guard has passed."""
    rule = _RULES.get(CHECKED.get(opcode, opcode))
    return rule(a, b) if rule else None


def _product(a: Interval, b: Interval) -> Interval:
    corners = (a[0] * b[0], a[0] * b[1], a[1] * b[0], a[1] * b[1])
    return min(corners), max(corners)


def _quotient(a: Interval, b: Interval) -> Interval:
    if b[0] < 0:
        largest = max(-a[0], a[1])
        if b[1] < -1:
            largest //= -b[1]
        return -largest, largest
    least, greatest = max(b[0], 1), max(b[1], 1)
    low = a[0] // greatest if a[0] >= 0 else -(-a[0] // least)
    high = a[1] // least if a[1] >= 0 else -(-a[1] // greatest)
    return low, high


def _remainder(a: Interval, b: Interval) -> Interval:
    largest = max(-b[0], b[1], 1) - 1
    return max(min(a[0], 0), -largest), min(max(a[1], 0), largest)


def _masked(a: Interval, b: Interval) -> Interval | None:
    masks = [high for low, high in (a, b) if low >= 0]
    return (0, min(masks)) if masks else None


def _mixed_bits(a: Interval, b: Interval) -> Interval | None:
    return (0, (1 << max(a[1], b[1]).bit_length()) - 1) if min(a[0], b[0]) >= 0 else None


def _counts(b: Interval) -> Interval:
    return min(max(b[0], 0), 63), min(max(b[1], 0), 63)


def _shifted_left(a: Interval, b: Interval) -> Interval:
    fewest, most = _counts(b)
    return _product(a, (1 << fewest, 1 << most))


def _shifted_right(a: Interval, b: Interval) -> Interval:
    fewest, most = _counts(b)
    return min(a[0] >> fewest, a[0] >> most), max(a[1] >> fewest, a[1] >> most)


_RULES: Final[dict[Opcode, Callable[[Interval, Interval], Interval | None]]] = {
    op.ADD: lambda a, b: (a[0] + b[0], a[1] + b[1]),
    op.SUB: lambda a, b: (a[0] - b[1], a[1] - b[0]),
    op.MUL: _product,
    op.DIV: _quotient,
    op.REM: _remainder,
    op.AND: _masked,
    op.OR: _mixed_bits,
    op.XOR: _mixed_bits,
    op.SHL: _shifted_left,
    op.SHR: _shifted_right,
}

BINARY: Final = frozenset((*_RULES, *CHECKED))
"""The opcodes that `exact_result` knows."""
