"""Evaluating an instruction at compile time."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from toyc.ir import opcodes as op
from toyc.ir.arithmetic import evaluator
from toyc.ir.module import Instr
from toyc.ir.panic import Panic
from toyc.ir.values import NOTHING, Const, Value

_LONGEST_STRING: Final = 1024
"""Longer strings are built at run time, since a few lines of doubling could fill the memory."""

_UNBOUNDED: Final = (op.TEXT_FIXED, op.TEXT_EXPONENT)
"""These may take as much memory as their precision asks for."""


def evaluate(instr: Instr, operands: Sequence[Value]) -> Const | None:
    """What an instruction gives for constant operands, unless it panics or must wait until run."""
    if instr.op is op.COPY:
        return operands[0] if isinstance(operands[0], Const) else None
    values = [each.value if isinstance(each, Const) else None for each in operands]
    if None in values or instr.op in _UNBOUNDED or (compute := evaluator(instr)) is None:
        return None
    try:
        result = compute(*values)
    except Panic:
        return None
    if isinstance(result, bytes) and len(result) > _LONGEST_STRING:
        return None
    return Const(instr.dest.type, result) if instr.dest else NOTHING
