"""IEEE 754 and C's math library, wherever Python's floats behave otherwise.

Python raises an exception where C gives an infinity or NaN, and it has no `f32`: one is held
in the Python float of exactly its value.
"""

from __future__ import annotations

import math
import struct
from collections.abc import Callable
from math import copysign, inf, isfinite, nan
from typing import TYPE_CHECKING, Final

if TYPE_CHECKING:
    from decimal import Decimal

_F32: Final = struct.Struct("<f")
_F32_DIGITS: Final = 9
"""So many decimal digits identify any `f32`."""


def to_f32(x: float) -> float:
    try:
        rounded: float = _F32.unpack(_F32.pack(x))[0]
    except OverflowError:
        return copysign(inf, x)
    return rounded


def nearest_f32(exact: int | float | Decimal) -> float:
    """Round once. Going through the nearest `float` could make a tie where there was none."""
    wide = float(exact)
    # No tie has its last bit set, so an inexact step that rounds to odd cannot land on one.
    if wide != exact and isfinite(wide) and wide / math.ulp(wide) % 2 == 0:
        wide = math.nextafter(wide, inf if exact > wide else -inf)
    return to_f32(wide)


def parse_f32(text: str) -> float:
    from decimal import Decimal

    return nearest_f32(Decimal(text))


def f32_text(x: float) -> str:
    """The fewest digits that identify an `f32`, laid out as `repr` lays out a `float`."""
    if x == 0 or not isfinite(x):
        return repr(x)
    for decimals in range(_F32_DIGITS):
        mantissa, _, exponent = f"{abs(x):.{decimals}e}".partition("e")
        nearest = int(mantissa.replace(".", ""))
        # A power of two has more room above it than below, so the next number up may fit too.
        for digits in (nearest, nearest + 1):
            text = f"{digits}e{int(exponent) - decimals}"
            if parse_f32(text) == abs(x):
                return repr(copysign(float(text), x))
    raise ValueError(f"{x!r} is not an f32")


def divide(x: float, y: float) -> float:
    return x / y if y else x * copysign(inf, y)


def _total(function: Callable[..., float]) -> Callable[..., float]:
    """The function with NaN outside its domain, and infinity where it overflows."""

    def total(*operands: float) -> float:
        try:
            return function(*operands)
        except ValueError:
            return nan
        except OverflowError:
            return inf

    return total


remainder: Final = _total(math.fmod)
sqrt: Final = _total(math.sqrt)


def floor(x: float) -> float:
    return copysign(math.floor(x), x) if isfinite(x) else x


def ceil(x: float) -> float:
    return copysign(math.ceil(x), x) if isfinite(x) else x


def round_half_away(x: float) -> float:
    fraction, whole = math.modf(x)
    return whole + copysign(1.0, x) if abs(fraction) >= 0.5 else whole


def _logarithm(function: Callable[[float], float]) -> Callable[..., float]:
    return _total(lambda x: function(x) if x else -inf)


def _power(x: float, y: float) -> float:
    try:
        return math.pow(x, y)
    except (ValueError, OverflowError):
        if x < 0 and not y.is_integer():
            return nan
        return copysign(inf, x) if y % 2 == 1 else inf


C_MATH: Final[dict[str, Callable[..., float]]] = {
    "sin": _total(math.sin),
    "cos": _total(math.cos),
    "tan": _total(math.tan),
    "asin": _total(math.asin),
    "acos": _total(math.acos),
    "atan": math.atan,
    "exp": _total(math.exp),
    "log": _logarithm(math.log),
    "log2": _logarithm(math.log2),
    "log10": _logarithm(math.log10),
    "atan2": math.atan2,
    "pow": _power,
    "hypot": _total(math.hypot),
}
"""The opcodes whose last digit depends on the C library, by name."""


QUIET_NAN: Final = {32: 0x7FC0_0000, 64: 0x7FF8_0000_0000_0000}
"""By width, the bits of every NaN. Processors differ in those of the NaNs that they make."""

_LAYOUTS: Final = {32: ">f", 64: ">d"}


def to_bits(x: float, width: int) -> int:
    return QUIET_NAN[width] if math.isnan(x) else int.from_bytes(struct.pack(_LAYOUTS[width], x))


def from_bits(bits: int, width: int) -> float:
    return float(struct.unpack(_LAYOUTS[width], bits.to_bytes(width // 8))[0])
