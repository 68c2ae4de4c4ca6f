"""Remarks: what the passes did at each place, and which run-time checks remain."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Final, NamedTuple

from toyc.ir import opcodes as op
from toyc.ir.module import Instr, Module
from toyc.ir.position import Position


class Remark(NamedTuple):
    """Something that a pass did, or could not do, at a place in the user's code."""

    position: Position
    pass_name: str
    message: str

    def __str__(self) -> str:
        return f"{self.position}: remark: {self.message} [{self.pass_name}]"


CHECK_NAMES: Final = {
    op.CHECK_INDEX: "bounds check",
    op.CHECK_SLICE: "slice check",
    op.CHECK_DIVISOR: "zero-divisor check",
    op.CHECK_SHIFT: "shift-count check",
    op.CHECK_FITS: "float-range check",
    op.CHECK_C: "C-range check",
    op.CHECK_INIT: "initialisation check",
    **{row: "overflow check" for row in op.BY_NAME.values() if row.overflows},
}


def is_check(instr: Instr) -> bool:
    return instr.op in CHECK_NAMES and instr.can_panic


def explain(module: Module, remarks: Iterable[Remark]) -> list[Remark]:
    """The remarks, and one for each check left in the optimised module, in the source's order.

    The checks in the slow copy of a versioned loop do not count as left.
    """
    distinct = dict.fromkeys(remarks)
    for function in module.functions:
        for instr in function.instructions():
            if is_check(instr) and not (instr.is_fallback or instr.position.in_library):
                message = f"the {CHECK_NAMES[instr.op]} remains"
                distinct[Remark(instr.position.plain, "checks", message)] = None
    return sorted(distinct, key=lambda remark: remark.position)
