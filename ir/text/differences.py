"""What changed between two lists of lines, in O(n log n) time.

This is patience diff, with the nth copy of a line matched to the nth copy on the other side. It
suits TAC, where nearly every line is unique; `difflib` takes quadratic time on a long function.
"""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict, deque
from collections.abc import Hashable, Sequence
from typing import Generic, NamedTuple, TypeVar

_Line = TypeVar("_Line", bound=Hashable)


class Edit(NamedTuple, Generic[_Line]):
    """At `start` in the old list, `removed` lines give way to `added`."""

    start: int
    removed: int
    added: Sequence[_Line]


def edits(old: Sequence[_Line], new: Sequence[_Line]) -> list[Edit[_Line]]:
    """The edits, in order, that turn one list of lines into another."""
    found = []
    old_start = new_start = 0
    for old_end, new_end in (*_longest_rising(pair_up(old, new)), (len(old), len(new))):
        next_old, next_new = old_end + 1, new_end + 1
        # Copies of a line are mismatched once one has gone, so the gaps may have equal ends.
        while old_start < old_end and new_start < new_end and old[old_start] == new[new_start]:
            old_start, new_start = old_start + 1, new_start + 1
        while old_start < old_end and new_start < new_end and old[old_end - 1] == new[new_end - 1]:
            old_end, new_end = old_end - 1, new_end - 1
        if old_start < old_end or new_start < new_end:
            found.append(Edit(old_start, old_end - old_start, new[new_start:new_end]))
        old_start, new_start = next_old, next_new
    return found


def pair_up(old: Sequence[Hashable], new: Sequence[Hashable]) -> list[tuple[int, int]]:
    """The indices of equal items, first copy with first copy and so on, in the order of `new`."""
    waiting: dict[Hashable, deque[int]] = defaultdict(deque)
    for index, item in enumerate(old):
        waiting[item].append(index)
    return [(waiting[item].popleft(), index) for index, item in enumerate(new) if waiting[item]]


def _longest_rising(pairs: Sequence[tuple[int, int]]) -> list[tuple[int, int]]:
    """As many of the pairs as can be kept with their first members rising too."""
    ends: list[int] = []  # For each length, the pair that ends a run of that length lowest.
    before: list[int] = []
    for index, (first, _) in enumerate(pairs):
        length = bisect_left(ends, first, key=lambda end: pairs[end][0])
        before.append(ends[length - 1] if length else -1)
        ends[length : length + 1] = [index]
    kept = []
    index = ends[-1] if ends else -1
    while index >= 0:
        kept.append(pairs[index])
        index = before[index]
    return kept[::-1]
