"""Source text, and places in it."""

from __future__ import annotations

import re
from bisect import bisect_right
from functools import cached_property
from typing import NamedTuple

from toyc.ir.position import Position


class Source:
    """The text of one file. Every line end in it is a line feed."""

    def __init__(self, text: str, path: str, name: str | None = None) -> None:
        self.text = text.replace("\r\n", "\n").replace("\r", "\n")
        self.path = path
        """The file as the user would spell it. Diagnostics show this."""
        self.name = path if name is None else name
        """The file as a compiled program names it, which is the same from any folder."""

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(found.end() for found in re.finditer("\n", self.text))]

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    def locate(self, offset: int) -> tuple[int, int]:
        """The line and column of a character, each counted from 1."""
        line = bisect_right(self._line_starts, offset)
        return line, offset - self._line_starts[line - 1] + 1

    def offset(self, line: int, column: int) -> int:
        """The inverse of `locate`. A place past the end of the text is its end."""
        if line > len(self._line_starts):
            return len(self.text)
        return min(self._line_starts[line - 1] + column - 1, len(self.text))

    def line(self, number: int) -> str:
        """The text of a line, without its line end."""
        return self.lines[number - 1]


class Span(NamedTuple):
    """The characters of a source from `start` up to, and not including, `end`."""

    source: Source
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.end]

    @property
    def position(self) -> Position:
        """Where the span starts, as TAC records it."""
        return Position(self.source.name, *self.source.locate(self.start))

    def to(self, last: Span) -> Span:
        """The span from the start of this one to the end of `last`."""
        return Span(self.source, self.start, last.end)
