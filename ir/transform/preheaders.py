"""Gives each loop a preheader: one block that leads to it and nowhere else."""

from __future__ import annotations

from toyc.ir import opcodes as op
from toyc.ir.analysis.dominators import Dominators
from toyc.ir.analysis.loops import Loop, find_loops, may_loop
from toyc.ir.module import Function
from toyc.ir.passes.editing import gather_edges, insert_blocks


def loops_with_preheaders(function: Function) -> list[Loop]:
    """A function's loops, inner ones first. The only one of a loop's `entries` is its preheader."""
    if not may_loop(function):
        return []
    loops = find_loops(Dominators(function))
    added = {
        loop.header: [gather_edges(function, loop.entries, loop.header, "before")]
        for loop in loops
        if len(loop.entries) > 1 or loop.entries[0].terminator.op is not op.JUMP
    }
    if not added:
        return loops
    insert_blocks(function, added)
    return find_loops(Dominators(function))
