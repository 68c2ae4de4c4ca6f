"""Remarks: what the passes did at each place, and which run-time checks remain."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Final

from toyc.ir import opcodes as op
from toyc.ir.module import Function, Instr, Module
from toyc.ir.position import Position


@dataclass(frozen=True, slots=True)
class Remark:
    """Something that a pass did, or could not do, at a place in the user's code.

    Those that read alike are equal, though they be of two copies of the code.
    """

    position: Position
    pass_name: str
    message: str
    function: Function | None = field(default=None, compare=False)
    """The one that the pass was working on."""
    instr: Instr | None = field(default=None, compare=False)
    is_missed: bool = field(default=False, compare=False)
    """Whether it says why the pass had to keep `instr`, which is a check."""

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


def remaining_checks(module: Module) -> Iterator[Remark]:
    """The checks in the slow copy of a versioned loop do not count."""
    for function in module.functions:
        for instr in function.instructions():
            if is_check(instr) and not (instr.is_fallback or instr.position.in_library):
                message = f"the {CHECK_NAMES[instr.op]} remains"
                yield Remark(instr.position.plain, "checks", message, function, instr)


def with_reasons(module: Module, remarks: Iterable[Remark]) -> Iterator[Remark]:
    """Each check that remains, followed by what the passes said when they kept it."""
    reasons: dict[object, dict[Remark, None]] = {}
    for remark in remarks:
        if remark.is_missed:
            reasons.setdefault(_origin(remark), {})[remark] = None
    for check in remaining_checks(module):
        yield check
        for reason in reasons.get(_origin(check), ()):
            yield replace(reason, function=check.function, instr=check.instr)


def explain(module: Module, remarks: Sequence[Remark]) -> list[Remark]:
    """What the passes did, and the checks left in the optimised module, in the source's order."""
    told = [*(each for each in remarks if not each.is_missed), *with_reasons(module, remarks)]
    return sorted(dict.fromkeys(told), key=lambda remark: remark.position)


def _origin(remark: Remark) -> object:
    """What tells a check from others, and stays when a pass copies its loop or outlines it."""
    assert remark.instr
    return remark.instr.position, CHECK_NAMES.get(remark.instr.op)
