"""Which variables may still be read, before they are next assigned."""

from __future__ import annotations

from collections.abc import Callable

from toyc.ir import opcodes as op
from toyc.ir.analysis.dataflow import Solution, solve
from toyc.ir.module import Block, Function
from toyc.ir.values import Var

Live = frozenset[Var]


def liveness(
    function: Function, wanted: Callable[[Var], object] = lambda _: True
) -> Solution[Live]:
    """Where each block starts and ends, of the variables that `wanted` picks.

    A phi reads each operand at the end of the block that it comes from, and its result is not
    live where its own block starts. The function need not be in SSA form.
    """
    read: dict[Block, set[Var]] = {block: set() for block in function.blocks}
    assigned: dict[Block, set[Var]] = {block: set() for block in function.blocks}
    for_phis: dict[Block, list[Var]] = {block: [] for block in function.blocks}
    for block in function.blocks:
        for instr in block.instrs:
            if instr.op is op.PHI:
                for value, source in zip(instr.args, instr.blocks, strict=True):
                    if isinstance(value, Var) and wanted(value):
                        for_phis[source].append(value)
            else:
                for value in instr.args:
                    if isinstance(value, Var) and value not in assigned[block] and wanted(value):
                        read[block].add(value)
            if instr.dest:
                assigned[block].add(instr.dest)
    for block, values in for_phis.items():
        read[block].update(value for value in values if value not in assigned[block])

    def transfer(block: Block, live: Live) -> Live:
        # Most blocks change nothing, and then share one set.
        live = live if live.isdisjoint(assigned[block]) else live - assigned[block]
        return live if live >= read[block] else live | read[block]

    at_start, at_end = solve(function, transfer, backward=True)
    for block, values in for_phis.items():
        if values:
            at_end[block] = at_end[block].union(values)
    return Solution(at_start, at_end)
