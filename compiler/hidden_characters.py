"""Warns of characters that make source look other than it runs."""

from __future__ import annotations

import re

from toyc.compiler.diagnostics import Reporter
from toyc.compiler.source import Source, Span

_HARMS = {
    r"[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]": "can reorder the text around it",
    r"[\x85\u2028\u2029]": "may look like a line end, but is none",
    r"[\u115f\u1160\u3164\uffa0]": "is a letter that looks like a space",
    # Emoji and some scripts need these, but not after ASCII, except in a keycap.
    r"(?<=[A-Za-z0-9_])(?!.\u20e3)"
    r"[\u034f\u17b4\u17b5\u180b-\u180f\u200c\u200d\ufe00-\ufe0f\U000e0100-\U000e01ef]": (
        "can make two names that look alike differ"
    ),
}


def warn_of_hidden_characters(source: Source, report: Reporter) -> None:
    """Once for each line, and not where the lexer has refused the character already."""
    if source.text.isascii():
        return
    from unicodedata import name

    spans = (each.span for each in report.diagnostics if each.span and each.span.source is source)
    reported = {span.position.line for span in spans}
    for found in re.finditer("|".join(f"({pattern})" for pattern in _HARMS), source.text):
        span, code = Span(source, *found.span()), f"{ord(found[0]):04X}"
        if span.position.line not in reported:
            reported.add(span.position.line)
            harm = [*_HARMS.values()][(found.lastindex or 1) - 1]
            report.warning(
                span,
                f"the invisible {name(found[0], 'next line').lower()} (U+{code}) {harm}",
                f"delete it, or in a string write `\\u{{{code}}}`",
            )
