"""Guessing what a misspelt name was meant to be."""

from __future__ import annotations

from collections.abc import Iterable

_LONGEST_WORD = 64
"""Comparing two words takes the product of their lengths, so longer ones get no guess."""


def nearest(word: str, candidates: Iterable[str]) -> str | None:
    """The candidate that `word` is most likely a slip for, if any is close enough.

    A third of the letters may be wrong, and case is free. The candidates' order does not matter.
    """
    if len(word) > _LONGEST_WORD:
        return None
    allowed = len(word) // 3
    close = [
        (distance, _edit_distance(word, candidate), candidate)
        for candidate in candidates
        if candidate != word
        and abs(len(candidate) - len(word)) <= allowed
        and (distance := _edit_distance(word.lower(), candidate.lower())) <= allowed
    ]
    return min(close)[2] if close else None


def _edit_distance(first: str, second: str) -> int:
    """How many letters must be added, dropped, changed or swapped with a neighbour."""
    two_above: list[int] = []
    above = list(range(len(second) + 1))
    for i, a in enumerate(first):
        row = [i + 1]
        for j, b in enumerate(second):
            cost = min(above[j] + (a != b), above[j + 1] + 1, row[j] + 1)
            if i and j and a == second[j - 1] and b == first[i - 1]:
                cost = min(cost, two_above[j - 1] + 1)
            row.append(cost)
        two_above, above = above, row
    return above[-1]
