"""Strings: what is inline, and what is more than a plain call of the runtime."""

from __future__ import annotations

from toyc.backend.codegen import abi
from toyc.backend.codegen.frame import Emitter, Frame, is_signed
from toyc.backend.codegen.llvm import I1, I8, I32, I64, POINTER, Leaves, LlvmValue
from toyc.ir import opcodes as op
from toyc.ir.module import Instr
from toyc.ir.opcodes import Opcode
from toyc.ir.types import BOOL, FloatType
from toyc.ir.values import Value


def size_of(frame: Frame, string: LlvmValue) -> LlvmValue:
    return frame.read_length(frame.offset(string, abi.STRING_SIZE), "size of string")


def bytes_of(frame: Frame, string: LlvmValue) -> LlvmValue:
    return frame.read_pointer(frame.offset(string, abi.STRING_BYTES), "bytes of string")


def compare(frame: Frame, relation: str, left: LlvmValue, right: LlvmValue) -> LlvmValue:
    builder = frame.builder
    if relation not in ("==", "!="):
        return builder.icmp_signed(relation, frame.call_runtime("toy_compare", left, right), I64(0))

    # Inline, so that against a literal it becomes a test of the size and of a word or two.
    size_type = frame.program.size_type
    memcmp = frame.program.c_function("memcmp", I32, [POINTER, POINTER, size_type])
    size, sizes_differ = size_of(frame, left), (I1(relation == "!="), builder.block)
    with frame.when(builder.icmp_unsigned("==", size, size_of(frame, right)), "same_size"):
        arguments = [bytes_of(frame, left), bytes_of(frame, right), frame.resized(size, size_type)]
        order = builder.call(memcmp, arguments)
        by_bytes = builder.icmp_signed(relation, order, I32(0)), builder.block
    return frame.merge(sizes_differ, by_bytes)


def printable(frame: Frame, value: Value) -> tuple[str, LlvmValue]:
    """How the names of the runtime's functions for such a scalar end, and what to pass them."""
    scalar = frame.scalar(value)
    if value.type == BOOL:
        words = map(frame.statics.string, (b"true", b"false"))
        return "string", frame.builder.select(scalar, *words)
    if scalar.type == POINTER:
        return "string", scalar
    if isinstance(value.type, FloatType):
        return value.type.name, scalar
    return "signed" if is_signed(value) else "unsigned", frame.widened(value)


def _size(frame: Frame, instr: Instr) -> Leaves:
    return [size_of(frame, frame.scalar(instr.args[0]))]


def _byte(frame: Frame, instr: Instr) -> Leaves:
    string, index = frame.all_leaves(instr.args)
    address = frame.builder.gep(bytes_of(frame, string), [index], inbounds=True, source_etype=I8)
    return [frame.read(address, I8, 1, "string")]


def _concat(frame: Frame, instr: Instr) -> Leaves:
    """The parts are passed on top of the root stack, which also keeps them alive."""
    parts = frame.spill()
    for number, part in enumerate(frame.all_leaves(instr.args)):
        frame.write_pointer(frame.offset(parts, number * frame.layouts.pointer_size), part, "roots")
    concat = frame.program.runtime_function("toy_concat")
    return [frame.builder.call(concat, [parts, I64(len(instr.args))])]


def _text(frame: Frame, instr: Instr) -> Leaves:
    kind, argument = printable(frame, instr.args[0])
    return [argument if kind == "string" else frame.call_runtime(f"toy_text_{kind}", argument)]


EMITTERS: dict[Opcode, Emitter] = {
    op.SIZE: _size,
    op.BYTE: _byte,
    op.CONCAT: _concat,
    op.TEXT: _text,
}
