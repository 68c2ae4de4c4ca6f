"""Control-flow simplification: skip blocks that only jump, and join those that always run together.

    entry:                          entry:
        branch c, then, else            print 1
    then:                               return
        jump done
    else:                    =>
        jump done
    done:
        print 1
        return

Every path runs the same instructions as before, in the same order, with fewer jumps between them.
"""

from __future__ import annotations

from toyc.ir import opcodes as op
from toyc.ir.analysis.cfg import phis, reverse_postorder
from toyc.ir.module import Block, Function
from toyc.ir.passes.context import Context
from toyc.ir.passes.editing import replace_block, rewrite, settle_branch
from toyc.ir.values import Value

Edges = dict[Block, dict[Block, list[Value]]]
"""For each block, the blocks that jump to it, with the values that each gives to its phis."""


def simplify_control_flow(function: Function, context: Context) -> None:
    if len(function.blocks) == 1:
        return
    order = reverse_postorder(function)
    edges = _read_edges(function)
    for block in reversed(order):  # so that a run of empty blocks shortens from its end
        for target in block.successors.copy():
            if len(target.instrs) == 1 and target.terminator.op is op.JUMP:
                _skip(block, target, edges)
    for block in order:
        while block in edges and _absorb_successor(block, edges):
            pass
    function.blocks = [block for block in function.blocks if block in edges]
    _write_edges(function, edges)


def _read_edges(function: Function) -> Edges:
    edges: Edges = {block: {} for block in function.blocks}
    for block in function.blocks:
        for target in block.successors:
            edges[target][block] = []
    for block in function.blocks:
        for phi in phis(block):
            for value, source in zip(phi.args, phi.blocks, strict=True):
                edges[block][source].append(value)
    return edges


def _write_edges(function: Function, edges: Edges) -> None:
    for block in function.blocks:
        for index, phi in enumerate(phis(block)):
            phi.blocks = list(edges[block])
            phi.args = [values[index] for values in edges[block].values()]


def _skip(source: Block, empty: Block, edges: Edges) -> None:
    """Go straight to where an empty block leads, unless a phi there tells the two ways apart."""
    target = empty.successors[0]
    if target is empty or source not in edges.get(empty, ()):
        return
    values = edges[target][empty]
    if source not in edges[target]:
        replace_block(source.terminator, empty, target)
        edges[target][source] = values
    elif edges[target][source] == values:
        settle_branch(source.terminator, target)
    else:
        return
    del edges[empty][source]
    if not edges[empty]:
        del edges[empty], edges[target][empty]


def _absorb_successor(block: Block, edges: Edges) -> bool:
    """Append the next block to this one, if each has only the other."""
    if block.terminator.op is not op.JUMP or len(edges[successor := block.successors[0]]) > 1:
        return False
    for phi, value in zip(phis(successor), edges.pop(successor)[block], strict=True):
        rewrite(phi, op.COPY, value)
        phi.blocks = []
    block.instrs[-1:] = successor.instrs
    for target in block.successors:
        edges[target][block] = edges[target].pop(successor)
    return True
