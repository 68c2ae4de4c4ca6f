"""How deep each line stands.

What is in brackets is one level deeper than the line that opens them, however many that line opens.
For braces, that line is the one where their `if`, `fn` or `def` starts. A line that goes on with a
statement or an element is one level deeper than the line that began it.
"""

from __future__ import annotations

from toyc.compiler.formatter.outline import Outline
from toyc.compiler.formatter.words import CLOSERS, COMMENT, OPENERS, Word, partners
from toyc.compiler.parsing.fields import Fields


class _Brackets(Fields):
    kind: str
    level: int
    """Of the closing one, if it starts a line."""
    element: int = 0
    """The level of the line on which the latest statement or element began."""


def levels(words: list[Word], outline: Outline) -> dict[Word, int]:
    """For each word that starts a line."""
    return _Indenter(words, outline).run()


class _Indenter:
    def __init__(self, words: list[Word], outline: Outline) -> None:
        self._words, self._outline = words, outline
        self._partners = partners(words)
        self._open = [_Brackets("{", -1)]
        self._line_of: dict[int, int] = {}
        """The level of the line that each word so far is on, by the word's offset."""
        self._line_starts: dict[int, int] = {}
        """The same, for the words that are the first code on their lines."""

    def run(self) -> dict[Word, int]:
        found: dict[Word, int] = {}
        comments: list[Word] = []
        previous, line = "", 0
        for word in self._words:
            if word.kind == COMMENT:
                comments += [word] if word.breaks else []
                continue
            begins = self._begins_element(word, previous)
            if word.breaks or comments or not previous:
                level = self._level(word, begins)
                # A comment belongs to the code below it, or else to the brackets that it is in.
                found |= dict.fromkeys(comments, level + (word.kind in CLOSERS))
                line = found[comments[-1]] if comments and not word.breaks else level
                found[word] = self._line_starts[word.offset] = line
                comments = []
            self._pass(word, line, begins)
            previous = word.kind
        return found

    def _begins_element(self, word: Word, previous: str) -> bool:
        if self._open[-1].kind == "{":
            return word.offset in self._outline.members
        return previous in ("(", "[", ",", ";")

    def _level(self, word: Word, begins_element: bool) -> int:
        inside = self._open[-1]
        if word.kind in CLOSERS:
            return inside.level
        if begins_element:
            return inside.level + 1
        if (owner := self._owner(word)) is not None:
            return self._line_of[owner]
        if (above := self._outline.aligned.get(word.offset)) in self._line_starts:
            return self._line_starts[above]
        return inside.element + 1

    def _pass(self, word: Word, line: int, begins_element: bool) -> None:
        self._line_of[word.offset] = line
        if word.kind in CLOSERS:
            self._open.pop()
        elif begins_element:
            self._open[-1].element = line
        if word.kind in OPENERS:
            owner = self._owner(word)
            self._open.append(_Brackets(word.kind, line if owner is None else self._line_of[owner]))

    def _owner(self, word: Word) -> int | None:
        return self._outline.owners.get(self._partners[word].offset) if word.kind == "{" else None
