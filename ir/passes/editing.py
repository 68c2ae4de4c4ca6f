"""Small changes to a function, which several passes make."""

from __future__ import annotations

from collections.abc import Container, Mapping

from toyc.ir import opcodes as op
from toyc.ir.analysis.cfg import phis, reverse_postorder
from toyc.ir.module import Block, Function, Instr, Subject
from toyc.ir.opcodes import Opcode
from toyc.ir.position import Position
from toyc.ir.types import Path
from toyc.ir.values import NOTHING, Value, Var

Renaming = dict[Value, Value]


def rewrite(
    instr: Instr, opcode: Opcode, *args: Value, subject: Subject = None, path: Path = ()
) -> None:
    """Compute the same result, at the same place, in another way."""
    instr.op, instr.args, instr.subject, instr.path = opcode, list(args), subject, path


def read_part(instr: Instr, whole: Value, path: Path) -> None:
    """Make an instruction give the part of a value that a path leads to, which may be all of it."""
    rewrite(instr, op.GET if path else op.COPY, whole, path=path)


def assignment(variable: Var, path: Path, value: Value, position: Position) -> Instr:
    """Assigns to a variable, or to a part of it. It leaves SSA form to be restored."""
    if path:
        return Instr(op.WITH, variable, [variable, value], position, path=path)
    return Instr(op.COPY, variable, [value], position)


def duplicate(instr: Instr) -> Instr:
    """An instruction that assigns the same variable, and so leaves SSA form to be restored."""
    args = instr.args.copy()
    return Instr(
        instr.op,
        instr.dest,
        args,
        instr.position,
        instr.subject,
        instr.path,
        instr.blocks,
        instr.is_fallback,
    )


def removal(instr: Instr) -> list[Instr]:
    """What stands in for a store or a check that is dropped: nothing, unless its `()` is named."""
    return [assignment(instr.dest, (), NOTHING, instr.position)] if instr.dest else []


def remove_instructions(function: Function, doomed: Container[Instr]) -> None:
    """Drop some stores or checks."""
    for block in function.blocks:
        block.instrs = [
            kept for each in block.instrs for kept in (removal(each) if each in doomed else [each])
        ]


def jump(target: Block, position: Position) -> Instr:
    return Instr(op.JUMP, None, [], position, blocks=[target])


def settle_branch(branch: Instr, target: Block) -> None:
    """Always go one way. `remove_unreachable_blocks` then mends the other way's phis."""
    rewrite(branch, op.JUMP)
    branch.blocks = [target]


def replace_block(instr: Instr, old: Block, new: Block) -> None:
    """Change where a terminator goes, or where a phi's operand comes from."""
    instr.blocks[instr.blocks.index(old)] = new


def operand_from(phi: Instr, source: Block) -> Value:
    return phi.args[phi.blocks.index(source)]


def add_edge_like(target: Block, model: Block, source: Block) -> None:
    """Let the phis of `target` take from `source` what they take from `model`."""
    for phi in phis(target):
        phi.args.append(operand_from(phi, model))
        phi.blocks.append(source)


def gather_edges(function: Function, sources: list[Block], target: Block, label: str) -> Block:
    """Lead some of a block's edges through a new one. The caller gives that its place."""
    between = function.new_block(label)
    for phi in phis(target):
        operands = dict(zip(phi.blocks, phi.args, strict=True))
        values = [operands.pop(source) for source in sources]
        operands[between] = values[0]
        if phi.dest and len(set(values)) > 1:
            operands[between] = merged = function.new_var_like(phi.dest)
            between.instrs.append(Instr(op.PHI, merged, values, phi.position, blocks=sources))
        phi.blocks, phi.args = list(operands), list(operands.values())
    between.instrs.append(jump(target, sources[0].terminator.position))
    for source in sources:
        replace_block(source.terminator, target, between)
    return between


def insert_blocks(function: Function, before: Mapping[Block, list[Block]]) -> None:
    """Give new blocks their places, each list in front of the block that is its key."""
    function.blocks = [each for old in function.blocks for each in (*before.get(old, ()), old)]


def remove_unreachable_blocks(function: Function) -> None:
    """Drop the blocks that nothing leads to, and the entries of phis for edges that are gone."""
    alive = set(reverse_postorder(function))
    function.blocks = [block for block in function.blocks if block in alive]
    for block in function.blocks:
        if merges := phis(block):
            sources = {
                each for each in merges[0].blocks if each in alive and block in each.successors
            }
            if len(sources) < len(merges[0].blocks):
                for phi in merges:
                    keep_entries(phi, sources)


def keep_entries(phi: Instr, sources: Container[Block]) -> None:
    """Drop a phi's operands that come from any other block."""
    phi.args = [arg for arg, source in zip(phi.args, phi.blocks, strict=True) if source in sources]
    phi.blocks = [source for source in phi.blocks if source in sources]
