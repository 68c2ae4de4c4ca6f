"""Which arms of a `match` can be reached, and which values no arm takes.

The arms form a table, with a row for each arm and a column for each part of the value that is
still to be looked at. The first column splits the values into cases, such as `Some(_)` and
`None`. Each case keeps the rows that fit it, and so gives a smaller table. When no columns are
left the first row is reached; when no rows are left, the cases on the way spell a missing value.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from toyc.compiler.parsing.fields import Fields
from toyc.compiler.toy.check.infer import limits
from toyc.compiler.toy.typed import tree


class TooComplexError(Exception):
    pass


class Coverage(Fields):
    reached: set[int]
    """Indices of arms."""
    missing: str | None
    """A pattern for values that no arm takes."""


class _Row(NamedTuple):
    patterns: tuple[tree.Pattern | None, ...]
    """None fits anything."""
    arm: int
    is_guarded: bool
    is_asked: bool
    """Whether this table has to find out if the arm is reached."""


class _Case(Fields):
    """The outermost form of some values: its text, and how many parts follow in parentheses."""

    text: str
    parts: int = 0


_ANY = _Case("_")


class _Trail(Fields):
    """The cases that led to a table, last first."""

    case: _Case
    before: _Trail | None


class _Table(Fields):
    rows: list[_Row]
    trail: _Trail | None
    seeks_missing: bool


def find_coverage(arms: Sequence[tree.Arm]) -> Coverage:
    return _Search().run(arms)


class _Search:
    def __init__(self) -> None:
        self._reached: set[int] = set()
        self._missing: str | None = None
        self._steps_left = limits.MATCH_STEPS

    def run(self, arms: Sequence[tree.Arm]) -> Coverage:
        rows = [
            _Row((_simplify(arm.pattern),), index, arm.guard is not None, True)
            for index, arm in enumerate(arms)
        ]
        waiting = [iter([_Table(rows, None, seeks_missing=True)])]
        while waiting:
            if table := next(waiting[-1], None):
                self._spend(1 + sum(1 + len(row.patterns) // 16 for row in table.rows))
                waiting.append(self._split(table))
            else:
                waiting.pop()
        return Coverage(self._reached, self._missing)

    def _spend(self, steps: int) -> None:
        self._steps_left -= steps
        if self._steps_left < 0:
            raise TooComplexError

    def _split(self, table: _Table) -> Iterator[_Table]:
        rows, seeks_missing = self._still_in_question(table)
        if not rows:
            if seeks_missing:
                self._missing = _spell(table.trail)
            return

        rows = [option for row in rows for option in _split_alternatives(row)]
        self._spend(len(rows))
        column = [row.patterns[0] for row in rows]
        open_rows = [index for index, pattern in enumerate(column) if pattern is None]
        cases, left_over = self._cases(column)
        if left_over:
            rest = [rows[i]._replace(patterns=rows[i].patterns[1:]) for i in open_rows]
            trail = _Trail(left_over, table.trail)
            for _ in range(left_over.parts):
                trail = _Trail(_ANY, trail)
            yield _Table(rest, trail, seeks_missing)
        # Fewer rows compete for the left-over values than for any others. So if there are some,
        # they alone decide whether a value is missing and whether an open row is reached.
        for case, fitting in cases:
            indices = sorted(fitting + open_rows)
            inner = [_step_into(rows[index], case, ask_open=not left_over) for index in indices]
            yield _Table(inner, _Trail(case, table.trail), seeks_missing and not left_over)

    def _still_in_question(self, table: _Table) -> tuple[list[_Row], bool]:
        """The rows that splitting can tell more about, and whether a value may yet be missing."""
        seeks_missing = table.seeks_missing and self._missing is None
        rows: list[_Row] = []
        for row in table.rows:
            fits_all = not any(row.patterns)
            if fits_all and not rows:
                self._reached.add(row.arm)
            else:
                rows.append(row)
            if fits_all and not row.is_guarded:
                seeks_missing = False
                break
        while rows and not seeks_missing and not self._is_in_doubt(rows[-1]):
            rows.pop()
        return rows, seeks_missing

    def _is_in_doubt(self, row: _Row) -> bool:
        return row.is_asked and row.arm not in self._reached

    def _cases(
        self, column: list[tree.Pattern | None]
    ) -> tuple[list[tuple[_Case, list[int]]], _Case | None]:
        """Each case that the column names, with the rows that name it; and one it does not name."""
        sample = next((pattern for pattern in column if pattern), None)
        if sample is None:
            return [], _ANY
        if _interval(sample):
            return self._integer_cases(column), _ANY
        named: dict[str, tuple[_Case, list[int]]] = {}
        for index, pattern in enumerate(column):
            if pattern:
                case = _case_of(pattern)
                named.setdefault(case.text, (case, []))[1].append(index)
        left_over = next((case for case in _all_cases(sample) if case.text not in named), None)
        return list(named.values()), left_over

    def _integer_cases(self, column: list[tree.Pattern | None]) -> list[tuple[_Case, list[int]]]:
        """Cut the integers wherever a pattern starts or ends, so that no piece is half taken."""
        intervals = {i: span for i, p in enumerate(column) if p and (span := _interval(p))}
        cuts = sorted({end for interval in intervals.values() for end in interval})
        pieces: dict[int, list[int]] = {}
        for index, (start, stop) in intervals.items():
            inside = cuts[bisect_left(cuts, start) : bisect_left(cuts, stop)]
            self._spend(len(inside))
            for cut in inside:
                pieces.setdefault(cut, []).append(index)
        return [(_Case(str(cut)), rows) for cut, rows in pieces.items()]


def _simplify(pattern: tree.Pattern) -> tree.Pattern | None:
    return None if isinstance(pattern, (tree.Wildcard, tree.Bind)) else pattern


def _split_alternatives(row: _Row) -> list[_Row]:
    first = row.patterns[0]
    if not isinstance(first, tree.Alternatives):
        return [row]
    options = [row._replace(patterns=(_simplify(p), *row.patterns[1:])) for p in first.options]
    return [split for option in options for split in _split_alternatives(option)]


def _step_into(row: _Row, case: _Case, ask_open: bool) -> _Row:
    """The row, with its first pattern replaced by that pattern's parts."""
    first, rest = row.patterns[0], row.patterns[1:]
    if first is None:
        return _Row((None,) * case.parts + rest, row.arm, row.is_guarded, row.is_asked and ask_open)
    return row._replace(patterns=(*map(_simplify, _parts(first)), *rest))


