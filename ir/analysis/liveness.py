"""Which variables may still be read, before they are next assigned, where each block starts."""

from __future__ import annotations

from collections.abc import Callable

from toyc.ir import opcodes as op
from toyc.ir.analysis.cfg import predecessors
from toyc.ir.module import Block, Function
from toyc.ir.values import Var


def live_in(function: Function, wanted: Callable[[Var], bool]) -> dict[Block, set[Var]]:
    """Only for the variables that `wanted` picks, in time that grows with the answer's size.

    A phi reads each operand at the end of the block that it comes from, and its result is not
    live where its own block starts. The function need not be in SSA form.
    """
    live: dict[Block, set[Var]] = {block: set() for block in function.blocks}
    assigned = {block: {instr.dest for instr in block.instrs} for block in function.blocks}
    live_out: list[tuple[Var, list[Block]]] = []
    sources = predecessors(function)

    for block in function.blocks:
        assigned_so_far: set[Var | None] = set()
        for instr in block.instrs:
            if instr.op is op.PHI:
                for value, source in zip(instr.args, instr.blocks, strict=True):
                    if isinstance(value, Var) and wanted(value):
                        live_out.append((value, [source]))
            else:
                for value in instr.args:
                    if isinstance(value, Var) and value not in assigned_so_far and wanted(value):
                        live[block].add(value)
            assigned_so_far.add(instr.dest)
        live_out += ((variable, sources[block]) for variable in live[block])

    while live_out:
        variable, blocks = live_out.pop()
        for block in blocks:
            if variable not in live[block] and variable not in assigned[block]:
                live[block].add(variable)
                live_out.append((variable, sources[block]))
    return live
