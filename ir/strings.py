"""What the string instructions compute, and the text of scalars. A string is `bytes`."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any, Final

from toyc.ir.floats import f32_text
from toyc.ir.panic import OUT_OF_MEMORY, BrokenGuard, Unplaced
from toyc.ir.types import BOOL, F32, FLOAT, STRING, Type

_HASH_FACTOR: Final = 0x9E3779B97F4A7C15
_U64_MASK: Final = (1 << 64) - 1
_GREATEST_PRECISION: Final = 1 << 30
_DECIMAL_NUMBER: Final = rb"[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([eE][+-]?[0-9]+)?"


def byte(text: bytes, index: int) -> int:
    if not 0 <= index < len(text):
        raise BrokenGuard(f"index {index} is outside a string of {len(text)} bytes")
    return text[index]


def substring(text: bytes, start: int, end: int) -> bytes:
    if not 0 <= start <= end <= len(text):
        raise BrokenGuard(f"{start}..{end} is outside a string of {len(text)} bytes")
    return text[start:end]


def word(text: bytes, start: int, end: int) -> int:
    return int.from_bytes(substring(text, start, end)[:8], "little")


def eq_slice(text: bytes, start: int, end: int, other: bytes) -> bool:
    return substring(text, start, end) == other


def concat(*parts: bytes) -> bytes:
    return b"".join(parts)


def find(text: bytes, part: bytes, start: int) -> int:
    if not 0 <= start <= len(text):
        raise BrokenGuard(f"start {start} is outside a string of {len(text)} bytes")
    return text.find(part, start)


def hash_of(text: bytes) -> int:
    mixed = len(text) * _HASH_FACTOR & _U64_MASK
    for start in range(0, len(text), 8):
        word = int.from_bytes(text[start : start + 8], "little")
        mixed = (mixed ^ word) * _HASH_FACTOR & _U64_MASK
        mixed ^= mixed >> 32
    mixed = mixed * _HASH_FACTOR & _U64_MASK
    return mixed ^ mixed >> 29


def parse_float(text: bytes) -> float:
    if not re.fullmatch(_DECIMAL_NUMBER, text):
        raise BrokenGuard("the string is not a decimal number")
    return float(text)


def text_fixed(x: float, precision: int) -> bytes:
    return f"{float(x):.{_checked(precision)}f}".encode()


def text_exponent(x: float, precision: int) -> bytes:
    return f"{float(x):.{_checked(precision)}e}".encode()


def _checked(precision: int) -> int:
    if precision < 0:
        raise BrokenGuard(f"precision {precision} is negative")
    if precision > _GREATEST_PRECISION:
        raise Unplaced(OUT_OF_MEMORY)
    return precision


_TEXT_OF: Final[dict[Type, Callable[[Any], bytes]]] = {
    STRING: bytes,
    BOOL: lambda truth: b"true" if truth else b"false",
    FLOAT: lambda x: repr(x).encode(),
    F32: lambda x: f32_text(x).encode(),
}


def text_of(scalar: Type) -> Callable[[Any], bytes]:
    """How `print` and `text` write a number, a bool or a string."""
    return _TEXT_OF.get(scalar, b"%d".__mod__)
