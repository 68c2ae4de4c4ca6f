"""What instructions compute from scalars. The constant folder and the interpreter both ask here.

Python's own `//`, `%` and unbounded integers are all wrong for TAC. So are its floats in places,
which `toyc.ir.floats` puts right.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from typing import Any, Final

from toyc.ir import floats, strings
from toyc.ir import opcodes as op
from toyc.ir.module import Instr, Subject
from toyc.ir.opcodes import Opcode
from toyc.ir.panic import BrokenGuard, Panic
from toyc.ir.types import BOOL, F32, FLOAT, PTR, STRING, U64, FloatType, IntType

__all__ = ["Evaluator", "Panic", "evaluator", "wrap"]

Evaluator = Callable[..., Any]
"""Takes the operands' values, as `Const` holds them, and gives the result's. A check gives `()`."""


def evaluator(instr: Instr) -> Evaluator | None:
    """What a well-typed instruction computes, if that depends on its scalar operands alone.

    The function raises `Panic` where the program would, and `BrokenGuard`, which is a kind of
    `Panic`, on operands that the instruction's guard rules out.
    """
    opcode = instr.op
    if opcode in _OF_ANY_TYPE:
        return _OF_ANY_TYPE[opcode]
    if not instr.args:
        return None
    operand = instr.args[0].type
    if opcode is op.TEXT:
        return strings.text_of(operand)
    if opcode is op.CONVERT:
        return _conversion(instr.subject)
    if opcode is op.BIT_CAST:
        return _bit_cast(instr.subject)
    if isinstance(operand, IntType):
        return COMPARISONS.get(opcode) or _on_integers(opcode, operand)
    if isinstance(operand, FloatType):
        return COMPARISONS.get(opcode) or _on_floats(opcode, operand, instr.subject)
    if operand == BOOL:
        return COMPARISONS.get(opcode) or _ON_BOOLS.get(opcode)
    return COMPARISONS.get(opcode) if operand in (STRING, PTR) else None


def wrap(value: int, type: IntType) -> int:
    """The integer of a type that has the same low bits."""
    return (value - type.least) % (1 << type.bits) + type.least


# ---- Integers


def _quotient(a: int, b: int) -> int:
    """Rounds toward zero, where Python's `//` rounds down."""
    if b == 0:
        raise BrokenGuard("the divisor is zero")
    return a // b if (a < 0) == (b < 0) else -(-a // b)


def _remainder(a: int, b: int) -> int:
    return a - b * _quotient(a, b)


_EXACT: Final[dict[Opcode, Evaluator]] = {
    op.ADD: operator.add,
    op.SUB: operator.sub,
    op.MUL: operator.mul,
    op.DIV: _quotient,
    op.NEG: operator.neg,
}
"""The true result, which may not fit the operands' type."""

_EXACT_IF_GUARDED: Final = {unchecked: _EXACT[each] for each, unchecked in op.UNCHECKED.items()}

_EXACT_IF_WRAPPED: Final = {wrapping: _EXACT[each] for each, wrapping in op.WRAPPING.items()}
_EXACT_IF_TESTED: Final = {test: _EXACT[each] for each, test in op.OVERFLOW_TESTS.items()}

_BITWISE: Final[dict[Opcode, Evaluator]] = {
    op.AND: operator.and_,
    op.OR: operator.or_,
    op.XOR: operator.xor,
}


def _on_integers(opcode: Opcode, type: IntType) -> Evaluator | None:
    bits, mask = type.bits, (1 << type.bits) - 1
    if opcode in _EXACT:
        exact = _EXACT[opcode]
        if type.signed:
            return _fitting(exact, type, Panic, "integer overflow")
        return lambda *operands: exact(*operands) & mask
    if opcode in _EXACT_IF_GUARDED:
        exact = _EXACT_IF_GUARDED[opcode]
        return _fitting(exact, type, BrokenGuard, f"the result does not fit in {type}")
    if opcode in _EXACT_IF_WRAPPED:
        exact = _EXACT_IF_WRAPPED[opcode]
        return lambda a, b: wrap(exact(a, b), type)
    if opcode in _EXACT_IF_TESTED:
        exact = _EXACT_IF_TESTED[opcode]
        return lambda a, b: not type.least <= exact(a, b) <= type.greatest
    match opcode:
        case op.REM:
            return _remainder
        case op.NOT:
            return lambda a: wrap(~a, type)
        case op.SHL:
            return lambda a, count: wrap(a << _shift_count(count, bits), type)
        case op.SHR:
            return lambda a, count: a >> _shift_count(count, bits)
        case op.COUNT_ONES:
            return lambda a: (a & mask).bit_count()
        case op.LEADING_ZEROS:
            return lambda a: bits - (a & mask).bit_length()
        case op.TRAILING_ZEROS:
            return lambda a: (a & -a).bit_length() - 1 if a else bits
    return _BITWISE.get(opcode)


