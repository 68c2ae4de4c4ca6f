"""Tokens, as every front end's lexer gives them to its parser."""

from __future__ import annotations

from toyc.compiler.parsing.fields import Fields
from toyc.compiler.source import Span

END = "END"
"""The kind of the empty token that ends every list of tokens."""

ERROR = "ERROR"
"""The kind of a token that the lexer could not read, and has reported. No grammar takes it."""

BROKEN = "BROKEN"
"""The kind of a token that stands, after recovery, for a stretch with a syntax error in it."""

ERROR_LIMIT = 20
"""A lexer or parser gives up on a file after this many errors."""


class Token(Fields):
    """A keyword's or a symbol's `kind` is its text. Other kinds are in capitals, like `NAME`."""

    kind: str
    span: Span
    value: object = None
    comments: tuple[Span, ...] = ()
    """Those between the token before and this one."""


def dump_tokens(tokens: list[Token]) -> str:
    """One token a line: where it starts, its kind and its text."""
    lines = []
    for token in tokens:
        line, column = token.span.source.locate(token.span.start)
        text = token.span.text
        kind = token.kind if token.kind != text or text.isupper() else _spelt_kind(text)
        lines.append(f"{f'{line}:{column}':<8} {kind:<13} {printable(text)}".rstrip() + "\n")
    return "".join(lines)


def printable(text: str) -> str:
    """Source text with escapes for the characters that could command a terminal."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else f"\\u{{{ord(c):x}}}" for c in text)


def _spelt_kind(text: str) -> str:
    return "keyword" if text.isalpha() else "symbol"
