"""The lines of a string between triple quotes, without the indentation of the closing ones."""

from __future__ import annotations

import re

from toyc.compiler.source import Span
from toyc.compiler.toy.syntax.literals import LiteralError, unescaped

QUOTES = '"""'
PATTERN = r'f?"""(?:[^"\\]++|\\[\s\S]|"(?!""))*+"""'

_BLANKS = " \t"
_LINE = re.compile(r".*\n")


def lines_of(whole: Span) -> list[Span]:
    """Given all of the string, with its quotes."""
    source, text = whole.source, whole.source.text
    opening_end, closing = text.index(QUOTES, whole.start) + len(QUOTES), whole.end - len(QUOTES)
    lines = [Span(source, f.start(), f.end() - 1) for f in _lines(text, opening_end, closing)]
    margin = text[lines[-1].end + 1 : closing] if lines else ""
    if not lines or lines[0].text.strip(_BLANKS):
        raise LiteralError(
            whole._replace(end=opening_end),
            'the text starts on the line after the opening `"""`',
            'break the line here; a string on one line has one `"` at each end',
        )
    if margin.strip(_BLANKS):
        raise LiteralError(
            whole._replace(start=closing),
            'the closing `"""` must stand first on its line',
            'the last line end is no part of the text; in the text, write `\\"""`',
        )
    return [_without(margin, line) for line in lines[1:]]


def value_of(whole: Span) -> bytes:
    return b"\n".join(map(unescaped, lines_of(whole)))


def _lines(text: str, start: int, end: int) -> list[re.Match[str]]:
    return list(_LINE.finditer(text, start, text.rfind("\n", start, end) + 1))


def _without(margin: str, line: Span) -> Span:
    if line.text.startswith(margin):
        return line._replace(start=line.start + len(margin))
    if not (content := line.text.lstrip(_BLANKS)):
        return line._replace(start=line.end)
    first = line.end - len(content)
    is_less = margin.startswith(line.source.text[line.start : first])
    raise LiteralError(
        Span(line.source, first, first + 1),
        f"this line is indented {'less' if is_less else 'otherwise'} than the closing quotes",
        "their indentation comes off every line, so each must start with the same spaces or tabs",
    )
