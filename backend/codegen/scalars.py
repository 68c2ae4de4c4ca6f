"""Arithmetic, comparisons, conversions, and the checks on numbers."""

from __future__ import annotations

import math
from functools import partial

from llvmlite import ir

from toyc.backend.codegen import strings
from toyc.backend.codegen.function_builder import Emitter, LlvmFunctionBuilder, is_signed
from toyc.backend.codegen.llvm import (
    DOUBLE,
    I1,
    I64,
    POINTER,
    Leaves,
    LlvmValue,
    add_attributes,
    register_type,
)
from toyc.ir import opcodes as op
from toyc.ir.floats import QUIET_NAN
from toyc.ir.module import Instr
from toyc.ir.opcodes import Opcode
from toyc.ir.types import PTR, STRING, FloatType, IntType, Type
from toyc.ir.values import Const, Value


def _is_float(value: Value) -> bool:
    return isinstance(value.type, FloatType)


def _operands(fb: LlvmFunctionBuilder, instr: Instr) -> list[LlvmValue]:
    return fb.all_leaves(instr.args)


def _suffix(number: LlvmValue) -> str:
    return str(number.type.intrinsic_name)


# ---- Arithmetic


def _arithmetic(name: str, fb: LlvmFunctionBuilder, instr: Instr) -> Leaves:
    left, right = _operands(fb, instr)
    if instr.can_panic:
        return [fb.checked(name, left, right, instr)]
    if _is_float(instr.args[0]):
        return [getattr(fb.builder, f"f{name}")(left, right)]
    flags = ["nsw"] if is_signed(instr.args[0]) else []
    return [getattr(fb.builder, name)(left, right, flags=flags)]


def _overflows(name: str, fb: LlvmFunctionBuilder, instr: Instr) -> Leaves:
    left, right = _operands(fb, instr)
    return [fb.with_overflow(name, left, right, is_signed(instr.args[0]))[1]]


def _negate(fb: LlvmFunctionBuilder, instr: Instr) -> Leaves:
    [number] = _operands(fb, instr)
    if instr.can_panic:
        return [fb.checked("sub", number.type(0), number, instr)]
    return [fb.builder.fneg(number) if _is_float(instr.args[0]) else fb.builder.neg(number)]


def _mix(fb: LlvmFunctionBuilder, instr: Instr) -> Leaves:
    """The two halves of a 128-bit product, folded together."""
    builder, keys, wide = fb.builder, fb.program.runtime_variable("toy_hash_keys"), ir.IntType(128)
    mask, factor = (fb.read(fb.offset(keys, offset), I64, 8, "hash keys") for offset in (0, 8))
    masked = builder.xor(builder.xor(*fb.all_leaves(instr.args)), mask)
    product = builder.mul(builder.zext(masked, wide), builder.zext(factor, wide))
    return [builder.trunc(builder.xor(product, builder.lshr(product, wide(64))), I64)]


def _likely(fb: LlvmFunctionBuilder, instr: Instr) -> Leaves:
    return [fb.call_intrinsic("llvm.expect.i1", I1, *_operands(fb, instr), I1(True))]


def _may_be_minus_one(value: Value) -> bool:
    return not isinstance(value, Const) or value.value == -1


def _divide(fb: LlvmFunctionBuilder, instr: Instr) -> Leaves:
    builder = fb.builder
    left, right = _operands(fb, instr)
    type = instr.args[0].type
    if not isinstance(type, IntType):
        return [builder.fdiv(left, right)]
    if instr.can_panic and _may_be_minus_one(instr.args[1]):
        is_least = builder.icmp_signed("==", left, left.type(type.least))
        by_minus_one = builder.icmp_signed("==", right, right.type(-1))
        fb.panic_if(builder.and_(is_least, by_minus_one), instr, "toy_panic_overflow")
    return [builder.sdiv(left, right) if type.signed else builder.udiv(left, right)]


