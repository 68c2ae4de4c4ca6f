"""Copies of code: of one function's body in another, and of a loop beside itself."""

from __future__ import annotations

from collections.abc import Sequence

from toyc.ir.analysis.cfg import phis
from toyc.ir.analysis.loops import Loop
from toyc.ir.module import Block, Function, Instr
from toyc.ir.passes.editing import Renaming, add_edge_like, duplicate, jump, replace_block
from toyc.ir.transform.guards import Guard
from toyc.ir.values import Value, Var


def clone_body(model: Function, owner: Function, arguments: Sequence[Value]) -> list[Block]:
    """`arguments` stand in for the parameters. The caller gives the blocks their places."""
    values: Renaming = dict(zip(model.params, arguments, strict=True))
    blocks = {block: owner.new_block(block.stem) for block in model.blocks}
    results: dict[Var | None, Var] = {
        instr.dest: owner.new_var_like(instr.dest) for instr in model.instructions() if instr.dest
    }
    for block, clone in blocks.items():
        clone.instrs = [
            Instr(
                instr.op,
                results.get(instr.dest),
                [
                    (results.get(arg) or values[arg]) if isinstance(arg, Var) else arg
                    for arg in instr.args
                ],
                instr.position,
                instr.subject,
                instr.path,
                [blocks[target] for target in instr.blocks],
                instr.is_fallback,
            )
            for instr in block.instrs
        ]
    return list(blocks.values())


def copy_loop(function: Function, loop: Loop, prefix: str = "") -> dict[Block, Block]:
    """A twin for each block, with the same ways out of the loop and as yet no way in.

    The twins assign the loop's own variables, so SSA form has to be restored.
    """
    twins = {block: function.new_block(prefix + block.stem) for block in loop.blocks}
    for block, twin in twins.items():
        twin.instrs = [*map(duplicate, block.instrs)]
        for instr in twin.instrs:
            instr.blocks = [twins.get(each, each) for each in instr.blocks]
        for target in block.successors:
            if target not in loop.members:
                add_edge_like(target, block, twin)
    return twins


def copy_behind_guard(
    function: Function, loop: Loop, guard: Guard, prefix: str
) -> tuple[list[Block], dict[Block, Block], Block]:
    """Enter a copy of the loop if the guard passes, and leave the loop itself as the fallback.

    Gives the guard's blocks, the twins, and the block that leads to the fallback.
    """
    (preheader,) = loop.entries
    twins = copy_loop(function, loop, prefix)
    slow = function.new_block("slow")
    slow.instrs.append(jump(loop.header, preheader.terminator.position))
    tests = guard.blocks(passed=twins[loop.header], failed=slow)
    for phi in phis(twins[loop.header]):
        replace_block(phi, preheader, tests[-1])
    make_fallback(loop, tests[0], slow)
    return tests, twins, slow


def make_fallback(loop: Loop, fast: Block, slow: Block) -> None:
    """The preheader now leads to `fast`, and the loop is entered from `slow` alone."""
    (preheader,) = loop.entries
    replace_block(preheader.terminator, loop.header, fast)
    for phi in phis(loop.header):
        replace_block(phi, preheader, slow)
    for instr in loop.instructions():
        instr.is_fallback = True
