"""Numbering things as they are first met."""

from __future__ import annotations

from typing import TypeVar

_Thing = TypeVar("_Thing")


class Numbering(dict[_Thing, int]):
    """Looking a thing up gives it the next number if it has none. The keys are in that order."""

    def __missing__(self, thing: _Thing) -> int:
        number = self[thing] = len(self)
        return number