def _remainder(fb: LlvmFunctionBuilder, instr: Instr) -> Leaves:
    builder = fb.builder
    left, right = _operands(fb, instr)
    if _is_float(instr.args[0]):
        return [builder.frem(left, right)]
    if not is_signed(instr.args[0]):
        return [builder.urem(left, right)]
    if _may_be_minus_one(instr.args[1]):
        # The least integer % -1 traps on x86. Anything % 1 is the 0 that TOY asks for.
        right = builder.select(
            builder.icmp_signed("==", right, right.type(-1)), right.type(1), right
        )
    return [builder.srem(left, right)]


def _plain(name: str, fb: LlvmFunctionBuilder, instr: Instr) -> Leaves:
    return [getattr(fb.builder, name)(*_operands(fb, instr))]


def _shift(fb: LlvmFunctionBuilder, instr: Instr) -> Leaves:
    number, count = _operands(fb, instr)
    name = "shl" if instr.op is op.SHL else "ashr" if is_signed(instr.args[0]) else "lshr"
    return [getattr(fb.builder, name)(number, fb.resized(count, number.type))]


def _count_bits(name: str, fb: LlvmFunctionBuilder, instr: Instr) -> Leaves:
    [number] = _operands(fb, instr)
    zero_is_poison = [] if name == "ctpop" else [I1(False)]
    count = fb.call_intrinsic(
        f"llvm.{name}.{_suffix(number)}", number.type, number, *zero_is_poison
    )
    return [fb.resized(count, I64)]


def _exact_math(name: str, fb: LlvmFunctionBuilder, instr: Instr) -> Leaves:
    [number] = _operands(fb, instr)
    return [fb.call_intrinsic(f"llvm.{name}.{_suffix(number)}", number.type, number)]


def _c_math(fb: LlvmFunctionBuilder, instr: Instr) -> Leaves:
    numbers = _operands(fb, instr)
    callee = fb.program.c_function(instr.op.name, ir.FunctionType(DOUBLE, [DOUBLE] * len(numbers)))
    call = fb.builder.call(callee, numbers)
    # Without `nobuiltin`, LLVM would fold it with the host's library, so -O would matter.
    add_attributes(call.attributes, ["nobuiltin", "readnone", "willreturn"])
    return [call]


# ---- Comparisons and conversions


def _compare(relation: str, fb: LlvmFunctionBuilder, instr: Instr) -> Leaves:
    builder, first = fb.builder, instr.args[0]
    left, right = _operands(fb, instr)
    if first.type == STRING:
        return [strings.compare(fb, relation, left, right)]
    if _is_float(first):
        compare = builder.fcmp_unordered if relation == "!=" else builder.fcmp_ordered
    else:
        compare = builder.icmp_signed if is_signed(first) else builder.icmp_unsigned
    return [compare(relation, left, right)]


def _bit_cast(fb: LlvmFunctionBuilder, instr: Instr) -> Leaves:
    builder, target = fb.builder, instr.op.rule(instr)
    [number] = _operands(fb, instr)
    cast = builder.bitcast(number, register_type(fb.layouts.of(target).leaves[0]))
    if not isinstance(target, IntType):
        return [cast]
    is_nan = builder.fcmp_unordered("uno", number, number)
    return [builder.select(is_nan, cast.type(QUIET_NAN[target.bits]), cast)]


def _convert(fb: LlvmFunctionBuilder, instr: Instr) -> Leaves:
    builder, [source], target = fb.builder, instr.args, instr.subject
    assert isinstance(target, Type)
    number, wanted = fb.scalar(source), register_type(fb.layouts.of(target).leaves[0])
    if target == PTR:
        return [builder.inttoptr(fb.widened(source), POINTER)]
    if isinstance(target, IntType):
        if not _is_float(source):
            return [fb.resized(number, wanted, is_signed(source))]
        convert = builder.fptosi if target.signed else builder.fptoui
    elif _is_float(source):
        convert = builder.fpext if wanted == DOUBLE else builder.fptrunc
    else:
        convert = builder.sitofp if is_signed(source) else builder.uitofp
    return [convert(number, wanted)]


# ---- Checks


def _check_divisor(fb: LlvmFunctionBuilder, instr: Instr) -> Leaves:
    [divisor] = _operands(fb, instr)
    is_zero = fb.builder.icmp_unsigned("==", divisor, divisor.type(0))
    fb.panic_with_text_if(is_zero, instr, "division by zero")
    return ()


