"""Available expressions, and global common-subexpression elimination with them."""

import operator
from typing import NamedTuple

from toyc import Registry
from toyc.ir import opcodes as op
from toyc.ir.analysis.dataflow import Solution, solve
from toyc.ir.module import Block, Function, Instr
from toyc.ir.opcodes import Opcode
from toyc.ir.passes.context import Context, Pass, each_function
from toyc.ir.passes.editing import rewrite
from toyc.ir.text.printer import print_value
from toyc.ir.values import Value, Var
from toyc.ir.views.analysis import Analysis

ARITHMETIC = (op.ADD, op.SUB, op.MUL, op.DIV, op.REM)


class Held(NamedTuple):
    """`variable` has the value of `opcode args`."""

    variable: Var
    opcode: Opcode
    args: tuple[Value, ...]

    def __str__(self) -> str:
        return f"{self.variable} = {self.opcode} {', '.join(map(print_value, self.args))}"


Facts = frozenset[Held]


def made_by(instr: Instr) -> Facts:
    """The fact that an instruction makes true, if any. `x = add x, 1` makes none."""
    if instr.op in ARITHMETIC and instr.dest and instr.dest not in instr.args:
        return frozenset([Held(instr.dest, instr.op, tuple(instr.args))])
    return frozenset()


def step(instr: Instr, facts: Facts) -> Facts:
    ended = {each for each in facts if instr.dest is each.variable or instr.dest in each.args}
    return facts - ended | made_by(instr)


def available(function: Function) -> Solution[Facts]:
    def transfer(block: Block, facts: Facts) -> Facts:
        for instr in block.instrs:
            facts = step(instr, facts)
        return facts

    everything = frozenset().union(*map(made_by, function.instructions()))
    return solve(function, transfer, meet=operator.and_, initial=everything)


def eliminate(function: Function, context: Context) -> None:
    for block, facts in available(function).at_start.items():
        for instr in block.instrs:
            wanted = (instr.op, tuple(instr.args))
            holders = [each.variable for each in facts if (each.opcode, each.args) == wanted]
            facts = step(instr, facts)
            if holders and instr.dest:
                rewrite(instr, op.COPY, min(holders, key=str))


def show(function: Function, context: Context) -> dict[Block, set[str]]:
    return {block: {*map(str, facts)} for block, facts in available(function).at_start.items()}


def register(registry: Registry) -> None:
    registry.add_analysis(Analysis("available", "expressions that variables hold", show))
    summary = "reuse available expressions"
    registry.add_pass(Pass("cse", summary, each_function(eliminate), before_ssa=True))
