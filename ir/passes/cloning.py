"""Copies one function's body into another, with variables and blocks of its own."""

from __future__ import annotations

from collections.abc import Sequence

from toyc.ir.module import Block, Function, Instr
from toyc.ir.passes.editing import Renaming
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
            )
            for instr in block.instrs
        ]
    return list(blocks.values())
