"""Diagnostics as text for a terminal.

first.toy:2:8: error: unknown name `cuont`
  2 | print(cuont + 1);
    |       ^^^^^
help: did you mean `count`?
"""

from __future__ import annotations

import unicodedata

from toyc.compiler.diagnostics import Diagnostic
from toyc.compiler.source import Span

_STYLES = {"error": "1;31", "warning": "1;33", "note": "1;36", "help": "1;32", "margin": "34"}
_TAB_WIDTH = 4
_WINDOW = 120
"""The most characters of a line that are shown."""
_LEAD_IN = 40
"""How many of them stand before the marker, in a line that is cut."""


def render(diagnostic: Diagnostic, colour: bool = False) -> str:
    """The lines of a diagnostic, without a last line end."""
    lines = _place(diagnostic.severity, diagnostic.message, diagnostic.span, colour)
    for note in diagnostic.notes:
        lines += _place("note", note.message, note.span, colour)
    if diagnostic.detail:
        lines.append(_safe_lines(diagnostic.detail))
    if diagnostic.help:
        lines.append(f"{_paint('help:', 'help', colour)} {_safe_lines(diagnostic.help)}")
    return "\n".join(lines)


def _place(severity: str, message: str, span: Span | None, colour: bool) -> list[str]:
    heading = f"{_paint(f'{severity}:', severity, colour)} {_safe_lines(message)}"
    if span is None:
        return [f"toyc: {heading}"]
    number, column = span.source.locate(span.start)
    before, marked, after = _cut(span.source.line(number), column - 1, span.end - span.start)
    markers = _paint("^" * max(1, _width(marked)), severity, colour)
    margin = _paint(f"  {number} |", "margin", colour)
    blank_margin = _paint(f"  {' ' * len(str(number))} |", "margin", colour)
    return [
        f"{_safe(span.source.path)}:{number}:{column}: {heading}",
        f"{margin} {before}{marked}{after}".rstrip(" "),
        f"{blank_margin} {' ' * _width(before)}{markers}",
    ]


def _cut(line: str, start: int, length: int) -> tuple[str, str, str]:
    """A window on a line, ready to show: the parts before, in and after the marked characters."""
    first = max(0, min(start - _LEAD_IN, len(line) - _WINDOW))
    last = first + _WINDOW
    end = min(start + length, last)
    return (
        ("..." if first else "") + _safe(line[first:start]),
        _safe(line[start:end]),
        _safe(line[end:last]) + ("..." if last < len(line) else ""),
    )


def _safe(text: str) -> str:
    """Text that cannot command a terminal or hide from the reader."""
    text = text.replace("\t", " " * _TAB_WIDTH)
    return "".join(c if c.isprintable() else f"<U+{ord(c):04X}>" for c in text)


def _safe_lines(text: str) -> str:
    return "\n".join(map(_safe, text.split("\n")))


def _width(text: str) -> int:
    """How many cells of a terminal the text fills."""
    return sum(
        2 if unicodedata.east_asian_width(c) in ("W", "F") else 1
        for c in text
        if unicodedata.category(c) not in ("Mn", "Me")
    )


def _paint(text: str, style: str, colour: bool) -> str:
    return f"\x1b[{_STYLES[style]}m{text}\x1b[0m" if colour else text
