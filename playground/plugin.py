# Change this pass, and watch its diff beside it.
from toyc.ir import opcodes as op
from toyc.ir.passes.context import Pass, each_function
from toyc.ir.passes.editing import rewrite
from toyc.ir.values import integer


def double_by_adding(function, context):
    for instr in function.instructions():
        if instr.op is op.MUL and instr.args[1] == integer(2):
            x = instr.args[0]
            rewrite(instr, op.ADD, x, x)
            context.remark(instr, "doubled by adding")


def register(registry):
    entry = each_function(double_by_adding)
    double = Pass("double", "turn x * 2 into x + x", entry)
    registry.add_pass(double, after="ssa")
