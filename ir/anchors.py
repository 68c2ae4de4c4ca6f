"""Positions that count from the item they stand in, so that moving an item changes none of them."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable
from typing import NamedTuple

from toyc.ir.position import Position


class Anchor(NamedTuple):
    """Where an item starts."""

    name: str
    """It stays the same as the item moves."""
    position: Position


class Anchors:
    def __init__(self, anchors: Iterable[Anchor]) -> None:
        self._anchors = sorted(anchors, key=lambda anchor: anchor.position)
        self._positions = [anchor.position for anchor in self._anchors]

    def before(self, position: Position) -> Anchor:
        """The last one up to this position in its file, or else the top of the file."""
        index = bisect_right(self._positions, position)
        if index and self._positions[index - 1].file == position.file:
            return self._anchors[index - 1]
        return Anchor(position.file, Position(position.file, 0, 0))
