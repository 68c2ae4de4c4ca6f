"""What is known about integers at a point in a function, and what follows from it.

Each value is taken as a base variable plus a constant, so what is learnt of `i + 1` is learnt of
`i`. A base has an interval, and a few ceilings, each of which says that it is at most another base
plus a constant. All of this is about the true numbers, whatever their types.
"""

from __future__ import annotations

from typing import Final, NamedTuple

from toyc.ir.analysis.intervals import Interval
from toyc.ir.analysis.scopes import ScopedTable
from toyc.ir.types import IntType
from toyc.ir.values import Value, Var

_MOST_CEILINGS: Final = 6
_LONGEST_PROOF: Final = 16
"""These two keep the cost of a question constant."""

Term = tuple[Var | None, int]
"""A base and an offset. A constant has no base."""


class _Known(NamedTuple):
    low: int
    high: int
    ceilings: tuple[tuple[Var, int], ...] = ()


class Facts:
    def __init__(self) -> None:
        self.table: ScopedTable[Var, _Known] = ScopedTable()
        """Walk it, so that what is assumed in a block is forgotten outside."""
        self._terms: dict[Value, Term] = {}

    # ---- Definitions, which hold wherever the variable can be used

    def define(self, variable: Var, interval: Interval) -> None:
        self.table[variable] = _Known(*interval)

    def define_as(self, variable: Var, other: Value, offset: int = 0) -> None:
        base, start = self._term(other)
        self._terms[variable] = base, start + offset

    # ---- Assumptions, which hold from here on

    def assume_within(self, value: Value, low: int, high: int) -> None:
        base, offset = self._term(value)
        if base:
            known = self._known(base)
            low, high = max(known.low, low - offset), min(known.high, high - offset)
            # Nothing is left only in code that never runs.
            if low <= high and (low > known.low or high < known.high):
                self.table.bind(base, _Known(low, high, known.ceilings))

    def assume_at_most(self, a: Value, b: Value, slack: int = 0) -> None:
        """`a <= b + slack`."""
        (a_low, a_high), (b_low, b_high) = self.interval(a), self.interval(b)
        if a_high > b_high + slack:
            self.assume_within(a, a_low, b_high + slack)
        if b_low < a_low - slack:
            self.assume_within(b, a_low - slack, b_high)
        (below, a_offset), (above, b_offset) = self._term(a), self._term(b)
        if below and above and below is not above:
            low, high, ceilings = self._known(below)
            ceiling = (above, b_offset + slack - a_offset)
            if ceiling not in ceilings:
                self.table.bind(below, _Known(low, high, (ceiling, *ceilings[:_MOST_CEILINGS])))

    def assume_different(self, a: Value, b: Value) -> None:
        if self.at_most(a, b):
            self.assume_at_most(a, b, -1)
        elif self.at_most(b, a):
            self.assume_at_most(b, a, -1)

    # ---- Questions

    def interval(self, value: Value) -> Interval:
        if isinstance(value, Var) and value not in self._terms and (known := self.table.get(value)):
            return known[:2]  # The commonest case of the commonest question.
        base, offset = self._term(value)
        if base is None:
            return offset, offset
        low, high, _ = self._known(base)
        return low + offset, high + offset

    def at_most(self, a: Value, b: Value, slack: int = 0) -> bool:
        """Whether `a <= b + slack` can be proved."""
        floor = self.interval(b)[0] + slack
        goal, goal_offset = self._term(b)
        base, offset = self._term(a)
        if base is None:
            return offset <= floor
        ceilings = [(base, offset)]  # `a` is at most each of these
        for base, offset in ceilings:
            known = self._known(base)
            if known.high + offset <= floor or (base is goal and offset <= goal_offset + slack):
                return True
            if len(ceilings) < _LONGEST_PROOF:
                ceilings += [(above, offset + gap) for above, gap in known.ceilings]
        return False

    def _term(self, value: Value) -> Term:
        if isinstance(value, Var):
            return self._terms.get(value) or (value, 0)
        if isinstance(value.value, int):
            return None, value.value
        return Var("undef", value.type, "", None), 0  # unrelated to anything, even to itself

    def _known(self, base: Var) -> _Known:
        if known := self.table.get(base):
            return known
        assert isinstance(base.type, IntType)
        return _Known(base.type.least, base.type.greatest)
