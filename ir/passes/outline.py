"""Outlining: stretches of a very large function become functions of their own.

    func @start() {                     func @start() {
        a = ...                             t0 = call @start.part
        ... 500 more ...          =>        a = get t0.0
        print a                             call @start.part_1, a
        ... 500 more ...                }

LLVM's time grows as the square or the cube of a function's size, so this keeps it in step with the
program's. It is the reverse of `inline`. A stretch has one way in.

A call must cost little beside the work that it stands for. So a loop of ordinary size is never cut,
and a choice among many short paths, such as a large `match`, stays where it is.
"""

from __future__ import annotations

from typing import Final

from toyc.ir import opcodes as op
from toyc.ir.analysis.cfg import phis
from toyc.ir.analysis.regions import Region, find_regions, weight, weight_of
from toyc.ir.module import Block, Function, Instr, Module
from toyc.ir.passes.context import Context
from toyc.ir.passes.editing import jump
from toyc.ir.passes.simplify import simplify_control_flow
from toyc.ir.transform.extraction import extract_regions
from toyc.ir.transform.preheaders import loops_with_preheaders
from toyc.ir.types import UNIT

LARGEST_WHOLE: Final = 1500
"""The weight of the largest function or loop that is left in one piece."""

_PARTS_IN_THE_LARGEST: Final = 3


def outline_regions(module: Module, context: Context) -> None:
    size = LARGEST_WHOLE // _PARTS_IN_THE_LARGEST
    for function in context.visit(
        [f for f in module.functions if weight_of(f.blocks) > LARGEST_WHOLE]
    ):
        _return_in_one_place(function)
        loops_with_preheaders(function)
        _cut_blocks(function, size // 2)
        loops = [
            each
            for each in loops_with_preheaders(function)
            if weight_of(each.members) <= LARGEST_WHOLE
        ]
        regions = [each for each in find_regions(function, loops, size) if _pays(each, size)]
        parts = extract_regions(module, function, regions)
        for each in (function, *parts):
            simplify_control_flow(each, context)
        if parts:
            context.remark(function.position, "moved parts of this into functions of their own")


def _pays(region: Region, size: int) -> bool:
    return region.weight > size // 4 and 3 * max(region.path_weights.values()) >= region.weight


def _return_in_one_place(function: Function) -> None:
    """Then returning is like any other way out of a region."""
    returns = {b: b.terminator for b in function.blocks if b.terminator.op is op.RETURN}
    last, position = function.new_block("return"), function.position
    result = [] if function.result == UNIT else [function.new_var(function.result, "result")]
    for variable in result:
        values = [instr.args[0] for instr in returns.values()]
        last.instrs.append(Instr(op.PHI, variable, values, position, blocks=[*returns]))
    last.instrs.append(Instr(op.RETURN, None, [*result], position))
    for block, instr in returns.items():
        block.instrs[-1] = jump(last, instr.position)
    if returns:
        function.blocks.append(last)


def _cut_blocks(function: Function, heaviest: int) -> None:
    """Give a region places to start: after the entry, after phis, and within long blocks."""
    originals, function.blocks = function.blocks, []
    last_piece: dict[Block, Block] = {}
    for block in originals:
        merges = phis(block)
        rest, block.instrs = block.instrs[len(merges) :], merges
        function.blocks.append(block)
        room = 0 if merges or block is originals[0] else heaviest
        for instr in rest:
            if room <= 0:
                piece, room = function.new_block(block.stem), heaviest
                function.blocks[-1].instrs.append(jump(piece, instr.position))
                function.blocks.append(piece)
            function.blocks[-1].instrs.append(instr)
            room -= weight(instr)
        last_piece[block] = function.blocks[-1]
    for block in originals:
        for phi in phis(block):
            phi.blocks = [last_piece[source] for source in phi.blocks]
