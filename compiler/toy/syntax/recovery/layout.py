"""What a reader sees in the tokens without parsing them: lines, indentation and brackets."""

from __future__ import annotations

from itertools import accumulate

from toyc.compiler.parsing.tokens import Token

CLOSER = {"(": ")", "[": "]", "{": "}"}
ITEM_WORDS = (
    *("extern", "export", "struct", "class", "enum", "interface", "type", "test", "use", "pub"),
)
"""Those that stand only at the top level."""

STATEMENT_WORDS = (
    *("let", "var", "while", "for", "return", "break", "continue", "defer", "def"),
    *ITEM_WORDS,
)
"""Keywords that start a statement or an item, and never an expression."""


class Layout:
    """Every argument and result that stands for a token is its index."""

    def __init__(self, tokens: list[Token]) -> None:
        self._tokens = tokens
        self._places = [token.span.source.locate(token.span.start) for token in tokens]
        firsts = (index if self.starts_line(index) else 0 for index in range(len(tokens)))
        self._line_starts = list(accumulate(firsts, max))

    def line(self, index: int) -> int:
        return self._places[index][0]

    def starts_line(self, index: int) -> bool:
        return index == 0 or self.line(index) > self.line(index - 1)

    def line_start(self, index: int) -> int:
        return self._line_starts[index]

    def indentation(self, index: int) -> int:
        """The column where the token's line starts."""
        return self._places[self.line_start(index)][1]

    def head_indentation(self, brace: int) -> int:
        """The indentation of what a `{` belongs to, whose head may take several lines."""
        first = brace
        while first > 0 and self._tokens[first - 1].kind not in (";", "{", "}"):
            first -= 1
        return min(self.indentation(index) for index in range(first, brace + 1))

    def is_outdented(self, index: int, brace: int) -> bool:
        """Whether a token's indentation puts it outside the block that a `{` opens."""
        head = self.head_indentation(brace)
        stands_out = not self.starts_line(brace + 1) or self.indentation(brace + 1) > head
        return self.line_start(index) > brace and stands_out and self.indentation(index) <= head

    def is_closed(self, opener: int, start: int) -> bool:
        """Whether a `(` or `[` that is open at `start` is closed within its statement."""
        kind = self._tokens[opener].kind
        depth, braces = 1, 0
        for index, token in enumerate(self._tokens[start:], start):
            braces += (token.kind == "{") - (token.kind == "}")
            if braces == 0:
                depth += (token.kind == kind) - (token.kind == CLOSER[kind])
            if depth == 0 or braces < 0 or (braces == 0 and self._starts_statement(index)):
                break
        return depth == 0

    def _starts_statement(self, index: int) -> bool:
        """A keyword in the middle of a line may be another language's, as in `[x for x in a]`."""
        stands_apart = self.starts_line(index) or self._tokens[index - 1].kind in (";", "}")
        return stands_apart and self._tokens[index].kind in STATEMENT_WORDS

    def first_misaligned(self, start: int, end: int) -> tuple[int, int] | None:
        """The first pair of braces in a range whose `}` is indented less than its `{`."""
        openers = []
        for index in range(start, end):
            kind = self._tokens[index].kind
            if kind == "{":
                openers.append(index)
            elif kind == "}" and openers:
                opener = openers.pop()
                if self.indentation(index) < self.head_indentation(opener):
                    return opener, index
        return None
