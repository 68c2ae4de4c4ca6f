"""Loop-invariant code motion."""

from toyc import Registry
from toyc.ir import opcodes as op
from toyc.ir.analysis.effects import PLAIN_READS
from toyc.ir.module import Function, Instr
from toyc.ir.passes.context import Context, Pass, each_function
from toyc.ir.transform.preheaders import loops_with_preheaders


def is_safe(instr: Instr, written: int, context: Context) -> bool:
    if instr.op is op.PHI or instr.has_effect or instr.op.guarded or instr.op.allocates:
        return False
    if instr.op.reads:
        return instr.op in PLAIN_READS and not context.effects.read_by(instr) & written
    return True


def hoist(function: Function, context: Context) -> None:
    undefined = context.undefined(function)
    for loop in loops_with_preheaders(function):
        [preheader] = loop.entries
        written = context.effects.written_by_any(loop.instructions())
        varying = {instr.dest for instr in loop.instructions()} | undefined
        # In this order, an operand has had its turn before each of its uses.
        for block in loop.blocks:
            for instr in block.instrs.copy():
                if varying.isdisjoint(instr.args) and is_safe(instr, written, context):
                    block.instrs.remove(instr)
                    preheader.instrs.insert(-1, instr)
                    varying.discard(instr.dest)
                    context.remark(instr.position, "moved out of its loop")


def register(registry: Registry) -> None:
    registry.add_pass(Pass("licm", "move invariant code out of loops", each_function(hoist)))
