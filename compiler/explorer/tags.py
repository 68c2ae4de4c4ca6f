"""Which instruction or block a row of TAC stands for, whatever a pass makes of its text."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from toyc.ir.module import Function
from toyc.ir.position import Position
from toyc.ir.text.notes import Noted
from toyc.ir.text.printer import print_position

NO_TAG = 0


class _Tag(NamedTuple):
    identity: int
    """The same at every step, for as long as the thing lasts."""
    column: int
    comment: str
    """Its position, as a dump prints it."""


class Tags:
    def __init__(self) -> None:
        self.table = [_Tag(0, 0, "")]
        self._identities: dict[object, int] = {}
        self._numbers: dict[tuple[object, Position | None], int] = {}

    def identity(self, owner: object) -> int:
        """0 for what no row has stood for."""
        return self._identities.get(owner, 0)

    def of(self, owner: object, at: Position | None, context: Position | None = None) -> int:
        if not (number := self._numbers.get((owner, at))):
            identity = self._identities.setdefault(owner, len(self._identities) + 1)
            place = (at.column, print_position(at, context)) if at else (0, "")
            number = self._numbers[owner, at] = len(self.table)
            self.table.append(_Tag(identity, *place))
        return number


def owners_in(function: Function) -> Iterator[Noted]:
    """What each of its rows stands for, but the last."""
    yield function
    for block in function.blocks:
        yield block
        yield from block.instrs
