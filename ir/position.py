"""Where in the source an instruction came from."""

from __future__ import annotations

from typing import NamedTuple

LIBRARY_FOLDER = "<std>/"
"""How the name of every standard-library file starts."""


class Position(NamedTuple):
    file: str
    line: int
    column: int
    inlined: tuple[InlinedCall, ...] = ()
    """The calls that led here and have been inlined, innermost first. Only an instruction that may
    panic or call keeps them, and only the last can be the library's."""

    @property
    def in_library(self) -> bool:
        """A panic at such a position is reported at the call that led into the library."""
        return self.file.startswith(LIBRARY_FOLDER)

    @property
    def plain(self) -> Position:
        return Position(*self[:3]) if self.inlined else self

    def inlined_at(self, call: Position, function: str) -> Position:
        """What this position in a function becomes, when a call of that is replaced by its body."""
        if self.in_library:
            return self if call.in_library else call
        inner = self.inlined
        if inner and inner[-1].at.in_library:
            inner, function = inner[:-1], inner[-1].function
        return Position(*self[:3], (*inner, InlinedCall(function, call.plain), *call.inlined))

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"


class InlinedCall(NamedTuple):
    function: str
    """The one that was called."""
    at: Position


GENERATED = Position(LIBRARY_FOLDER + "generated", 1, 1)
"""Of code that has no source. It counts as the library's."""
