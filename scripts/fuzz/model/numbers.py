"""Arithmetic and conversions."""

from __future__ import annotations

import math
import operator
import struct
from typing import Any, Final

from fuzz.model.types import F32, FLOATS, WIDTHS, Type, is_signed, limits
from fuzz.model.values import Panic, Single

_PLAIN: Final = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "&": operator.and_,
    "|": operator.or_,
    "^": operator.xor,
}


def binary(symbol: str, type: Type, a: Any, b: Any) -> Any:
    if type in FLOATS:
        # A double has over twice an f32's bits, so rounding twice does no harm here.
        return rounded(type, _float_binary(symbol, a, b))
    if symbol in ("<<", ">>"):
        if not 0 <= b < WIDTHS[type]:
            raise Panic("shift count")
        return wrapped(type, a << b if symbol == "<<" else a >> b)
    if symbol in ("/", "%"):
        if b == 0:
            raise Panic("division by zero")
        quotient = abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)
        return _fitted(type, quotient if symbol == "/" else a - quotient * b)
    return _fitted(type, _PLAIN[symbol](a, b))


def negated(type: Type, a: Any) -> Any:
    return rounded(type, -a) if type in FLOATS else _fitted(type, -a)


def converted(type: Type, a: Any) -> Any:
    if type in FLOATS:
        return rounded(type, a if isinstance(a, float) or type != F32 else _sticky(a))
    if not isinstance(a, float):
        return wrapped(type, int(a))
    if not math.isfinite(a) or wrapped(type, int(a)) != int(a):
        raise Panic("float does not fit")
    return int(a)


def wrapped(type: Type, a: int) -> int:
    least, _ = limits(type)
    return (a - least) % (1 << WIDTHS[type]) + least


def rounded(type: Type, a: float) -> float:
    if type != F32:
        return float(a)
    try:
        return Single(struct.unpack("<f", struct.pack("<f", a))[0])
    except OverflowError:
        return Single(math.copysign(math.inf, a))


def _sticky(a: int) -> float:
    """A float that rounds to the same `f32` as the integer does."""
    excess = max(abs(a).bit_length() - 40, 0)
    kept, dropped = divmod(abs(a), 1 << excess)
    return math.copysign((kept | bool(dropped)) << excess, a)


def _fitted(type: Type, exact: int) -> int:
    result = wrapped(type, exact)
    if result != exact and is_signed(type):
        raise Panic("integer overflow")
    return result


def _float_binary(symbol: str, a: float, b: float) -> float:
    if symbol == "%":
        return math.nan if b == 0 or math.isinf(a) else math.fmod(a, b)
    if symbol == "/":
        return a / b if b else a * math.copysign(math.inf, b)
    return float(_PLAIN[symbol](a, b))
