"""A table for facts that hold in the part of a function that a block dominates."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TypeVar

from toyc.ir.analysis.dominators import Dominators
from toyc.ir.module import Block

_Key = TypeVar("_Key")
_Fact = TypeVar("_Fact")


class ScopedTable(dict[_Key, _Fact]):
    """What `bind` adds is forgotten when `walk` leaves the blocks that the current one dominates.

    What is assigned in the ordinary way stays. A fact is never None.
    """

    def __init__(self) -> None:
        super().__init__()
        self._hidden: list[tuple[_Key, _Fact | None]] = []

    def bind(self, key: _Key, fact: _Fact) -> None:
        self._hidden.append((key, self.get(key)))
        self[key] = fact

    def walk(self, dominators: Dominators) -> Iterator[Block]:
        """Each block, while the table holds only what was bound in the blocks that dominate it."""
        hidden = self._hidden
        heights: dict[Block | None, int] = {None: len(hidden)}
        for block in dominators.preorder:
            for _ in range(len(hidden) - heights[dominators.parent.get(block)]):
                key, fact = hidden.pop()
                if fact is None:
                    del self[key]
                else:
                    self[key] = fact
            yield block
            heights[block] = len(hidden)
