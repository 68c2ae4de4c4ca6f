"""Numbers for source lines. Rows of any two panes are linked if they have the same number."""

from __future__ import annotations

from toyc.ir.position import LIBRARY_FOLDER

NOWHERE = 0

FileLine = tuple[str, int]


class Places:
    def __init__(self, with_library: bool) -> None:
        self._with_library = with_library
        self._numbers: dict[FileLine, int] = {}
        self.aliases: dict[str, str] = {}
        """Names in positions that stand for another file."""

    def shows(self, file: str) -> bool:
        return self._with_library or not file.startswith(LIBRARY_FOLDER)

    def of(self, file: str, line: int) -> int:
        if not line or not self.shows(file):
            return NOWHERE
        key = self.aliases.get(file, file), line
        return self._numbers.setdefault(key, len(self._numbers) + 1)

    def table(self) -> list[FileLine]:
        """Each place's file and line, by its number."""
        return [("", 0), *self._numbers]