def _fitting(
    exact: Evaluator, type: IntType, failure: Callable[[str], Panic], why: str
) -> Evaluator:
    least, greatest = type.least, type.greatest

    def evaluate(*operands: int) -> int:
        result: int = exact(*operands)
        if not least <= result <= greatest:
            raise failure(why)
        return result

    return evaluate


def _shift_count(count: int, width: int) -> int:
    if not 0 <= count < width:
        raise BrokenGuard(f"the count {count} is outside 0..{width}")
    return count


# ---- Floats

_ON_FLOATS: Final[dict[Opcode, Evaluator]] = {
    op.ADD: operator.add,
    op.SUB: operator.sub,
    op.MUL: operator.mul,
    op.DIV: floats.divide,
    op.REM: floats.remainder,
    op.NEG: operator.neg,
    op.ABS: abs,
    op.SQRT: floats.sqrt,
    op.FLOOR: floats.floor,
    op.CEIL: floats.ceil,
    op.ROUND: floats.round_half_away,
}


def _on_floats(opcode: Opcode, type: FloatType, subject: Subject) -> Evaluator | None:
    if opcode is op.CHECK_FITS and isinstance(subject, IntType):
        return lambda x: _require(_fits(x, subject), f"float does not fit in {subject}")
    if opcode is op.TO_INTEGER and isinstance(subject, IntType):
        return lambda x: _to_integer(x, subject)
    wide = _ON_FLOATS.get(opcode)
    if wide is None or type == FLOAT:
        return wide
    # A float has over twice the digits of an f32, so here rounding twice is rounding once.
    return lambda *operands: floats.to_f32(wide(*operands))


def _fits(x: float, type: IntType) -> bool:
    return type.least - 1 < x < type.greatest + 1  # Python compares a float and an int exactly.


def _to_integer(x: float, type: IntType) -> int:
    if not _fits(x, type):
        raise BrokenGuard(f"{x!r} does not fit in {type}")
    return math.trunc(x)


def _conversion(target: Subject) -> Evaluator:
    if isinstance(target, IntType):
        return lambda value: wrap(value, target)
    if target == PTR:
        return lambda value: wrap(value, U64)
    return floats.nearest_f32 if target == F32 else float


def _bit_cast(target: Subject) -> Evaluator:
    assert isinstance(target, IntType | FloatType)
    if isinstance(target, IntType):
        return lambda x: wrap(floats.to_bits(x, target.bits), target)
    return lambda n: floats.from_bits(n % (1 << target.bits), target.bits)


# ---- Checks


def _require(holds: bool, message: str) -> tuple[()]:
    if not holds:
        raise Panic(message)
    return ()


def _check_divisor(divisor: int) -> tuple[()]:
    return _require(divisor != 0, "division by zero")


def _check_shift(count: int, width: int) -> tuple[()]:
    return _require(0 <= count < width, f"shift count {count} out of range for {width} bits")


def _check_index(index: int, length: int) -> tuple[()]:
    return _require(0 <= index < length, f"index {index} out of bounds for length {length}")


def _check_slice(start: int, end: int, length: int) -> tuple[()]:
    message = f"slice {start}..{end} out of bounds for length {length}"
    return _require(0 <= start <= end <= length, message)


# ---- Opcodes that need no specialising

COMPARISONS: Final[dict[Opcode, Evaluator]] = {
    op.EQ: operator.eq,
    op.NE: operator.ne,
    op.LT: operator.lt,
    op.LE: operator.le,
    op.GT: operator.gt,
    op.GE: operator.ge,
}

_ON_BOOLS: Final[dict[Opcode, Evaluator]] = {**_BITWISE, op.NOT: operator.not_, op.LIKELY: bool}

_OF_ANY_TYPE: Final[dict[Opcode, Evaluator]] = {
    op.CHECK_DIVISOR: _check_divisor,
    op.CHECK_SHIFT: _check_shift,
    op.CHECK_INDEX: _check_index,
    op.CHECK_SLICE: _check_slice,
    op.SIZE: len,
    op.BYTE: strings.byte,
    op.SUBSTRING: strings.substring,
    op.CONCAT: strings.concat,
    op.FIND: strings.find,
    op.WORD: strings.word,
    op.EQ_SLICE: strings.eq_slice,
    op.HASH: strings.hash_of,
    op.TEXT_FIXED: strings.text_fixed,
    op.TEXT_EXPONENT: strings.text_exponent,
    op.PARSE_FLOAT: strings.parse_float,
}
