"""Takes the overflow checks out of a branch's short arms, so that LLVM can do without the branch.

A test that depends on the data is often mispredicted, and C's compilers make it a conditional move.
An arm that may panic prevents that. If it only adds to a variable or negates it, that goes below:

    branch big, then, done                  branch big, then, done
then:                                   then:
    more = add sum, x               =>      jump done
    jump done                           done:
done:                                       amount = phi then: x, entry: 0
    sum_1 = phi then: more, entry: sum      sum_1 = add sum, amount

Other checks go above the branch, where they run only if an operand is large. There each operand is
multiplied by whether its arm is taken, and so the arm that is not taken cannot panic. The arms have
no other effects, so nothing can tell that a check has moved.
"""

from __future__ import annotations

from typing import Final

from toyc.ir import opcodes as op
from toyc.ir.analysis.cfg import phis, predecessors
from toyc.ir.analysis.frequency import Frequency
from toyc.ir.analysis.intervals import CHECKED, Interval, exact_result, fits
from toyc.ir.module import Block, Function, Instr, Module
from toyc.ir.opcodes import Opcode
from toyc.ir.passes.context import Context
from toyc.ir.passes.editing import jump, replace_block, rewrite
from toyc.ir.types import INT
from toyc.ir.values import Const, Value, Var, integer

_ZERO: Final = integer(0)
_LONGEST_ARM: Final = 3
_CHEAP: Final = frozenset((op.ADD, op.SUB, op.MUL, op.NEG, op.AND, op.OR, op.XOR))
_CHEAP_BY_A_CONSTANT: Final = frozenset((op.DIV, op.SHR))
_BITS: Final = (61, 56, 30)
"""An operand is small if it is within two to one of these, the first that is enough."""


def flatten_branches(module: Module, context: Context) -> None:
    frequency = Frequency(module)
    for function in context.visit(module.functions):
        if not (repeated := frequency.repeated_blocks(function)):
            continue
        sources, blocks = predecessors(function), []
        for block in function.blocks:
            blocks.append(block)
            arms = _checked_arms(block, sources) if block in repeated else []
            operands = (value for arm in arms for instr in arm.instrs for value in instr.args)
            if arms and context.undefined(function).isdisjoint(operands):
                for instr in (instr for arm in arms for instr in arm.instrs if instr.op is op.NEG):
                    rewrite(instr, op.SUB, _ZERO, *instr.args)
                position = block.terminator.position
                added = [] if _sink_addition(function, arms) else _lift(function, block, arms)
                if added is not None:
                    context.remark(position, "no check is left in the arms of this test")
                    blocks += added
        function.blocks = blocks


def _checked_arms(block: Block, sources: dict[Block, list[Block]]) -> list[Block]:
    """Those that may panic, if the branch has only short arms, which meet again at once."""
    branch = block.terminator
    if branch.op is not op.BRANCH or branch.is_fallback:
        return []
    arms = [arm for arm in branch.blocks if len(sources[arm]) == 1 and _is_short(arm)]
    if len({each.successors[0] if each in arms else each for each in branch.blocks}) > 1:
        return []
    return [arm for arm in arms if any(instr.can_panic for instr in arm.instrs)]


def _is_short(arm: Block) -> bool:
    *instrs, last = arm.instrs
    return last.op is op.JUMP and len(instrs) <= _LONGEST_ARM and all(map(_is_cheap, instrs))


def _is_cheap(instr: Instr) -> bool:
    opcode = CHECKED.get(instr.op, instr.op)
    if opcode in _CHEAP_BY_A_CONSTANT:
        right = instr.args[1].value if isinstance(instr.args[1], Const) else None
        is_cheap = isinstance(right, int) and 0 < right < INT.bits and not instr.can_panic
    else:
        is_cheap = opcode in _CHEAP
    return is_cheap and instr.args[0].type == INT and instr.dest is not None


# ---- Below the branch