def _parts(pattern: tree.Pattern) -> list[tree.Pattern]:
    if isinstance(pattern, tree.TuplePattern):
        return pattern.elements
    return pattern.payload if isinstance(pattern, tree.VariantPattern) else []


def _interval(pattern: tree.Pattern) -> tuple[int, int] | None:
    """The first integer that a pattern fits, and the one after its last."""
    if isinstance(pattern, tree.InRange):
        return pattern.low, pattern.high + 1
    if isinstance(pattern, tree.Equals) and type(pattern.value) is int:
        return pattern.value, pattern.value + 1
    return None


def _case_of(pattern: tree.Pattern) -> _Case:
    match pattern:
        case tree.VariantPattern(variant):
            return _Case(variant.name, len(variant.payload))
        case tree.Equals(bool(value)):
            return _Case("true" if value else "false")
        case tree.Equals(value):
            return _Case(repr(value))
    parts = len(_parts(pattern))
    return _Case("" if parts else "()", parts)


def _all_cases(sample: tree.Pattern) -> Iterator[_Case]:
    """The cases of the type that `sample` matches. Those of a string are never all named."""
    match sample:
        case tree.VariantPattern(variant):
            yield from (_Case(other.name, len(other.payload)) for other in variant.enum.variants)
        case tree.Equals(bool()):
            yield from (_Case("false"), _Case("true"))
        case tree.Equals():
            yield _ANY
        case _:
            yield _case_of(sample)


def _spell(trail: _Trail | None) -> str:
    """The value that a trail leads to. Parts that it never came to may be anything."""
    cases = []
    while trail:
        cases.append(trail.case)
        trail = trail.before

    def take() -> str:
        case = cases.pop() if cases else _ANY
        parts = [take() for _ in range(case.parts)]
        return f"{case.text}({', '.join(parts)})" if parts else case.text

    return take()
