"""A function's control-flow graph. `Block.successors` gives its edges in the other direction."""

from __future__ import annotations

from toyc.ir import opcodes as op
from toyc.ir.module import Block, Function, Instr
from toyc.ir.values import Value


def predecessors(function: Function) -> dict[Block, list[Block]]:
    """For every block, reachable or not, the blocks that jump to it, in the function's order."""
    found: dict[Block, list[Block]] = {block: [] for block in function.blocks}
    for block in function.blocks:
        for successor in block.successors:
            found[successor].append(block)
    return found


def reverse_postorder(function: Function) -> list[Block]:
    """The reachable blocks, each before its successors except where a loop closes.

    A branch's first target comes before its second, so the order tends to be the source's.
    """
    entry = function.blocks[0]
    order = []
    seen = {entry}
    path = [(entry, reversed(entry.successors))]
    while path:
        for successor in path[-1][1]:
            if successor not in seen:
                seen.add(successor)
                path.append((successor, reversed(successor.successors)))
                break
        else:
            order.append(path.pop()[0])
    order.reverse()
    return order


def condition_on_entry(block: Block, sources: list[Block]) -> tuple[Value, bool] | None:
    """If one branch is the only way into a block: what it tests, and how that came out."""
    if len(sources) != 1 or (branch := sources[0].terminator).op is not op.BRANCH:
        return None
    return branch.args[0], branch.blocks[0] is block


def phis(block: Block) -> list[Instr]:
    """The phis that open a block."""
    count = 0
    while block.instrs[count].op is op.PHI:
        count += 1
    return block.instrs[:count]


def size_of(function: Function) -> int:
    """Counts instructions, but not terminators, most of which take no code."""
    return sum(len(block.instrs) - 1 for block in function.blocks)
