"""Dead-code elimination: an instruction goes if no effect depends on it.

    t0 = lt a, b                check add a, b
    t1 = add a, b        =>     call @f
    t2 = call @f

Everything is dead until an effect is found to need it, so a cycle of phis that only feed each
other goes too. An instruction with an effect stays, but loses a result that nothing reads: that
shrinks checked arithmetic to its check. Branches and calls stay, as they may never end.
"""

from __future__ import annotations

from typing import Final

from toyc.ir import opcodes as op
from toyc.ir.module import Function, Instr
from toyc.ir.passes.context import Context
from toyc.ir.values import Const, Value

_MAY_MATTER: Final = frozenset(
    row
    for row in op.BY_NAME.values()
    if row.writes or row.interacts or row.ends_block or row.panics or row.overflows
) | {op.FILL, op.RESERVE}

_MODEST_LENGTH: Final = 1 << 20


def eliminate_dead_code(function: Function, context: Context) -> None:
    unneeded: dict[Value | None, Instr] = {}  # by result
    effects: list[Instr] = []
    for block in function.blocks:
        for instr in block.instrs:
            if instr.op in _MAY_MATTER and (instr.has_effect or _may_exhaust_memory(instr)):
                effects.append(instr)
            elif instr.dest:
                unneeded[instr.dest] = instr

    needed = effects.copy()
    read: set[Value] = set()
    for instr in needed:  # which grows meanwhile
        for value in instr.args:
            if not isinstance(value, Const):
                read.add(value)
                if value in unneeded:
                    needed.append(unneeded.pop(value))

    for instr in effects:
        if instr.dest not in read:
            instr.dest = None
    kept = set(needed)
    for block in function.blocks:
        block.instrs = [instr for instr in block.instrs if instr in kept]


def _may_exhaust_memory(instr: Instr) -> bool:
    """An array of an absurd length is refused at every level, even if nothing looks at it."""
    if instr.op is not op.FILL and instr.op is not op.RESERVE:
        return False
    count = instr.args[0]
    return not (
        isinstance(count, Const) and isinstance(count.value, int) and count.value <= _MODEST_LENGTH
    )
