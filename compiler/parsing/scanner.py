"""The base of a front end's lexer, which runs its rules with `ply.lex`."""

from __future__ import annotations

from collections.abc import Callable
from itertools import groupby
from typing import Protocol, TypeVar, cast

from ply import lex

from toyc.compiler.diagnostics import Reporter
from toyc.compiler.hidden_characters import warn_of_hidden_characters
from toyc.compiler.parsing.tokens import END, ERROR, ERROR_LIMIT, Token
from toyc.compiler.source import Source, Span

TOKEN_LIMIT = 1_000_000
"""For one file. A longer one would take minutes and gigabytes, and is most likely not a program."""

_Rule = TypeVar("_Rule")


class Lexeme(Protocol):
    """The text that a rule matched, and its offset."""

    value: str
    lexpos: int


def matches(pattern: str) -> Callable[[_Rule], _Rule]:
    """Give a rule its regular expression. A docstring would not survive `python -OO`."""
    return cast("Callable[[_Rule], _Rule]", lex.TOKEN(pattern))


class _TooManyErrors(Exception):
    pass


class Scanner:
    """Reads one source, once.

    A subclass has PLY's `t_` methods, which are tried in the order written. They call `emit`
    instead of returning a token, since PLY's own tokens have no end.
    """

    tokens = (END,)
    """PLY asks for the kinds that rules may return."""

    def __init__(self, source: Source, report: Reporter) -> None:
        self.source = source
        self.found: list[Token] = []
        self._report = report
        self._errors = 0
        self._comments: list[tuple[int, Span]] = []
        self.room = TOKEN_LIMIT
        # `optimize` without a table skips the checks that read the rules' source file.
        self.lexer = lex.lex(
            object=self, optimize=True, lextab="", reflags=0, errorlog=lex.NullLogger()
        )

    def scan(self, part: Span | None = None) -> list[Token]:
        """The tokens of the source, or of a part that starts and ends between tokens."""
        _, start, end = part or (None, 0, len(self.source.text))
        self.lexer.input(self.source.text)
        self.lexer.lexpos, self.lexer.lexlen = start, end
        try:
            self.lexer.token()
            self.finish()
        except _TooManyErrors:
            self.found.append(Token(ERROR, Span(self.source, end, end)))
        if not part:
            warn_of_hidden_characters(self.source, self._report)
        tokens = [*self.found, Token(END, Span(self.source, end, end))]
        for index, group in groupby(self._comments, key=lambda comment: comment[0]):
            tokens[min(index, len(tokens) - 1)].comments = tuple(span for _, span in group)
        return tokens

    def keep_comment(self, lexeme: Lexeme) -> None:
        self._comments.append((len(self.found), self.span(lexeme)))

    def finish(self) -> None:
        """Called at the end of the text, to report whatever is still open."""

    def span(self, lexeme: Lexeme) -> Span:
        return Span(self.source, lexeme.lexpos, lexeme.lexpos + len(lexeme.value))

    def emit(self, kind: str, lexeme: Lexeme, value: object = None) -> None:
        start = lexeme.lexpos
        self.found.append(Token(kind, Span(self.source, start, start + len(lexeme.value)), value))
        if len(self.found) > self.room:
            self._report.error(
                self.found[-1].span,
                f"this file has more than {TOKEN_LIMIT:,} tokens",
                "split it into smaller files, or have the program read its data when it runs",
            )
            self._report.stop_on_error()

    def cut(self, lexeme: Lexeme, length: int) -> None:
        """Make the lexeme this long, and go on from its new end."""
        self.lexer.lexpos = lexeme.lexpos + length
        lexeme.value = self.source.text[lexeme.lexpos : self.lexer.lexpos]

    def error(self, span: Span, message: str, help: str | None = None) -> None:
        self._report.error(span, message, help)
        self._errors += 1
        if self._errors == ERROR_LIMIT:
            raise _TooManyErrors
