"""Copy propagation: a variable that only repeats a value is replaced by that value.

    y = x                                    print x
    z = phi [entry: y], [loop: z]     =>
    print z

A phi counts as a copy if it has one operand apart from its own result. In SSA form the value is
assigned above the copy, and so above each of its uses.
"""

from __future__ import annotations

from toyc.ir import opcodes as op
from toyc.ir.module import Function, Instr
from toyc.ir.passes.context import Context
from toyc.ir.passes.editing import Renaming
from toyc.ir.values import Value, Var


def propagate_copies(function: Function, context: Context) -> None:
    sources: Renaming = {}
    merges: list[Instr] = []
    for block in function.blocks:
        for instr in block.instrs:
            if instr.op is op.COPY and instr.dest:
                sources[instr.dest] = instr.args[0]
            elif instr.op is op.PHI and instr.dest:
                merges.append(instr)
    _add_trivial_phis(merges, sources)
    if not sources:
        return
    for block in function.blocks:
        block.instrs = [instr for instr in block.instrs if instr.dest not in sources]
        for instr in block.instrs:
            for index, value in enumerate(instr.args):
                if isinstance(value, Var) and value in sources:
                    instr.args[index] = _origin(value, sources)


def _add_trivial_phis(merges: list[Instr], sources: Renaming) -> None:
    """A phi with two different operands is looked at again if either proves to be a copy."""
    waiting: dict[Value, list[Instr]] = {}
    pending = merges[::-1]
    while pending:
        phi = pending.pop()
        assert phi.dest
        if phi.dest in sources:
            continue
        distinct: list[Value] = []
        for operand in phi.args:
            value = _origin(operand, sources)
            if value is not phi.dest and value not in distinct:
                distinct.append(value)
                if len(distinct) == 2:
                    for each in distinct:
                        waiting.setdefault(each, []).append(phi)
                    break
        else:
            sources[phi.dest] = distinct[0]
            pending += waiting.pop(phi.dest, ())


def _origin(value: Value, sources: Renaming) -> Value:
    """The start of a chain of copies, which is shortened for the next time."""
    chain = []
    while value in sources:
        chain.append(value)
        value = sources[value]
    for link in chain:
        sources[link] = value
    return value
