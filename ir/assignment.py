"""Finds the reads of a variable that some path reaches without assigning it.

A variable with one definition is assigned wherever that definition dominates. Only the others
need data-flow analysis, in which each is one bit of an integer.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from toyc.ir import opcodes as op
from toyc.ir.analysis.dominators import Dominators
from toyc.ir.module import Block, Function, Instr
from toyc.ir.values import Var


class _Read(NamedTuple):
    """A read of the value that a variable has on entry to a block, or on leaving it."""

    variable: Var
    instr: Instr
    block: Block
    on_leaving: bool


def unassigned_uses(function: Function) -> Iterator[tuple[Var, Instr]]:
    """Where nothing runs, it is enough that the variable is assigned somewhere."""
    homes, reads = _survey(function)
    if not reads:
        return
    dominators = Dominators(function)
    doubtful = []
    for read in reads:
        if read.variable not in homes:
            yield read.variable, read.instr
        elif dominators.is_reachable(read.block):
            first = homes[read.variable][0]
            comes_before = read.on_leaving or first is not read.block
            if not (
                comes_before
                and dominators.is_reachable(first)
                and dominators.dominates(first, read.block)
            ):
                doubtful.append(read)
    if doubtful:
        yield from _unassigned_by_flow(doubtful, homes, dominators)


def _survey(function: Function) -> tuple[dict[Var, list[Block]], list[_Read]]:
    """The blocks that assign each variable, and the reads that their own block does not settle."""
    params = set(function.params)
    homes: defaultdict[Var, list[Block]] = defaultdict(list)
    reads = []
    for block in function.blocks:
        assigned = set()
        for instr in block.instrs:
            if instr.op is op.PHI:
                for value, source in zip(instr.args, instr.blocks, strict=True):
                    if isinstance(value, Var) and value not in params:
                        reads.append(_Read(value, instr, source, on_leaving=True))
            else:
                for value in instr.args:
                    if isinstance(value, Var) and value not in assigned and value not in params:
                        reads.append(_Read(value, instr, block, on_leaving=False))
            if instr.dest and instr.dest not in assigned:
                assigned.add(instr.dest)
                homes[instr.dest].append(block)
    return homes, reads


def _unassigned_by_flow(
    reads: list[_Read], homes: dict[Var, list[Block]], dominators: Dominators
) -> Iterator[tuple[Var, Instr]]:
    variables = dict.fromkeys(read.variable for read in reads)
    bit_of = {variable: bit for bit, variable in enumerate(variables)}
    assigns: defaultdict[Block, int] = defaultdict(int)
    for variable, bit in bit_of.items():
        for block in homes[variable]:
            assigns[block] |= 1 << bit

    everything = (1 << len(bit_of)) - 1
    entry, *others = dominators.reverse_postorder
    on_entry = dict.fromkeys(dominators.predecessors, everything) | {entry: 0}
    changed = True
    while changed:
        changed = False
        for block in others:
            surely = everything
            for source in dominators.predecessors[block]:
                surely &= on_entry[source] | assigns[source]
            changed |= surely != on_entry[block]
            on_entry[block] = surely

    for variable, instr, block, on_leaving in reads:
        surely = on_entry[block] | (assigns[block] if on_leaving else 0)
        if not surely >> bit_of[variable] & 1:
            yield variable, instr
