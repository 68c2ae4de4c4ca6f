"""The values of numbers, strings, bytes and format specs, from their text."""

from __future__ import annotations

import math
import re
import sys
from types import EllipsisType
from typing import NamedTuple

from toyc.compiler.source import Span

FORMAT_LIMIT = 1_000_000
"""The greatest width or precision in a format spec."""

_BASES = {"0x": (16, "a hexadecimal"), "0o": (8, "an octal"), "0b": (2, "a binary")}
_DIGITS = "0123456789abcdef"
_DECIMAL = re.compile(r"[0-9_]+(\.[0-9_]+)?([eE][+-]?[0-9][0-9_]*)?")
_DECIDING_DIGITS = 800
"""No float, and no point halfway between two, has this many significant digits."""

_ESCAPES = {"n": b"\n", "t": b"\t", "r": b"\r", "0": b"\0", "\\": b"\\", '"': b'"', "'": b"'"}
_ESCAPE = re.compile(r"\\(?:x([0-9a-fA-F]{2})|u\{([0-9a-fA-F]+)\}|.?)")
_ESCAPE_HELP = {
    "": r"a backslash does not join lines; write `\\` for a backslash",
    "x": r"`\x` takes two hexadecimal digits, as in `\x1b`",
    "u": r"`\u` takes hexadecimal digits in braces, as in `\u{1F600}`",
    "{": "a brace needs no backslash; in an f-string, write `{{`",
    "}": "a brace needs no backslash; in an f-string, write `}}`",
}
_ALL_ESCAPES = r"""write `\\` for a backslash; the others are \n \t \r \0 \" \' \xNN and \u{N}"""

_SPEC = re.compile(r":([<>^])?(0)?([0-9]+|\{\})?(,)?(?:\.([0-9]+|\{\}))?([fexb])?")


class Spec(NamedTuple):
    """A hole's spec. A width or precision that is a hole itself is `...`."""

    align: str | None
    zero: bool
    width: int | EllipsisType | None
    grouped: bool
    precision: int | EllipsisType | None
    kind: str | None


class LiteralError(Exception):
    def __init__(self, span: Span, message: str, help: str | None = None) -> None:
        super().__init__(message)
        self.span, self.message, self.help = span, message, help


def number(span: Span) -> int | str:
    """An integer's value, or the text of a float."""
    text = span.text
    if text.isdigit() and text.isascii() and len(text) <= sys.float_info.max_10_exp:
        return int(text)
    if text[:2] in _BASES:
        return _prefixed_integer(span)

    found = _DECIMAL.match(text)
    assert found is not None
    if found.end() < len(text):
        raise LiteralError(
            span._replace(start=span.start + found.end()),
            "a letter cannot directly follow a number",
            "a number has no suffix (convert it, as in `u8(1)`), and no name starts with a digit",
        )
    _check_underscores(span, "0-9")
    digits = text.replace("_", "")
    rounded = float(digits)
    if math.isinf(rounded):
        raise _too_large(span)
    if digits.isdigit():
        return int(digits.lstrip("0") or "0")
    return _shortened(digits) if rounded else "0.0"


def _prefixed_integer(span: Span) -> int:
    base, name = _BASES[span.text[:2]]
    digits = span.text[2:]
    if not digits:
        raise LiteralError(span, f"expected {name} digit after `{span.text}`")
    for offset, digit in enumerate(digits, span.start + 2):
        if digit != "_" and digit.lower() not in _DIGITS[:base]:
            place = Span(span.source, offset, offset + 1)
            raise LiteralError(place, f"`{digit}` is not {name} digit")
    _check_underscores(span._replace(start=span.start + 2), "0-9a-fA-F")
    value = int(digits, base)
    if value.bit_length() > sys.float_info.max_exp:
        raise _too_large(span)
    return value


def _check_underscores(span: Span, digits: str) -> None:
    if found := re.search(f"(?<![{digits}])_|_(?![{digits}])", span.text):
        raise LiteralError(_part(span, found), "`_` may stand only between two digits")


def _too_large(span: Span) -> LiteralError:
    return LiteralError(span, "this number is too large for any type")


def _shortened(digits: str) -> str:
    """Text that rounds to the same float and is cheap to do exact arithmetic on."""
    if len(digits) <= _DECIDING_DIGITS:
        return digits
    import decimal

    return str(decimal.Context(_DECIDING_DIGITS, decimal.ROUND_05UP).create_decimal(digits))


def unescaped(span: Span) -> bytes:
    """The bytes that the inside of a string stands for."""
    text = span.text
    pieces = []
    done = 0
    for escape in _ESCAPE.finditer(text):
        pieces += [text[done : escape.start()].encode(), _escape(_part(span, escape), escape)]
        done = escape.end()
    return b"".join([*pieces, text[done:].encode()])


def _escape(span: Span, escape: re.Match[str]) -> bytes:
    byte, code_point = escape.groups()
    if byte:
        return bytes.fromhex(byte)
    if code_point:
        code = int(code_point, 16)
        if code > sys.maxunicode or 0xD800 <= code <= 0xDFFF:
            help = "a character's code is at most 10FFFF, and not from D800 to DFFF"
            raise LiteralError(span, "this escape is not a Unicode character", help)
        return chr(code).encode()
    letter = escape[0][1:]
    if letter not in _ESCAPES:
        help = _ESCAPE_HELP.get(letter, _ALL_ESCAPES)
        raise LiteralError(span, f"unknown escape `{escape[0]}`", help)
    return _ESCAPES[letter]


def byte(span: Span) -> int:
    """The value of a literal in single quotes."""
    inside = Span(span.source, span.start + 1, span.end - 1)
    value = unescaped(inside)
    if len(value) == 1:
        return value[0]
    fits_in_help = len(inside.text) <= 40 and '"' not in inside.text
    raise LiteralError(
        span,
        "single quotes hold exactly one ASCII character, which is a `u8`",
        f'a string has double quotes: `"{inside.text if fits_in_help else "text"}"`',
    )


def format_spec(pieces: list[Span]) -> Spec:
    """A hole's spec, from its colon on. It has a hole of its own between each two pieces."""
    span = pieces[0].to(pieces[-1])
    found = _SPEC.fullmatch("{}".join(piece.text for piece in pieces))
    if found is None:
        help = "a spec is `[<>^][0][width][,][.precision][f|e|x|b]`, as in `{x:>8.2f}`"
        if "*" in span.text or "$" in span.text:
            help = "a width or precision may be a hole, as in `{x:>{width}.{digits}f}`"
        raise LiteralError(span, "this is not a format spec", help)
    align, zero, width, comma, precision, kind = found.groups()
    if precision and kind not in ("f", "e"):
        help = "for two decimals of a float, write `{x:.2f}`"
        raise LiteralError(span, "only the formats `f` and `e` take a precision", help)
    if comma and kind in ("x", "b"):
        raise LiteralError(span, f"`,` groups decimal digits, so it cannot go with `{kind}`")
    return Spec(align, bool(zero), _size(width, span), bool(comma), _size(precision, span), kind)


def _size(digits: str | None, span: Span) -> int | EllipsisType | None:
    if digits is None:
        return None
    if digits == "{}":
        return ...
    if float(digits) > FORMAT_LIMIT:
        raise LiteralError(span, f"a width or precision is at most {FORMAT_LIMIT}")
    return int(digits.lstrip("0") or "0")


def _part(span: Span, found: re.Match[str]) -> Span:
    return Span(span.source, span.start + found.start(), span.start + found.end())
