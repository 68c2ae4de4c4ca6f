"""Kaleidoscope source text to tokens."""

from __future__ import annotations

from toyc.compiler.diagnostics import Reporter
from toyc.compiler.parsing.scanner import Lexeme, Scanner, matches
from toyc.compiler.parsing.tokens import ERROR, Token, printable
from toyc.compiler.source import Source

KEYWORDS = ("binary", "def", "else", "extern", "for", "if", "in", "then", "unary", "var")


def tokenize(source: Source, report: Reporter) -> list[Token]:
    """The tokens of a file, ending with END. Errors go to `report`."""
    return _KaleidoscopeScanner(source, report).scan()


class _KaleidoscopeScanner(Scanner):
    t_ignore = " \t\n\v\f"

    @matches(r"#.*")
    def t_comment(self, lexeme: Lexeme) -> None:
        self.keep_comment(lexeme)

    @matches(r"[A-Za-z][A-Za-z0-9_]*")
    def t_name(self, lexeme: Lexeme) -> None:
        self.emit(lexeme.value if lexeme.value in KEYWORDS else "NAME", lexeme, lexeme.value)

    @matches(r"[0-9.]+")
    def t_number(self, lexeme: Lexeme) -> None:
        try:
            self.emit("NUMBER", lexeme, float(lexeme.value))
        except ValueError:
            help = "a number is digits with at most one point, like `1`, `1.5` or `.5`"
            self._refuse(lexeme, "this is not a number", help)

    @matches(r"[(),;]")
    def t_punctuation(self, lexeme: Lexeme) -> None:
        self.emit(lexeme.value, lexeme)

    @matches(r"""[-!"$%&'*+/:<=>?@\[\\\]^`{|}~]""")
    def t_operator(self, lexeme: Lexeme) -> None:
        self.emit("OP", lexeme, lexeme.value)

    @matches(r"_\w*")
    def t_underscore(self, lexeme: Lexeme) -> None:
        self._refuse(lexeme, "a name cannot start with `_`", "start it with a letter")

    @matches(r"[^\t-\r -~]+")
    def t_stray(self, lexeme: Lexeme) -> None:
        first = lexeme.value[0]
        message = f"unexpected character `{printable(first)}` (U+{ord(first):04X})"
        self._refuse(lexeme, message, "outside comments, Kaleidoscope is printable ASCII")

    def _refuse(self, lexeme: Lexeme, message: str, help: str) -> None:
        self.error(self.span(lexeme), message, help)
        self.emit(ERROR, lexeme)
