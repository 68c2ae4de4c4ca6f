"""What the formatter moves about: tokens and comments, each with the line ends before it."""

from __future__ import annotations

from collections.abc import Iterator

from toyc.compiler.parsing.fields import Fields
from toyc.compiler.parsing.tokens import END, Token
from toyc.compiler.source import Span

COMMENT = "COMMENT"
OPENERS, CLOSERS = ("(", "[", "{"), (")", "]", "}")
OPERAND_ENDS = ("NAME", "self", "INT", "FLOAT", "BYTE", "STRING", "true", "false", ")", "]", "?")


class Word(Fields):
    """An f-string is one word of the kind STRING, holes and all."""

    kind: str
    text: str
    offset: int
    breaks: int = 0


def words_of(tokens: list[Token]) -> list[Word]:
    words, done = [], 0
    for kind, (source, start, end) in _spans(tokens):
        text = source.text[start:end]
        breaks = source.text.count("\n", done, start)
        words.append(Word(kind, text.rstrip(" \t\v\f"), start, breaks))
        done = end
    return words


def _spans(tokens: list[Token]) -> Iterator[tuple[str, Span]]:
    open_strings: list[Span] = []
    for token in tokens:
        if not open_strings:
            yield from ((COMMENT, each) for each in token.comments)
        if token.kind == "FSTRING_START":
            open_strings.append(token.span)
        elif token.kind == "FSTRING_END":
            start = open_strings.pop()
            if not open_strings:
                yield "STRING", start.to(token.span)
        elif not open_strings and token.kind != END:
            yield token.kind, token.span


def partners(words: list[Word]) -> dict[Word, Word]:
    """The closing bracket of each opening one."""
    found, waiting = {}, []
    for word in words:
        if word.kind in OPENERS:
            waiting.append(word)
        elif word.kind in CLOSERS:
            found[waiting.pop()] = word
    return found
