"""Sinking: a string that only one arm of a branch needs is made in that arm.

    t0 = text n                             branch ok, passed, failed
    message = concat "got ", t0         failed:
    branch ok, passed, failed       =>      t0 = text n
failed:                                     message = concat "got ", t0
    panic message                           panic message

Strings have no identity, and these instructions read nothing that can change. They only move down,
and so stay below the checks that guard them.
"""

from __future__ import annotations

from collections import defaultdict
from typing import Final

from toyc.ir import opcodes as op
from toyc.ir.analysis.cfg import phis
from toyc.ir.analysis.placement import Placement, uses_of
from toyc.ir.module import Block, Function, Instr
from toyc.ir.passes.context import Context
from toyc.ir.types import STRING

_MAKERS: Final = frozenset((op.TEXT, op.TEXT_FIXED, op.TEXT_EXPONENT, op.CONCAT, op.SUBSTRING))


def sink_strings(function: Function, context: Context) -> None:
    if len(function.blocks) == 1 or _MAKERS.isdisjoint(i.op for i in function.instructions()):
        return
    uses, placement = uses_of(function, STRING), Placement(function)
    moved: dict[Instr, Block] = {}
    # Backwards, so that what a string is made of can follow it down.
    for block in reversed(placement.dominators.reverse_postorder):
        for instr in reversed(block.instrs):
            if instr.op in _MAKERS and instr.dest and uses[instr.dest]:
                users = (moved.get(use.instr, use.block) for use in uses[instr.dest])
                if (target := placement.latest(block, users)) is not block:
                    moved[instr] = target
                    context.remark(instr, "this string is made only where it is needed")

    arrivals: defaultdict[Block, list[Instr]] = defaultdict(list)
    for instr in reversed(moved):
        arrivals[moved[instr]].append(instr)
    for block in function.blocks if moved else ():
        block.instrs = [instr for instr in block.instrs if instr not in moved]
        start = len(phis(block))
        block.instrs[start:start] = arrivals[block]
