"""Local value numbering. In SSA form, the first variable to hold a value serves as its number."""

from toyc import Registry
from toyc.ir import opcodes as op
from toyc.ir.module import Function, Instr
from toyc.ir.passes.context import Context, Pass, each_function
from toyc.ir.passes.editing import rewrite
from toyc.ir.values import Value

COMMUTATIVE = (op.ADD, op.MUL, op.AND, op.OR, op.XOR, op.EQ, op.NE)


def is_reusable(instr: Instr) -> bool:
    opcode = instr.op
    return not (opcode is op.PHI or opcode.ends_block or opcode.interacts or opcode.fresh)


def number_values(function: Function, context: Context) -> None:
    for block in function.blocks:
        number: dict[Value, Value] = {}
        earlier: dict[tuple, Instr] = {}
        kept = []
        for instr in block.instrs:
            args = [number.get(arg, arg) for arg in instr.args]
            if instr.op.writes:
                earlier = {key: each for key, each in earlier.items() if not each.op.reads}
            elif is_reusable(instr):
                operands = frozenset(args) if instr.op in COMMUTATIVE else tuple(args)
                key = (instr.op, instr.subject, instr.path, operands, instr.dest is None)
                if (first := earlier.setdefault(key, instr)) is not instr:
                    if instr.dest is None:
                        continue
                    rewrite(instr, op.COPY, first.dest)
            if instr.op is op.COPY:
                number[instr.dest] = number.get(instr.args[0], instr.args[0])
            kept.append(instr)
        block.instrs = kept


def register(registry: Registry) -> None:
    registry.add_pass(Pass("lvn", "reuse values within a block", each_function(number_values)))