def _sink_addition(function: Function, arms: list[Block]) -> bool:
    arm, (addition, last) = arms[0], arms[0].instrs[-2:]
    if [instr for each in arms for instr in each.instrs if instr.can_panic] != [addition]:
        return False
    join, (left, right) = last.blocks[0], addition.args
    negates = addition.op is op.SUB and left == _ZERO
    merges = [phi for phi in phis(join) if addition.dest in phi.args]
    if addition.op not in (op.ADD, op.SUB) or len(merges) != 1:
        return False
    [phi] = merges
    others = [
        value for value, source in zip(phi.args, phi.blocks, strict=True) if source is not arm
    ]
    if set(others) != {right if negates else left}:
        return False
    arm.instrs.remove(addition)
    addition.dest, phi.dest = phi.dest, function.new_var(INT, "amount")
    added = [addition]
    if negates:  # `-x` is `(x ^ -1) - -1`, and with zeros that is `x`.
        left = function.new_var(INT)
        added.insert(0, Instr(op.XOR, left, [right, phi.dest], addition.position))
        right = integer(-1)
    addition.args = [left, phi.dest]
    phi.args = [right if source is arm else _ZERO for source in phi.blocks]
    start = len(phis(join))
    join.instrs[start:start] = added
    return True


# ---- Above the branch


def _lift(function: Function, block: Block, arms: list[Block]) -> list[Block] | None:
    """Gives the new blocks, unless even small operands might overflow."""
    instrs = [instr for arm in arms for instr in arm.instrs[:-1]]
    results = {instr.dest for instr in instrs}
    used = dict.fromkeys(value for instr in instrs for value in instr.args)
    operands = [value for value in used if isinstance(value, Var) and value not in results]
    bits = next((bits for bits in _BITS if _all_fit(instrs, (-1 << bits, 1 << bits))), None)
    if bits is None or not operands:
        return None

    branch = block.instrs.pop()
    large, small = function.new_block("large"), function.new_block("small")

    def emit(into: Block, opcode: Opcode, *args: Value, like: Instr = branch) -> Value:
        instr = Instr(opcode, None, [*args], like.position, INT if opcode is op.CONVERT else None)
        instr.dest = function.new_var(opcode.rule(instr))
        into.instrs.append(instr)
        return instr.dest

    spread, *others = (emit(block, op.ADD_WRAPPING, each, integer(1 << bits)) for each in operands)
    for other in others:
        spread = emit(block, op.OR, spread, other)
    is_small = emit(block, op.EQ, emit(block, op.SHR, spread, integer(bits + 1)), integer(0))
    hinted = emit(block, op.LIKELY, is_small)
    block.instrs.append(Instr(op.BRANCH, None, [hinted], branch.position, blocks=[small, large]))

    for arm in arms:
        taken = branch.args[0] if arm is branch.blocks[0] else emit(large, op.NOT, branch.args[0])
        factor = emit(large, op.CONVERT, taken)
        masked: dict[Value | None, Value] = {
            each: emit(large, op.MUL_WRAPPING, each, factor) for each in operands
        }
        for instr in arm.instrs[:-1]:
            args = (masked.get(each, each) for each in instr.args)
            masked[instr.dest] = emit(large, instr.op, *args, like=instr)
            instr.op = op.UNCHECKED.get(instr.op, instr.op)
    large.instrs.append(jump(small, branch.position))
    small.instrs.append(branch)
    for target in branch.blocks:
        for phi in phis(target):
            replace_block(phi, block, small)
    return [large, small]


def _all_fit(instrs: list[Instr], operands: Interval) -> bool:
    known: dict[Value | None, Interval] = {}

    def interval(value: Value) -> Interval:
        if isinstance(value, Const) and isinstance(value.value, int):
            return value.value, value.value
        return known.get(value, operands)

    for instr in instrs:
        exact = exact_result(instr.op, *map(interval, instr.args))
        if exact is None or not fits(exact, INT):
            return False
        known[instr.dest] = exact
    return True
