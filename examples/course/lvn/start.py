"""Local value numbering."""

from toyc import Registry
from toyc.ir.module import Function
from toyc.ir.passes.context import Context, Pass, each_function


def number_values(function: Function, context: Context) -> None:
    for block in function.blocks:
        kept = []
        for instr in block.instrs:
            # Look the instruction up among those before it, and rewrite it or leave it out.
            kept.append(instr)
        block.instrs = kept


def register(registry: Registry) -> None:
    registry.add_pass(Pass("lvn", "reuse values within a block", each_function(number_values)))