def _check_below(panic: str, fb: LlvmFunctionBuilder, instr: Instr) -> Leaves:
    """Seen as unsigned, a negative number is above any limit."""
    number, limit = map(fb.widened, instr.args)
    outside = fb.builder.icmp_unsigned(">=", number, limit)
    fb.panic_if(outside, instr, panic, number, I64(int(is_signed(instr.args[0]))), limit)
    return ()


def _check_slice(fb: LlvmFunctionBuilder, instr: Instr) -> Leaves:
    builder = fb.builder
    start, end, length = _operands(fb, instr)
    wrong = builder.or_(
        builder.icmp_unsigned(">", start, end), builder.icmp_unsigned(">", end, length)
    )
    fb.panic_if(wrong, instr, "toy_panic_slice", start, end, length)
    return ()


def _check_fits(fb: LlvmFunctionBuilder, instr: Instr) -> Leaves:
    builder, target = fb.builder, instr.subject
    assert isinstance(target, IntType)
    number = builder.fpext(fb.scalar(instr.args[0]), DOUBLE)
    # One below the least `int` is no float, and would round to the least itself.
    too_low = min(float(target.least - 1), math.nextafter(target.least, -math.inf))
    outside = builder.or_(
        builder.fcmp_unordered("<=", number, DOUBLE(too_low)),
        builder.fcmp_unordered(">=", number, DOUBLE(float(target.greatest + 1))),
    )
    fb.panic_with_text_if(outside, instr, f"float does not fit in {target}")
    return ()


EMITTERS: dict[Opcode, Emitter] = {
    op.ADD: partial(_arithmetic, "add"),
    op.SUB: partial(_arithmetic, "sub"),
    op.MUL: partial(_arithmetic, "mul"),
    op.DIV: _divide,
    op.ADD_UNCHECKED: partial(_arithmetic, "add"),
    op.SUB_UNCHECKED: partial(_arithmetic, "sub"),
    op.MUL_UNCHECKED: partial(_arithmetic, "mul"),
    op.DIV_UNCHECKED: _divide,
    **{wrapping: partial(_plain, each.name) for each, wrapping in op.WRAPPING.items()},
    **{test: partial(_overflows, each.name) for each, test in op.OVERFLOW_TESTS.items()},
    op.NEG: _negate,
    op.REM: _remainder,
    op.AND: partial(_plain, "and_"),
    op.OR: partial(_plain, "or_"),
    op.XOR: partial(_plain, "xor"),
    op.NOT: partial(_plain, "not_"),
    op.LIKELY: _likely,
    op.MIX: _mix,
    op.SHL: _shift,
    op.SHR: _shift,
    op.COUNT_ONES: partial(_count_bits, "ctpop"),
    op.LEADING_ZEROS: partial(_count_bits, "ctlz"),
    op.TRAILING_ZEROS: partial(_count_bits, "cttz"),
    op.ABS: partial(_exact_math, "fabs"),
    op.SQRT: partial(_exact_math, "sqrt"),
    op.FLOOR: partial(_exact_math, "floor"),
    op.CEIL: partial(_exact_math, "ceil"),
    op.ROUND: partial(_exact_math, "round"),
    **dict.fromkeys(op.C_MATH, _c_math),
    op.EQ: partial(_compare, "=="),
    op.NE: partial(_compare, "!="),
    op.LT: partial(_compare, "<"),
    op.LE: partial(_compare, "<="),
    op.GT: partial(_compare, ">"),
    op.GE: partial(_compare, ">="),
    op.CONVERT: _convert,
    op.BIT_CAST: _bit_cast,
    op.TO_INTEGER: _convert,
    op.CHECK_DIVISOR: _check_divisor,
    op.CHECK_INDEX: partial(_check_below, "toy_panic_index"),
    op.CHECK_SHIFT: partial(_check_below, "toy_panic_shift"),
    op.CHECK_SLICE: _check_slice,
    op.CHECK_FITS: _check_fits,
}
