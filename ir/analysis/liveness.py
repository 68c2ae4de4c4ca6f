"""Which variables may still be read, before they are next assigned, where each block starts."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from toyc.ir import opcodes as op
from toyc.ir.analysis.cfg import phis, predecessors
from toyc.ir.module import Block, Function
from toyc.ir.values import Var


def live_in(function: Function, wanted: Callable[[Var], object]) -> dict[Block, set[Var]]:
    """Only for the variables that `wanted` picks, in time that grows with the answer's size.

    A phi reads each operand at the end of the block that it comes from, and its result is not
    live where its own block starts. The function need not be in SSA form.
    """
    live: dict[Block, set[Var]] = {block: set() for block in function.blocks}
    assigned = {block: {instr.dest for instr in block.instrs} for block in function.blocks}
    pending: list[tuple[Var, list[Block]]] = []
    sources = predecessors(function)

    for block in function.blocks:
        assigned_so_far: set[Var | None] = set()
        for instr in block.instrs:
            if instr.op is op.PHI:
                for value, source in zip(instr.args, instr.blocks, strict=True):
                    if isinstance(value, Var) and wanted(value):
                        pending.append((value, [source]))
            else:
                for value in instr.args:
                    if isinstance(value, Var) and value not in assigned_so_far and wanted(value):
                        live[block].add(value)
            assigned_so_far.add(instr.dest)
        pending += ((variable, sources[block]) for variable in live[block])

    while pending:
        variable, blocks = pending.pop()
        for block in blocks:
            if variable not in live[block] and variable not in assigned[block]:
                live[block].add(variable)
                pending.append((variable, sources[block]))
    return live


def live_out(
    at_start: dict[Block, set[Var]], wanted: Callable[[Var], object]
) -> Iterator[tuple[Block, set[Var]]]:
    """Each block with a new set of what is live at its end, given what `live_in` found."""
    for_phis: dict[Block, list[Var]] = {block: [] for block in at_start}
    for block in at_start:
        for phi in phis(block):
            for value, source in zip(phi.args, phi.blocks, strict=True):
                if isinstance(value, Var) and wanted(value):
                    for_phis[source].append(value)
    for block, read in for_phis.items():
        yield block, set(read).union(*(at_start[each] for each in block.successors))
