"""Values as text."""

from __future__ import annotations

import math
from collections.abc import Callable
from decimal import Decimal
from typing import Any, Final

from fuzz.model.numbers import rounded
from fuzz.model.tree import Hole
from fuzz.model.types import F32
from fuzz.model.values import Map, Object, Record, Single

OwnText = Callable[[Any], bytes | None]
"""Gives what a value's `to_string` does, if it has one. It sees every value that is shown."""

_ESCAPES: Final = {b"\\": rb"\\", b'"': rb"\"", b"\n": rb"\n", b"\t": rb"\t", b"\r": rb"\r"}


def show(value: Any, own_text: OwnText, quoted: bool = False) -> bytes:
    def inner(part: Any) -> bytes:
        return show(part, own_text, quoted=True)

    if (text := own_text(value)) is not None:
        return text
    match value:
        case bool():
            return b"true" if value else b"false"
        case Single():
            return repr(_shortest(value)).encode()
        case int() | float():
            return repr(value).encode()
        case bytes() if quoted:
            for byte, escape in _ESCAPES.items():
                value = value.replace(byte, escape)
            return b'"%s"' % value
        case bytes():
            return value
        case tuple():
            return b"(%s)" % b", ".join(map(inner, value))
        case list():
            return b"[%s]" % b", ".join(map(inner, value))
        case Map(entries):
            pairs = [b"%s: %s" % (inner(key), inner(held)) for key, held in entries.items()]
            return b"[%s]" % (b", ".join(pairs) or b":")
        case Record(declaration, case, fields) if declaration.kind == "struct":
            named = [b"f%d: %s" % (index, inner(held)) for index, held in enumerate(fields)]
            return b"%s(%s)" % (case.encode(), b", ".join(named))
        case Record(_, case, fields):
            return case.encode() + (inner(fields) if fields else b"")
        case Object(declaration):
            return f"<{declaration.name}>".encode()
    return b"<fn>"


def fill_hole(
    hole: Hole, value: Any, width: int, precision: int | None, own_text: OwnText
) -> bytes:
    style = hole.style if precision is None else f".{precision}{hole.style}"
    if hole.grouped:
        zeros = f"0{width}" if hole.zero and width and not hole.align else ""
        plain = _shortest(value) if isinstance(value, Single) and not style else value
        text = format(plain, f"{zeros},{style}")
    else:
        text = format(value, style) if style else characters(show(value, own_text))
    fill = "0" if hole.zero else " "
    is_number = isinstance(value, int | float) and not isinstance(value, bool)
    if hole.zero and not hole.align:
        text = text.zfill(width)
    text = format(text, f"{fill}{hole.align or ('>' if is_number else '<')}{width or ''}")
    return text.encode(errors="surrogateescape")


def characters(text: bytes) -> str:
    """One for each code point or stray byte."""
    return text.decode(errors="surrogateescape")


def _shortest(value: Single) -> float:
    """The number with the fewest digits that rounds to this `f32`, and of those the nearest."""
    if not math.isfinite(value) or not value:
        return float(value)
    digits = 0
    while True:
        nearest = Decimal(f"{value:.{digits}e}")
        unit = Decimal(1).scaleb(nearest.adjusted() - digits)
        # Above a power of two the gaps are wider, so the next one out may fit where this does not.
        for candidate in (nearest, nearest + unit.copy_sign(nearest)):
            if rounded(F32, float(candidate)) == value:
                return float(candidate)
        digits += 1
