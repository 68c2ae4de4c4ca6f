"""Divides a large function into regions: groups of blocks with one way in, each of modest size."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from toyc.ir import opcodes as op
from toyc.ir.analysis.cfg import phis, predecessors, reverse_postorder
from toyc.ir.analysis.loops import Loop
from toyc.ir.module import Block, Function, Instr

_ALLOCATE_INLINE = {op.NEW, op.ARRAY, op.PUSH, op.CLOSURE}


def weight(instr: Instr) -> int:
    """Roughly how much machine code it takes."""
    if instr.op in _ALLOCATE_INLINE:
        return 8
    return 3 if instr.can_panic or instr.op.allocates else 1


def weight_of(blocks: Iterable[Block]) -> int:
    return sum(weight(instr) for block in blocks for instr in block.instrs)


class Region:
    """Only the first block is entered from outside, and it has no phis."""

    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self.weight = 0
        self.path_weights: dict[Block, int] = {}
        """For each block, the weight of the heaviest path that ends with it."""

    def add(self, blocks: Sequence[Block], sources: Iterable[Block]) -> None:
        """One block, or a whole loop."""
        added = weight_of(blocks)
        before = max((self.path_weights.get(source, 0) for source in sources), default=0)
        self.blocks += blocks
        self.weight += added
        self.path_weights |= dict.fromkeys(blocks, before + added)


def find_regions(function: Function, whole_loops: Iterable[Loop], size: int) -> list[Region]:
    """Regions that weigh about `size`, or less where the graph allows no more.

    None holds a `return`, or only part of one of the loops, which are given inner ones first.
    """
    outermost = {block: loop for loop in whole_loops for block in loop.members}
    sources = predecessors(function)
    regions = [Region()]
    for block in reverse_postorder(function)[1:]:
        loop = outermost.get(block)
        if (loop and loop.header is not block) or block.terminator.op is op.RETURN:
            continue
        entries, region = loop.entries if loop else sources[block], regions[-1]
        can_start = not (loop or phis(block))
        can_join = all(entry in region.path_weights for entry in entries)
        if can_start and (region.weight >= size or not can_join):
            regions.append(Region())
        elif not can_join:
            continue
        regions[-1].add(loop.blocks if loop else [block], entries)
    return regions
