"""The context of one syntax error: what the parser had read, and what could have come next."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from toyc.compiler.diagnostics import Note
from toyc.compiler.parsing.lr_parser import LrParser, Stack
from toyc.compiler.parsing.tokens import END, ERROR, Token
from toyc.compiler.source import Span
from toyc.compiler.toy.syntax.recovery.layout import CLOSER, Layout

_SEQUENCES = ("item*", "statement*", "arm*", "field_comma*", "function*", "promise*", "{")
"""The symbols on a stack that a new statement, arm, field or the like can follow."""


class Repair(NamedTuple):
    """Read on as if tokens of these kinds stood in place of those from `start` up to `end`."""

    start: int
    end: int
    kinds: Sequence[str]


class Mistake(NamedTuple):
    span: Span
    message: str
    help: str | None = None
    repair: Repair | None = None
    """Without one, the rest of the statement is skipped."""
    notes: tuple[Note, ...] = ()
    is_exact: bool = False
    """Whether the repair is just what should be written."""


class ErrorContext:
    """`index` is the token that does not fit. `stacks` has the stack before each recent token."""

    def __init__(
        self,
        parser: LrParser,
        tokens: list[Token],
        layout: Layout,
        stacks: Mapping[int, Stack],
        index: int,
    ) -> None:
        self.parser = parser
        self.tokens = tokens
        self.layout = layout
        self.index = index
        self.found = tokens[index]
        self._stacks = stacks
        self.stack = stacks[index]
        self.expected = parser.expected(self.stack)

        self.first = index
        """The first token of the innermost statement, arm, field or the like."""
        self.sequence = self.stack
        """The stack before `first`."""
        while self.sequence.symbol not in _SEQUENCES and self.sequence.below:
            self.first, self.sequence = self.sequence.start, self.sequence.below

        self.open_brackets = _open_brackets(self.stack)
        """Innermost first."""

    def kind(self, offset: int) -> str:
        """The kind of the token this far from the error."""
        index = self.index + offset
        return self.tokens[index].kind if 0 <= index < len(self.tokens) else END

    def text(self, index: int) -> str:
        return self.tokens[index].span.text if 0 <= index < len(self.tokens) else ""

    def span(self, start: int, end: int) -> Span:
        return self.tokens[start].span.to(self.tokens[end - 1].span)

    def touches(self, index: int) -> bool:
        """Whether a token follows the one before it with no space."""
        return index > 0 and self.tokens[index - 1].span.end == self.tokens[index].span.start

    @property
    def gap(self) -> Span:
        """The place just after the last token that fits, where something missing belongs."""
        source, _, end = self.tokens[self.index - 1].span
        return Span(source, end, end)

    @property
    def on_new_line(self) -> bool:
        return self.found.kind == END or self.layout.starts_line(self.index)

    @cached_property
    def brace_surplus(self) -> int:
        """How many more `{` than `}` there are, counting the open ones and all that is to come."""
        kinds = [bracket.symbol for bracket in self.open_brackets]
        kinds += [token.kind for token in self.tokens[self.index :]]
        return kinds.count("{") - kinds.count("}")

    def insertion(self, *kinds: str) -> Repair:
        return Repair(self.index, self.index, kinds)

    def replacement(self, *kinds: str) -> Repair:
        return Repair(self.index, self.index + 1, kinds)

    def stack_before(self, index: int) -> Stack | None:
        """None for a token before the last mistake, which must not be gone back over."""
        return self._stacks.get(index)

    def repaired(self, repair: Repair) -> Stack | None:
        """The stack before the token at the repair's end."""
        stack = self.stack_before(repair.start)
        return stack and self.parser.steps(stack, repair.kinds, repair.start)

    def works(self, repair: Repair, further: int = 1) -> bool:
        """Whether the repair lets the parser take `further` tokens, counting from the error."""
        stack = self.repaired(repair)
        last = min(max(repair.end, self.index) + further, len(self.tokens))
        for index in range(repair.end, last):
            if stack is None or self.tokens[index].kind == ERROR:
                break
            stack = self.parser.step(stack, self.tokens[index].kind, index)
        return stack is not None and repair.end < len(self.tokens)


def _open_brackets(stack: Stack) -> list[Stack]:
    brackets = []
    closed = 0  # A signature's parentheses, for one, stay on the stack after they close.
    for top in stack.downward():
        if top.symbol in CLOSER.values():
            closed += 1
        elif top.symbol in CLOSER and closed:
            closed -= 1
        elif top.symbol in CLOSER:
            brackets.append(top)
    return brackets
