"""Unique names that stay close to the ones asked for."""

from __future__ import annotations

from collections.abc import Iterable


class NameTable:
    """Hands out `x`, then `x_1`, `x_2`; and `t0`, `t1` for things that have no name."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = set(taken)
        self._next_number: dict[str, int] = {}

    def reserve(self, names: Iterable[str]) -> None:
        self._taken.update(names)

    def claim(self, wanted: str = "") -> str:
        name = wanted
        if not wanted or wanted in self._taken:
            stem, first = (f"{wanted}_", 1) if wanted else ("t", 0)
            number = self._next_number.get(stem, first)
            while (name := f"{stem}{number}") in self._taken:
                number += 1
            self._next_number[stem] = number + 1
        self._taken.add(name)
        return name
