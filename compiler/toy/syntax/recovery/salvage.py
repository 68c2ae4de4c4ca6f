"""The tree of a file that has syntax errors, so that the rest of it can be checked.

Each statement with an error becomes one BROKEN token. No repair is trusted here, since a wrong
guess would give type errors that are not the user's. Where braces do not pair up, only indentation
tells what belongs together, and the whole body of a function goes, or else the whole item.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from toyc.compiler.parsing.lr_parser import EMPTY_STACK, LrParser, Stack
from toyc.compiler.parsing.tokens import BROKEN, END, ERROR_LIMIT, Token
from toyc.compiler.source import Span
from toyc.compiler.toy.syntax import ast
from toyc.compiler.toy.syntax.recovery.layout import Layout

_GOING_ON = ("else", "{", "}", ")", "]")
"""At the start of a line, these belong to the statement above that is indented as they are."""


class _Stretch(NamedTuple):
    start: int
    end: int
    closers: tuple[str, ...] = ()
    """The kinds of the tokens that must be imagined after it."""


def salvage(parser: LrParser, tokens: list[Token]) -> ast.File:
    kept, spans, done = [], [], 0
    for start, end, closers in _Salvager(parser, tokens).broken_stretches():
        # It takes in the text on both sides, which the lexer may have given up on.
        source, stop, _ = tokens[end].span
        spans.append(Span(source, tokens[start - 1].span.end if start else 0, stop))
        kept += [*tokens[done:start], Token(BROKEN, spans[-1])]
        kept += (Token(kind, Span(source, stop, stop)) for kind in closers)
        done = end
    file = parser.build([*kept, *tokens[done:]])
    assert isinstance(file, ast.File)
    file.broken = tuple(spans)
    return file


class _Salvager:
    def __init__(self, parser: LrParser, tokens: list[Token]) -> None:
        self._parser, self._tokens = parser, tokens
        self._layout = Layout(tokens)
        self._stacks = {0: parser.settle(EMPTY_STACK, 0)}
        """The stack before each token that has been reached."""
        self._emptied: set[int] = set()
        """The opening braces of the bodies that have been given up."""

    def broken_stretches(self) -> list[_Stretch]:
        stretches: list[_Stretch] = []
        index, errors, last = 0, 0, len(self._tokens) - 1
        while index <= last:
            stack = self._parser.step(self._stacks[index], self._tokens[index].kind, index)
            if stack:
                index += 1
            else:
                errors += 1
                stretch = self._stretch_around(index) if errors < ERROR_LIMIT else _Stretch(0, last)
                start, index, closers = stretch
                stretches = [*(s for s in stretches if s.end <= start), stretch]
                stack = self._parser.steps(self._stacks[start], [BROKEN, *closers], start)
                assert stack is not None
                for inside in range(start + 1, index):
                    self._stacks.pop(inside, None)
            self._stacks[index] = stack
        return stretches

    def _stretch_around(self, error: int) -> _Stretch:
        stack = self._stacks[error]
        starts = self._statement_starts(stack, error)
        kinds = [top.symbol for top in stack.downward()] + [t.kind for t in self._tokens[error:]]
        if kinds.count("{") == kinds.count("}") and self._tokens[error].kind != END:
            return _Stretch(starts[0], self._end_of_statement(starts[0], error))
        start = self._start_of_unindented_item(starts[-1])
        item = _Stretch(start, self._end_by_indentation(start))
        return next(self._unbalanced_bodies(item, error), item)

    def _unbalanced_bodies(self, item: _Stretch, error: int) -> Iterator[_Stretch]:
        """The inside of each function whose braces do not pair up. Its callers need the rest."""
        tokens, layout = self._tokens, self._layout
        for brace in range(item.start, min(item.end, error)):
            if head := self._signature_before(brace):
                column = layout.indentation(head.start)
                outside = (i for i in range(brace + 1, item.end) if layout.indentation(i) <= column)
                end = next(filter(layout.starts_line, outside), item.end)
                is_closed = tokens[end].kind == "}" and layout.indentation(end) == column
                kinds = [token.kind for token in tokens[brace : end + is_closed]]
                if kinds.count("{") != kinds.count("}") and brace not in self._emptied:
                    self._emptied.add(brace)
                    yield _Stretch(brace + 1, end, () if is_closed else ("}",))

    def _signature_before(self, index: int) -> Stack | None:
        """If the token opens a function's body."""
        if self._tokens[index].kind != "{" or index not in self._stacks:
            return None
        inside = self._parser.step(self._stacks[index], "{", index)
        head = inside and inside.below and inside.below.below
        return head if head and head.symbol == "signature" else None

    def _statement_starts(self, stack: Stack, error: int) -> list[int]:
        """Of each open statement, innermost first, but for those whose block may give a value."""
        starts: list[int] = []
        start = error
        for top in stack.downward():
            if top.symbol in ("fn", "match"):
                starts.clear()
            elif top.symbol in ("statement*", "item*"):
                starts.append(start)
            start = top.start
        return starts

    def _start_of_unindented_item(self, index: int) -> int:
        """After a `}` too many, the rest of a function has been read as items of its own."""
        for start in range(index, 0, -1):
            if self._starts_line_within(start, column=1) and start in self._stacks:
                after = self._parser.step(self._stacks[start], BROKEN, start)
                if after and after.symbol == "item*":
                    return start
        return 0

    def _end_by_indentation(self, start: int) -> int:
        column, last = self._layout.indentation(start), len(self._tokens) - 1
        return next(
            (i for i in range(start + 1, last) if self._starts_line_within(i, column)), last
        )

    def _end_of_statement(self, start: int, error: int) -> int:
        column, braces, brackets = self._layout.indentation(start), 0, 0
        for index in range(start, len(self._tokens) - 1):
            kind = self._tokens[index].kind
            if index > start and index >= error and not braces:
                is_after_end = (
                    index > error and self._tokens[index - 1].kind == ";" and brackets <= 0
                )
                if kind == "}" or is_after_end or self._starts_line_within(index, column):
                    return index
            braces = max(0, braces + (kind == "{") - (kind == "}"))
            brackets += (kind in ("(", "[")) - (kind in (")", "]"))
        return len(self._tokens) - 1

    def _starts_line_within(self, index: int, column: int) -> bool:
        return (
            self._layout.starts_line(index)
            and self._layout.indentation(index) <= column
            and self._tokens[index].kind not in _GOING_ON
        )
