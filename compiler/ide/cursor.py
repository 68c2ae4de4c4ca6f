"""Making the half-typed code at a cursor well formed, so that the checker gets to see it.

The word at the cursor gets the ending `CURSOR`, and the parser says what would close the constructs
that are open there. As little as possible of what follows is dropped: nothing, or the rest of the
line, or the rest of the item.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from toyc.compiler.database import Database
from toyc.compiler.diagnostics import CompileError, Reporter
from toyc.compiler.parsing.lr_parser import EMPTY_STACK, Stack
from toyc.compiler.parsing.tokens import END, Token
from toyc.compiler.source import Source
from toyc.compiler.toy.syntax.lexer import tokenize
from toyc.compiler.toy.syntax.parser import toy_parser
from toyc.compiler.toy.typed.index import CURSOR

_CLOSERS = (")", "]", "HOLE_END", "FSTRING_END", ";", "}", "{", "=>", "else", "then", "in", ":=")
_FILLERS = ("(", ":", "NAME")
_SPELLINGS = {"HOLE_END": "}", "FSTRING_END": '"', "NAME": " _ "}
_MOST_CLOSERS = 60
_GOING_ON = ("else", "{", "}", ")", "]")


class Cursor(NamedTuple):
    tokens: list[Token]
    marked: int
    """The index of the cursor's name."""
    expected: set[str]
    """The kinds of token that could stand in its place."""
    text: str
    """It is unchanged up to the cursor."""


def cursor_at(text: str, offset: int, database: Database | None = None) -> Cursor | None:
    """None in a comment or a string."""
    # An f-string that is still open is one bad token, until it is closed.
    for closing in ("", "}", '}"', ')}"'):
        marked = text[:offset] + CURSOR + closing + text[offset:]
        with suppress(CompileError):
            tokens = tokenize(Source(marked, ""), Reporter(), database)
            for index, token in enumerate(tokens):
                if token.kind == "NAME" and token.span.start <= offset < token.span.end:
                    return _repaired(tokens, index)
        if 'f"' not in text[text.rfind("\n", 0, offset) + 1 : offset]:
            break
    return None


def _repaired(tokens: list[Token], index: int) -> Cursor:
    source, start, end = tokens[index].span
    end = source.text.index(CURSOR, start, end) + len(CURSOR)
    following = range(index + 1, len(tokens))
    next_item = next(i for i in following if _starts_item(tokens[i]))
    next_line = next(i for i in following if _starts_line(tokens, i))

    before = _stack_before(tokens, index)
    expected, stack = toy_parser().expected(before), toy_parser().step(before, "NAME", index)
    if stack is None:
        return Cursor(tokens, index, expected, source.text)
    for resume in (index + 1, next_line, next_item):
        rest = [*(token.kind for token in tokens[resume:next_item]), END]
        for closers in _closings(stack):
            if toy_parser().steps(stack, [*closers, *rest], index):
                added = "".join(_SPELLINGS.get(kind, f" {kind} ") for kind in closers)
                after = tokens[resume - 1].span.end
                return Cursor(
                    tokens, index, expected, source.text[:end] + added + source.text[after:]
                )
    return Cursor(tokens, index, expected, source.text)


def _stack_before(tokens: list[Token], index: int) -> Stack:
    """Read from the start of the item. An earlier error costs its statement."""
    parser = toy_parser()
    first = next((i for i in range(index, 0, -1) if _starts_item(tokens[i])), 0)
    stack, is_skipping = parser.settle(EMPTY_STACK, 0), False
    for at in range(first, index):
        kind, starts_line = tokens[at].kind, _starts_line(tokens, at)
        if is_skipping and not starts_line:
            continue
        if not (after := parser.step(stack, kind, at)):
            stack = next(top for top in stack.downward() if top.symbol in ("statement*", "item*"))
            after = parser.step(stack, kind, at) if starts_line else None
        stack, is_skipping = after or stack, not after
    if not parser.step(stack, "NAME", index) and _starts_line(tokens, index):
        return next(top for top in stack.downward() if top.symbol.endswith("*"))
    return stack


def _closings(stack: Stack) -> Iterator[list[str]]:
    """Ever longer runs of tokens, on the shortest way to the end of the item."""
    parser = toy_parser()
    closers: list[str] = []
    for _ in range(_MOST_CLOSERS):
        yield closers
        yield [*closers, ","]
        if parser.step(stack, END, 0):
            return
        steps = ((kind, parser.step(stack, kind, 0)) for kind in (*_CLOSERS, *_FILLERS))
        kind, after = next((step for step in steps if step[1]), ("", None))
        if after is None:
            return
        closers, stack = [*closers, kind], after


def _starts_line(tokens: list[Token], index: int) -> bool:
    source, start, _ = tokens[index].span
    previous_end = tokens[index - 1].span.end if index else 0
    return tokens[index].kind == END or "\n" in source.text[previous_end:start]


def _starts_item(token: Token) -> bool:
    """By the look of it."""
    source, start, _ = token.span
    is_unindented = source.text[start - 1 : start] in ("", "\n")
    return token.kind == END or (is_unindented and token.kind not in _GOING_ON)
