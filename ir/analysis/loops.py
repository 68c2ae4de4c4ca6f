"""Natural loops: a header, and the blocks from which it is reached again without leaving it."""

from __future__ import annotations

from functools import cached_property

from toyc.ir import opcodes as op
from toyc.ir.analysis.dominators import Dominators
from toyc.ir.analysis.graphs import reachable
from toyc.ir.module import Block, Function, Instr
from toyc.ir.values import Value


class Loop:
    def __init__(self, header: Block, latches: list[Block], dominators: Dominators) -> None:
        self.header = header
        self.latches = latches
        """The blocks that jump back to the header."""
        self.dominators = dominators
        sources = dominators.predecessors
        self.members = reachable(latches, lambda block: () if block is header else sources[block])
        self.entries = [block for block in sources[header] if block not in self.members]
        """The blocks outside that jump to the header."""

    @cached_property
    def blocks(self) -> list[Block]:
        """In reverse postorder, so the header is first. Those of inner loops are among them."""
        return sorted(self.members, key=self.dominators.rank.__getitem__)

    @cached_property
    def definitions(self) -> dict[Value, Instr]:
        return {instr.dest: instr for instr in self.instructions() if instr.dest}

    def instructions(self) -> list[Instr]:
        return [instr for block in self.blocks for instr in block.instrs]

    @property
    def exits(self) -> list[tuple[Block, Block]]:
        """The edges that leave it."""
        return [(a, b) for a in self.blocks for b in a.successors if b not in self.members]

    @property
    def size(self) -> int:
        """In instructions."""
        return sum(len(block.instrs) for block in self.members)

    @cached_property
    def spine(self) -> list[Block]:
        """The blocks that every whole turn runs, in the order in which it does."""
        block = self.latches[0]
        for latch in self.latches:
            while not self.dominators.dominates(block, latch):
                block = self.dominators.parent[block]
        spine = [block]
        while spine[-1] is not self.header:
            spine.append(self.dominators.parent[spine[-1]])
        return spine[::-1]

    @property
    def is_innermost(self) -> bool:
        """Whether a turn runs each block at most once."""
        rank = self.dominators.rank
        return all(
            target is self.header or rank[target] > rank[block]
            for block in self.blocks
            for target in block.successors
            if target in self.members
        )

    @property
    def only_computes(self) -> bool:
        """Whether it has no call, output or allocation. Few variants allocate, so they pass."""
        return not any(
            instr.op.interacts or (instr.op.allocates and instr.op is not op.VARIANT)
            for instr in self.instructions()
        )


def may_loop(function: Function) -> bool:
    """A quick test that needs no dominators: a loop needs a jump back up the page."""
    above: set[Block] = set()
    for block in function.blocks:
        above.add(block)
        if not above.isdisjoint(block.successors):
            return True
    return False


def find_loops(dominators: Dominators) -> list[Loop]:
    """Each loop comes before any that holds it. The function has no unreachable blocks."""
    loops = []
    for block in reversed(dominators.preorder):
        sources = dominators.predecessors[block]
        if latches := [source for source in sources if dominators.dominates(block, source)]:
            loops.append(Loop(block, latches, dominators))
    return loops


def innermost_loops(loops: list[Loop]) -> dict[Block, Loop]:
    """For each block in a loop, the innermost that holds it. They are in `find_loops`' order."""
    return {block: loop for loop in reversed(loops) for block in loop.members}
