"""Printing, ending the program, and the opcodes that are one call of the runtime."""

from __future__ import annotations

from toyc.backend.codegen import abi
from toyc.backend.codegen.function_builder import Emitter, LlvmFunctionBuilder
from toyc.backend.codegen.llvm import I1, I64, Leaves
from toyc.backend.codegen.strings import printable
from toyc.ir import opcodes as op
from toyc.ir.module import Instr
from toyc.ir.opcodes import Opcode
from toyc.ir.system import SystemFunction
from toyc.ir.types import BOOL, UNIT
from toyc.ir.values import string


def _put(fb: LlvmFunctionBuilder, instr: Instr, between: int, last: int) -> Leaves:
    values = instr.args or [string("")]
    for number, value in enumerate(values, 1):
        kind, argument = printable(fb, value)
        then = last if number == len(values) else between
        fb.call_runtime(f"toy_put_{kind}", argument, I64(then))
    return ()


def _write(fb: LlvmFunctionBuilder, instr: Instr) -> Leaves:
    return _put(fb, instr, 0, 0)


def _print(fb: LlvmFunctionBuilder, instr: Instr) -> Leaves:
    return _put(fb, instr, ord(" "), ord("\n"))


def _eprint(fb: LlvmFunctionBuilder, instr: Instr) -> Leaves:
    fb.call_runtime("toy_switch_stream", I64(abi.STDERR))
    _print(fb, instr)
    fb.call_runtime("toy_switch_stream", I64(abi.STDOUT))
    return ()


def _plain_call(fb: LlvmFunctionBuilder, instr: Instr) -> Leaves:
    result = fb.call_runtime(f"toy_{instr.op.name}", *fb.all_leaves(instr.args))
    return [result] if fb.layouts.of(instr.op.rule(instr)).leaves else ()


def _system(fb: LlvmFunctionBuilder, instr: Instr) -> Leaves:
    row = instr.subject
    assert isinstance(row, SystemFunction)
    passed = (fb.widened(each) if each.type == BOOL else fb.scalar(each) for each in instr.args)
    result = fb.call_runtime(abi.SYSTEM_PREFIX + row.name, *passed)
    if row.result == UNIT:
        return ()
    return [fb.builder.trunc(result, I1) if row.result == BOOL else result]


def _unreachable(fb: LlvmFunctionBuilder, instr: Instr) -> Leaves:
    fb.builder.unreachable()
    return ()


def _exit(fb: LlvmFunctionBuilder, instr: Instr) -> Leaves:
    _plain_call(fb, instr)
    return _unreachable(fb, instr)


def _panic(fb: LlvmFunctionBuilder, instr: Instr) -> Leaves:
    with fb.calling(instr):
        fb.call_runtime("toy_panic", fb.site(instr.position), fb.scalar(instr.args[0]))
    return _unreachable(fb, instr)


_PLAIN_CALLS = (
    *(op.SUBSTRING, op.FIND, op.HASH, op.FROM_BYTES, op.APPEND_BYTES),
    *(op.TEXT_FIXED, op.TEXT_EXPONENT, op.PARSE_FLOAT),
)

EMITTERS: dict[Opcode, Emitter] = {
    **dict.fromkeys(_PLAIN_CALLS, _plain_call),
    op.SYSTEM: _system,
    op.WRITE: _write,
    op.PRINT: _print,
    op.EPRINT: _eprint,
    op.EXIT: _exit,
    op.PANIC: _panic,
    op.UNREACHABLE: _unreachable,
}
