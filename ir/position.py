"""Where in the source an instruction came from."""

from __future__ import annotations

from typing import NamedTuple

LIBRARY_FOLDER = "<std>/"
"""How the name of every standard-library file starts."""


class Position(NamedTuple):
    file: str
    line: int
    column: int

    @property
    def in_library(self) -> bool:
        """A panic at such a position is reported at the call that led into the library."""
        return self.file.startswith(LIBRARY_FOLDER)

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"
