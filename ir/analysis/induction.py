"""Induction variables, or counters: those that a loop changes only by amounts fixed before it.

None of the additions wraps, since each is either checked or known to fit.
"""

from __future__ import annotations

from typing import Final, NamedTuple

from toyc.ir import opcodes as op
from toyc.ir.analysis.cfg import phis
from toyc.ir.analysis.loops import Loop
from toyc.ir.module import Block, Instr
from toyc.ir.opcodes import Opcode
from toyc.ir.types import IntType
from toyc.ir.values import Const, Value, Var

NEGATED: Final = {
    op.LT: op.GE,
    op.LE: op.GT,
    op.GT: op.LE,
    op.GE: op.LT,
    op.EQ: op.NE,
    op.NE: op.EQ,
}
"""The comparison of integers that holds whenever another does not."""

_MIRRORED: Final = {op.LT: op.GT, op.LE: op.GE, op.GT: op.LT, op.GE: op.LE}

_MOST_UPDATES: Final = 32


class InductionVariable(NamedTuple):
    variable: Var
    start: Value
    steps: list[int | Var]
    """What each of its updates adds."""
    is_regular: bool
    """Whether it has one update, which every turn runs."""


class Condition(NamedTuple):
    value: Value
    relation: Opcode
    limit: Value


class ExitTest(NamedTuple):
    """Each turn goes past `block` only if `counter + offset` stands in `relation` to `limit`."""

    block: Block
    counter: InductionVariable
    offset: int
    relation: Opcode
    limit: Value


def find_induction_variables(loop: Loop) -> dict[Value, InductionVariable]:
    counters: dict[Value, InductionVariable] = {}
    merges = phis(loop.header)
    carried = {phi.dest for phi in merges}
    for phi in merges:
        if phi.dest and isinstance(phi.dest.type, IntType):
            counter = _as_induction_variable(phi, loop, carried)
            if counter:
                counters[phi.dest] = counter
    return counters


def _as_induction_variable(
    phi: Instr, loop: Loop, carried: set[Var | None]
) -> InductionVariable | None:
    """Follow each value that comes round the loop back to the phi itself."""
    assert phi.dest
    starts: list[Value] = []
    pending: list[Value] = []
    for value, source in zip(phi.args, phi.blocks, strict=True):
        (pending if source in loop.members else starts).append(value)
    is_regular = phi.dest not in pending
    steps: list[int | Var] = []
    seen: set[Value] = {phi.dest}
    while pending:
        if (value := pending.pop()) in seen:
            continue
        seen.add(value)
        if value in carried or value not in loop.definitions or len(seen) > _MOST_UPDATES:
            return None
        if (instr := loop.definitions[value]).op is op.PHI:
            pending += instr.args
            is_regular = False
        elif update := as_addition(instr, loop):
            pending.append(update[0])
            steps.append(update[1])
        else:
            return None
    if len(set(starts)) > 1 or not steps:
        return None
    return InductionVariable(phi.dest, starts[0], steps, is_regular and len(steps) == 1)


def as_addition(instr: Instr, loop: Loop) -> tuple[Value, int | Var] | None:
    """The operand to which an instruction adds a fixed amount without wrapping, and the amount."""
    adds = instr.op in (op.ADD, op.ADD_UNCHECKED)
    if not (adds or instr.op in (op.SUB, op.SUB_UNCHECKED)):
        return None
    if not (instr.op.guarded or instr.can_panic):
        return None
    moved, amount = instr.args
    if adds and amount in loop.definitions:
        moved, amount = amount, moved
    if isinstance(amount, Const):
        if not isinstance(amount.value, int):
            return None
        return moved, amount.value if adds else -amount.value
    return (moved, amount) if adds and amount not in loop.definitions else None


def readings(comparison: Instr, holds: bool) -> list[Condition]:
    """What the outcome of a comparison of integers says of each operand."""
    relation = comparison.op if holds else NEGATED[comparison.op]
    left, right = comparison.args
    mirrored = _MIRRORED.get(relation, relation)
    return [Condition(left, relation, right), Condition(right, mirrored, left)]


def find_exit_tests(loop: Loop, counters: dict[Value, InductionVariable]) -> list[ExitTest]:
    """The tests of counters that every whole turn passes, in order."""
    tests = []
    for block in loop.spine:
        stays = [target in loop.members for target in block.successors]
        if all(stays):
            continue
        comparison = loop.definitions.get(block.terminator.args[0])
        if comparison is None or comparison.op not in NEGATED:
            continue
        for tested, how, limit in readings(comparison, holds=stays[0]):
            offset: int | Var = 0
            if tested in loop.definitions:
                tested, offset = as_addition(loop.definitions[tested], loop) or (tested, 0)
            if tested in counters and isinstance(offset, int):
                tests.append(ExitTest(block, counters[tested], offset, how, limit))
    return tests
