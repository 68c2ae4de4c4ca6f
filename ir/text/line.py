"""Reads the words of one line of TAC text. Nothing but a function spans lines."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Final, TypeVar

from toyc.ir.errors import TacError
from toyc.ir.position import InlinedCall, Position
from toyc.ir.text import spelling

_Item = TypeVar("_Item")

_WORD: Final = re.compile(r"\w++")
_COMMENT_MARKS: Final = (";", "//")
_QUOTED: Final = spelling.QUOTED_NAME.pattern
_PLACE: Final = rf"(?:({spelling.BARE_FILE.pattern}|{_QUOTED}):)?([0-9]{{1,9}}):([0-9]{{1,9}})"
_INLINED: Final = re.compile(rf" in ({spelling.DOTTED.pattern}|{_QUOTED}) from {_PLACE}")
POSITION: Final = re.compile(rf"; *+{_PLACE}((?:{_INLINED.pattern})*)[ \t]*+(?://|$)")


class Line:
    """A cursor that always rests on the start of a word, or at the end of the line."""

    __slots__ = ("file", "heeds_position", "number", "offset", "text")

    def __init__(self, text: str, file: str, number: int, heeds_position: bool) -> None:
        self.heeds_position: Final = heeds_position
        self.text: Final = text
        self.file: Final = file
        self.number: Final = number
        self.offset = len(text) - len(text.lstrip(" \t"))

    @property
    def here(self) -> Position:
        return Position(self.file, self.number, self.offset + 1)

    @property
    def at_end(self) -> bool:
        return self.offset == len(self.text) or self.text.startswith(_COMMENT_MARKS, self.offset)

    def expected(self, what: str) -> TacError:
        if self.at_end:
            return TacError(f"expected {what}, found the end of the line", self.here)
        word = _WORD.match(self.text, self.offset)
        found = spelling.string(
            (word[0] if word else self.text[self.offset]).encode(errors="replace")
        )
        return TacError(f"expected {what}, found `{found[1:-1]}`", self.here)

    def sees(self, mark: str) -> bool:
        return self.text.startswith(mark, self.offset)

    def accept(self, mark: str) -> bool:
        if found := self.text.startswith(mark, self.offset):
            self._move_to(self.offset + len(mark))
        return found

    def expect(self, mark: str) -> None:
        if not self.accept(mark):
            raise self.expected(f"`{mark}`")

    def match(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.text, self.offset):
            self._move_to(found.end())
        return found

    def peek_word(self) -> str:
        """The identifier that comes next, or nothing."""
        found = spelling.IDENTIFIER.match(self.text, self.offset)
        return found[0] if found else ""

    def accept_word(self, word: str) -> bool:
        return self.peek_word() == word and self.accept(word)

    def _move_to(self, offset: int) -> None:
        while self.text.startswith((" ", "\t"), offset):
            offset += 1
        self.offset = offset

    # ---- Names

    def variable(self, what: str) -> str:
        return self._name(spelling.IDENTIFIER, what)

    def segment(self, what: str) -> str:
        return self._name(spelling.SEGMENT, what)

    def segments(self, what: str) -> list[str]:
        return [self.segment(what), *self.fields()]

    def fields(self) -> list[str]:
        """Each name that follows a dot."""
        names = []
        while self.accept("."):
            names.append(self.segment("a name"))
        return names

    def dotted(self, what: str) -> str:
        return ".".join(self.segments(what))

    def _name(self, bare: re.Pattern[str], what: str) -> str:
        if found := self.match(bare):
            return found[0]
        if not self.sees("`"):
            raise self.expected(what)
        start = self.here
        if not (name := self.quoted(spelling.QUOTED_NAME)):
            raise TacError("a name cannot be empty", start)
        return name

    def quoted(self, pattern: re.Pattern[str]) -> str:
        start = self.here
        if not (found := self.match(pattern)):
            raise TacError("this quotation is never closed", start)
        return _unquoted(found[0], start)

    # ---- Larger pieces

    def listed(self, item: Callable[[], _Item], closer: str) -> list[_Item]:
        """Items with commas between them, up to a closing bracket."""
        items = []
        while not self.accept(closer):
            items.append(item())
            if not self.accept(",") and not self.sees(closer):
                raise self.expected(f"`,` or `{closer}`")
        return items

    def finish(self, default: Position, default_file: str) -> Position:
        """Nothing but a comment may be left. Gives the position in it, or else the default."""
        if not self.at_end:
            raise self.expected("the end of the line")
        if not (self.heeds_position and (found := POSITION.match(self.text, self.offset))):
            return default

        def name(text: str) -> str:
            return _unquoted(text, self.here) if text.startswith("`") else text

        def place(file: str | None, line: str, column: str) -> Position:
            return Position(name(file) if file else default_file, int(line), int(column))

        calls = (
            InlinedCall(name(called), place(*at)) for called, *at in _INLINED.findall(found[4])
        )
        return place(*found.group(1, 2, 3))._replace(inlined=tuple(calls))


def _unquoted(quoted: str, position: Position) -> str:
    try:
        return spelling.unquote(quoted)
    except ValueError as error:
        raise TacError(str(error), position) from None
