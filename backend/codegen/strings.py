"""Strings: what is inline, and what is more than a plain call of the runtime."""

from __future__ import annotations

from llvmlite import ir

from toyc.backend.codegen import abi
from toyc.backend.codegen.function_builder import Emitter, LlvmFunctionBuilder, is_signed
from toyc.backend.codegen.llvm import I1, I8, I32, I64, POINTER, Leaves, LlvmValue
from toyc.ir import opcodes as op
from toyc.ir.module import Instr
from toyc.ir.opcodes import Opcode
from toyc.ir.types import BOOL, FloatType
from toyc.ir.values import Value


def size_of(fb: LlvmFunctionBuilder, string: LlvmValue) -> LlvmValue:
    return fb.read_length(fb.offset(string, abi.STRING_SIZE), "size of string")


def bytes_of(fb: LlvmFunctionBuilder, string: LlvmValue) -> LlvmValue:
    return fb.read_pointer(fb.offset(string, abi.STRING_BYTES), "bytes of string")


def compare(fb: LlvmFunctionBuilder, relation: str, left: LlvmValue, right: LlvmValue) -> LlvmValue:
    if relation in ("==", "!="):
        return _equality(fb, relation, bytes_of(fb, left), size_of(fb, left), right)
    return fb.builder.icmp_signed(relation, fb.call_runtime("toy_compare", left, right), I64(0))


def _equality(
    fb: LlvmFunctionBuilder, relation: str, start: LlvmValue, size: LlvmValue, right: LlvmValue
) -> LlvmValue:
    """Inline, so that where a size is known it becomes a test of that and of a word or two."""
    builder, size_type = fb.builder, fb.program.size_type
    memcmp = fb.program.c_function("memcmp", ir.FunctionType(I32, [POINTER, POINTER, size_type]))
    sizes_differ = I1(relation == "!="), builder.block
    with fb.when(builder.icmp_unsigned("==", size, size_of(fb, right)), "same_size"):
        arguments = [start, bytes_of(fb, right), fb.resized(size, size_type)]
        order = builder.call(memcmp, arguments)
        by_bytes = builder.icmp_signed(relation, order, I32(0)), builder.block
    return fb.merge(sizes_differ, by_bytes)


def printable(fb: LlvmFunctionBuilder, value: Value) -> tuple[str, LlvmValue]:
    """How the names of the runtime's functions for such a scalar end, and what to pass them."""
    scalar = fb.scalar(value)
    if value.type == BOOL:
        words = map(fb.statics.string, (b"true", b"false"))
        return "string", fb.builder.select(scalar, *words)
    if scalar.type == POINTER:
        return "string", scalar
    if isinstance(value.type, FloatType):
        return value.type.name, scalar
    return "signed" if is_signed(value) else "unsigned", fb.widened(value)


def _size(fb: LlvmFunctionBuilder, instr: Instr) -> Leaves:
    return [size_of(fb, fb.scalar(instr.args[0]))]


def _address(fb: LlvmFunctionBuilder, string: LlvmValue, index: LlvmValue) -> LlvmValue:
    return fb.builder.gep(bytes_of(fb, string), [fb.index(index)], inbounds=True, source_etype=I8)


def _byte(fb: LlvmFunctionBuilder, instr: Instr) -> Leaves:
    return [fb.read(_address(fb, *fb.all_leaves(instr.args)), I8, 1, "string")]


def _slice(fb: LlvmFunctionBuilder, instr: Instr) -> tuple[LlvmValue, LlvmValue]:
    """The address and size of what the first three operands pick."""
    string, start, end = fb.all_leaves(instr.args[:3])
    return _address(fb, string, start), fb.builder.sub(end, start, flags=["nsw"])


def _word(fb: LlvmFunctionBuilder, instr: Instr) -> Leaves:
    builder, (address, size) = fb.builder, _slice(fb, instr)
    whole, short, after = map(fb.new_block, ("whole_word", "short_word", "next"))
    builder.cbranch(builder.icmp_signed(">=", size, I64(8)), whole, short)
    fb.enter(whole)
    loaded = fb.read(address, I64, 1, "string")
    if fb.program.target.conventions.is_big_endian:
        loaded = fb.call_intrinsic("llvm.bswap.i64", I64, loaded)
    builder.branch(after)
    fb.enter(short)
    gathered = fb.call_runtime("toy_short_word", address, size)
    builder.branch(after)
    fb.enter(after)
    return [fb.merge((loaded, whole), (gathered, short))]


def _eq_slice(fb: LlvmFunctionBuilder, instr: Instr) -> Leaves:
    return [_equality(fb, "==", *_slice(fb, instr), fb.scalar(instr.args[3]))]


def _mix_slice(fb: LlvmFunctionBuilder, instr: Instr) -> Leaves:
    return [fb.call_runtime("toy_mix_bytes", *_slice(fb, instr), fb.scalar(instr.args[3]))]


def _concat(fb: LlvmFunctionBuilder, instr: Instr) -> Leaves:
    """The parts are passed on top of the root stack, which also keeps them alive."""
    parts = fb.spill()
    for number, part in enumerate(fb.all_leaves(instr.args)):
        fb.write_pointer(fb.offset(parts, number * fb.layouts.pointer_size), part, "roots")
    concat = fb.program.runtime_function("toy_concat")
    return [fb.builder.call(concat, [parts, I64(len(instr.args))])]


def _text(fb: LlvmFunctionBuilder, instr: Instr) -> Leaves:
    kind, argument = printable(fb, instr.args[0])
    return [argument if kind == "string" else fb.call_runtime(f"toy_text_{kind}", argument)]


EMITTERS: dict[Opcode, Emitter] = {
    op.SIZE: _size,
    op.BYTE: _byte,
    op.WORD: _word,
    op.EQ_SLICE: _eq_slice,
    op.MIX_SLICE: _mix_slice,
    op.CONCAT: _concat,
    op.TEXT: _text,
}
