"""Gives each loop a preheader: one block that leads to it and nowhere else."""

from __future__ import annotations

from toyc.ir import opcodes as op
from toyc.ir.analysis.cfg import phis
from toyc.ir.analysis.dominators import Dominators
from toyc.ir.analysis.loops import Loop, find_loops, may_loop
from toyc.ir.module import Block, Function, Instr
from toyc.ir.passes.editing import insert_blocks, jump, replace_block


def loops_with_preheaders(function: Function) -> list[Loop]:
    """A function's loops, inner ones first. The only one of a loop's `entries` is its preheader."""
    if not may_loop(function):
        return []
    loops = find_loops(Dominators(function))
    added = {
        loop.header: [_add_preheader(function, loop)]
        for loop in loops
        if len(loop.entries) > 1 or loop.entries[0].terminator.op is not op.JUMP
    }
    if not added:
        return loops
    insert_blocks(function, added)
    return find_loops(Dominators(function))


def _add_preheader(function: Function, loop: Loop) -> Block:
    preheader = function.new_block("before")
    for phi in phis(loop.header):
        operands = dict(zip(phi.blocks, phi.args, strict=True))
        starts = [operands.pop(entry) for entry in loop.entries]
        operands[preheader] = starts[0]
        if phi.dest and len(set(starts)) > 1:
            operands[preheader] = start = function.new_var_like(phi.dest)
            preheader.instrs.append(Instr(op.PHI, start, starts, phi.position, blocks=loop.entries))
        phi.blocks, phi.args = list(operands), list(operands.values())
    preheader.instrs.append(jump(loop.header, loop.entries[0].terminator.position))
    for entry in loop.entries:
        replace_block(entry.terminator, loop.header, preheader)
    return preheader
