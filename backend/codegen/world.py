"""Printing, ending the program, and the opcodes that are one call of the runtime."""

from __future__ import annotations

from toyc.backend.codegen import abi
from toyc.backend.codegen.frame import Emitter, Frame
from toyc.backend.codegen.llvm import I1, I64, Leaves
from toyc.backend.codegen.strings import printable
from toyc.ir import opcodes as op
from toyc.ir.module import Instr
from toyc.ir.opcodes import Opcode
from toyc.ir.values import string


def _put(frame: Frame, instr: Instr, between: int, last: int) -> Leaves:
    values = instr.args or [string("")]
    for number, value in enumerate(values, 1):
        kind, argument = printable(frame, value)
        then = last if number == len(values) else between
        frame.call_runtime(f"toy_put_{kind}", argument, I64(then))
    return ()


def _write(frame: Frame, instr: Instr) -> Leaves:
    return _put(frame, instr, 0, 0)


def _print(frame: Frame, instr: Instr) -> Leaves:
    return _put(frame, instr, ord(" "), ord("\n"))


def _eprint(frame: Frame, instr: Instr) -> Leaves:
    frame.call_runtime("toy_switch_stream", I64(abi.STDERR))
    _print(frame, instr)
    frame.call_runtime("toy_switch_stream", I64(abi.STDOUT))
    return ()


def _plain_call(frame: Frame, instr: Instr) -> Leaves:
    result = frame.call_runtime(f"toy_{instr.op.name}", *frame.all_leaves(instr.args))
    return [result] if frame.layouts.of(instr.op.rule(instr)).leaves else ()


def _has_env(frame: Frame, instr: Instr) -> Leaves:
    return [frame.builder.trunc(*_plain_call(frame, instr), I1)]


def _unreachable(frame: Frame, instr: Instr) -> Leaves:
    frame.builder.unreachable()
    return ()


def _exit(frame: Frame, instr: Instr) -> Leaves:
    _plain_call(frame, instr)
    return _unreachable(frame, instr)


def _panic(frame: Frame, instr: Instr) -> Leaves:
    frame.call_runtime("toy_panic", frame.site(instr.position), frame.scalar(instr.args[0]))
    return _unreachable(frame, instr)


_PLAIN_CALLS = (
    *(op.SUBSTRING, op.FIND, op.HASH, op.FROM_BYTES, op.APPEND_BYTES),
    *(op.TEXT_FIXED, op.TEXT_EXPONENT, op.PARSE_FLOAT),
    *(op.FLUSH, op.READ_LINE, op.READ_ALL, op.READ_FILE, op.WRITE_FILE, op.FILE_ERROR),
    *(op.ARGUMENT_COUNT, op.ARGUMENT, op.ENV, op.NOW, op.SLEEP),
)

EMITTERS: dict[Opcode, Emitter] = {
    **dict.fromkeys(_PLAIN_CALLS, _plain_call),
    op.HAS_ENV: _has_env,
    op.WRITE: _write,
    op.PRINT: _print,
    op.EPRINT: _eprint,
    op.EXIT: _exit,
    op.PANIC: _panic,
    op.UNREACHABLE: _unreachable,
}
