"""Running an instruction on a guess: a test goes before it wherever it could panic or misbehave."""

from __future__ import annotations

from collections.abc import Sequence

from toyc.ir import opcodes as op
from toyc.ir.analysis.intervals import CHECKED
from toyc.ir.module import Instr
from toyc.ir.transform.guards import Guard, Unprovable
from toyc.ir.types import INT, FloatType, IntType
from toyc.ir.values import FALSE, NOTHING, Value, integer, zero


def speculate(guard: Guard, instr: Instr, args: Sequence[Value]) -> Value:
    """What an instruction gives for other operands, none of them `undef`, if the guard passes.

    Unchecked arithmetic wraps. That is harmless if the result is used only where the program would
    have run the instruction.
    """
    opcode, type = CHECKED.get(instr.op, instr.op), args[0].type if args else None
    if opcode is op.CHECK_INDEX:
        _require_below(guard, *args)
        return NOTHING
    if opcode is op.LOAD:
        _require_below(guard, args[1], guard.emit(op.LENGTH, args[0]))
    elif opcode in (op.ADD, op.SUB, op.MUL, op.DIV) and isinstance(type, FloatType):
        pass
    elif opcode in op.WRAPPING:
        if instr.can_panic:
            guard.require(op.EQ, guard.emit(op.OVERFLOW_TESTS[opcode], *args), FALSE)
        opcode = op.WRAPPING[opcode]
    elif opcode in (op.DIV, op.REM) and isinstance(type, IntType):
        guard.require(op.GT, args[1], zero(type))
        opcode = op.UNCHECKED.get(opcode, opcode)
    elif opcode in (op.SHL, op.SHR) and isinstance(type, IntType):
        _require_below(guard, args[1], integer(type.bits))
    elif instr.has_effect or opcode.guarded or opcode.allocates or opcode is op.PHI:
        raise Unprovable
    return guard.emit(opcode, *args, subject=instr.subject, path=instr.path)


def _require_below(guard: Guard, index: Value, limit: Value) -> None:
    if index.type != INT:
        index = guard.emit(op.CONVERT, index, subject=INT)
    guard.require(op.GE, index, integer(0))
    guard.require(op.LT, index, limit)
