"""How far down a function a computation can be put off, so that fewer paths run it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from toyc.ir import opcodes as op
from toyc.ir.analysis.dominators import Dominators
from toyc.ir.analysis.loops import find_loops, innermost_loops
from toyc.ir.module import Block, Function, Instr
from toyc.ir.types import Type
from toyc.ir.values import Value, Var


class Use(NamedTuple):
    instr: Instr
    block: Block
    """For a phi, the one that the value comes from."""


def uses_of(function: Function, type: Type) -> defaultdict[Value, list[Use]]:
    """Those of each variable of one type."""
    uses: defaultdict[Value, list[Use]] = defaultdict(list)
    for block in function.blocks:
        for instr in block.instrs:
            for number, value in enumerate(instr.args):
                if isinstance(value, Var) and value.type == type:
                    source = instr.blocks[number] if instr.op is op.PHI else block
                    uses[value].append(Use(instr, source))
    return uses


class Placement:
    def __init__(self, function: Function) -> None:
        self.dominators = Dominators(function)
        self._innermost = innermost_loops(find_loops(self.dominators))

    def repeats(self, block: Block, home: Block) -> bool:
        """Whether a block is in a loop that `home`, which dominates it, is not in."""
        return block in self._innermost and home not in self._innermost[block].members

    def latest(self, home: Block, users: Iterable[Block]) -> Block:
        """The last arm of a branch that leads to all the users and runs no more often than `home`.

        Without one, it is `home`.
        """
        dominators = self.dominators
        block, *others = users
        for other in others:
            while not dominators.dominates(block, other):
                block = dominators.parent[block]
        while block is not home and (not self._is_arm(block) or self.repeats(block, home)):
            block = dominators.parent[block]
        return block

    def _is_arm(self, block: Block) -> bool:
        sources = self.dominators.predecessors[block]
        return len(sources) == 1 and sources[0].terminator.op is op.BRANCH
