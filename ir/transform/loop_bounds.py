"""Works out, in a guard before an innermost loop, how far the loop's integers can go.

A counter lies between its start and what its exit test allows. An index such as `i * n + j - 1`
rises or falls with each of its parts, so its extremes follow from theirs.
"""

from __future__ import annotations

from functools import cached_property
from typing import Final

from toyc.ir import opcodes as op
from toyc.ir.analysis.cfg import condition_on_entry
from toyc.ir.analysis.induction import (
    Condition,
    ExitTest,
    InductionVariable,
    find_exit_tests,
    find_induction_variables,
    readings,
)
from toyc.ir.analysis.intervals import BINARY, CHECKED, Interval, exact_result, fits, hull, whole
from toyc.ir.analysis.invariance import Invariance
from toyc.ir.analysis.loops import Loop
from toyc.ir.module import Block, Instr
from toyc.ir.opcodes import Opcode
from toyc.ir.transform.guards import Guard, Unprovable
from toyc.ir.types import BOOL, INT, IntType
from toyc.ir.values import Const, Value, Var, integer

UP: Final = 1
DOWN: Final = -1

_ZERO: Final = integer(0)
_STOPS: Final = {op.LT: UP, op.LE: UP, op.GT: DOWN, op.GE: DOWN}
"""The direction in which an exit test limits its counter."""


class Shape:
    """What is known of a loop before any guard is built."""

    def __init__(self, loop: Loop, invariance: Invariance) -> None:
        self.loop = loop
        self.invariance = invariance
        counters = find_induction_variables(loop)
        self.counters = {value: each for value, each in counters.items() if value.type == INT}
        self.tests = find_exit_tests(loop, self.counters)
        self.varying: set[Value] = set()
        """The results that a guard cannot compute, as a rule because they differ between turns."""
        for value, instr in loop.definitions.items():
            is_repeatable = (
                invariance.can_run_early(instr)
                or (instr.op is op.LOAD and invariance.reads_unchanged(instr))
                or _monotonic_opcode(instr)
            )
            if not is_repeatable or not self.varying.isdisjoint(instr.args):
                self.varying.add(value)

    @cached_property
    def conditions(self) -> dict[Block, list[Condition]]:
        """In each block, what the loop's branches say against fixed limits, but for its exits."""
        loop = self.loop
        known: dict[Block, list[Condition]] = {loop.header: []}
        for block in loop.blocks[1:]:
            parent = loop.dominators.parent[block]
            known[block] = known[parent]
            outcome = condition_on_entry(block, loop.dominators.predecessors[block])
            if outcome and loop.members.issuperset(parent.successors):
                known[block] = known[parent] + self._said_by(*outcome)
        return known

    def _said_by(self, condition: Value, holds: bool) -> list[Condition]:
        comparison = self.loop.definitions.get(condition)
        if comparison is None or comparison.op not in _STOPS or comparison.args[0].type != INT:
            return []
        return [each for each in readings(comparison, holds) if each.limit not in self.varying]


def _monotonic_opcode(instr: Instr) -> Opcode | None:
    """The checked opcode, for arithmetic on `int`s that keeps or reverses each operand's order."""
    opcode = CHECKED.get(instr.op, instr.op)
    if opcode not in BINARY or instr.args[0].type != INT:
        return None
    if opcode in (op.ADD, op.SUB, op.MUL):
        return opcode
    right = instr.args[1].value if isinstance(instr.args[1], Const) else None
    is_safe = isinstance(right, int) and right > 0 and (opcode is op.DIV or right < INT.bits)
    return opcode if is_safe and opcode in (op.DIV, op.SHR) else None


class LoopBounds:
    """Answers for one block of the loop, adding to a guard the tests that each answer rests on."""

    def __init__(self, shape: Shape, block: Block, guard: Guard, fixed: dict[Value, Value]) -> None:
        self._shape = shape
        self._block = block
        self._guard = guard
        self._fixed = fixed
        self._definitions = shape.loop.definitions
        self._extremes: dict[tuple[Value, int], Value] = {}
        self._intervals: dict[Value, Interval] = {}
        self.used_a_condition = False

    def fixed(self, value: Value) -> Value:
        """The guard's own copy of a value that is the same on every turn."""
        if value in self._shape.varying or not self._shape.invariance.is_defined(value):
            raise Unprovable
        if value not in self._definitions:
            return value
        if value not in self._fixed:
            self._fixed[value] = self._repeat(self._definitions[value])
        return self._fixed[value]

    def _repeat(self, instr: Instr) -> Value:
        guard = self._guard
        args = [self.fixed(each) for each in instr.args]
        if opcode := _monotonic_opcode(instr):
            return guard.calculate(opcode, *args)
        if instr.op is op.LOAD:
            guard.require(op.GE, args[1], _ZERO)
            guard.require(op.LT, args[1], guard.emit(op.LENGTH, args[0]))
        return guard.emit(instr.op, *args, subject=instr.subject, path=instr.path)

    # ---- Bounds as values, which the guard can compare with a length

    def extreme(self, value: Value, way: int) -> Value:
        """What an `int` never goes beyond, `UP` or `DOWN`, when the block runs."""
        if value not in self._shape.varying:
            return self.fixed(value)
        if (value, way) not in self._extremes:
            counter = self._shape.counters.get(value)
            found = (
                self._of_counter(counter, way)
                if counter
                else self._of_arithmetic(self._definitions[value], way)
            )
            self._extremes[value, way] = self._tightened(found, value, way)
        return self._extremes[value, way]

    def _tightened(self, bound: Value, value: Value, way: int) -> Value:
        """By each test on the way to the block, such as `j > 0`."""
        guard = self._guard
        for tested, relation, limit in self._shape.conditions[self._block]:
            if tested is value and _STOPS[relation] == way:
                short = integer(0 if relation in (op.LE, op.GE) else way)
                allowed = guard.calculate(op.SUB, self.fixed(limit), short)
                bound = (guard.least if way == UP else guard.greatest)(bound, allowed)
                self.used_a_condition = True
        return bound

    def _of_remainder(self, instr: Instr, way: int) -> Value:
        """For an index that wraps round, such as `(i + 1) % n`."""
        calculate, divisor = self._guard.calculate, self.fixed(instr.args[1])
        self._guard.require(op.GT, divisor, _ZERO)
        if way == UP:
            return calculate(op.SUB, divisor, integer(1))
        # The lesser of 0 and the least dividend, without a branch.
        least = self.extreme(instr.args[0], DOWN)
        is_negative = calculate(op.SUB, _ZERO, calculate(op.SHR, least, integer(INT.bits - 1)))
        return calculate(op.MUL, least, is_negative)

    def _of_arithmetic(self, instr: Instr, way: int) -> Value:
        if instr.op is op.REM:
            return self._of_remainder(instr, way)
        if (opcode := _monotonic_opcode(instr)) is None:
            raise Unprovable
        a, b = instr.args
        if opcode is op.MUL:
            a, factor = (b, self.fixed(a)) if b in self._shape.varying else (a, self.fixed(b))
            if self._guard.interval(factor)[1] < 0:
                way = -way
            else:
                self._guard.require(op.GE, factor, _ZERO)
            return self._guard.calculate(opcode, self.extreme(a, way), factor)
        left = self.extreme(a, way)
        right = self.extreme(b, -way if opcode is op.SUB else way)
        return self._guard.calculate(opcode, left, right)

    def _of_counter(self, counter: InductionVariable, way: int) -> Value:
        start, stride = self.fixed(counter.start), self._stride(counter, way)
        if stride == _ZERO:
            return start
        for test in self._shape.tests:
            if test.counter is counter and self._limits(test, way):
                return self._allowed_by(test, way)
        distance = self._guard.calculate(op.MUL, stride, self.turns_so_far())
        return self._guard.calculate(op.ADD, start, distance)

    def _stride(self, counter: InductionVariable, way: int) -> Value:
        """The most that a counter moves one way in a turn. A step that is a variable must rise."""
        total: Value = _ZERO
        for step in counter.steps:
            if isinstance(step, Var):
                self._guard.require(op.GT, self.fixed(step), _ZERO)
            if _way_of(step) == way:
                amount = step if isinstance(step, Var) else _constant(step)
                total = self._guard.calculate(op.ADD, total, amount)
        return total

    def _limits(self, test: ExitTest, way: int) -> bool:
        """Whether a test stops its counter, at a limit that is fixed or that only comes closer."""
        is_fixed = test.limit not in self._shape.varying
        if test.relation is op.NE:
            return is_fixed and test.counter.is_regular
        other = self._shape.counters.get(test.limit)
        approaches = other is not None and all(_way_of(step) != way for step in other.steps)
        return _STOPS.get(test.relation) == way and (is_fixed or approaches)

    def _allowed_by(self, test: ExitTest, way: int) -> Value:
        guard, calculate = self._guard, self._guard.calculate
        start, stride = self.fixed(test.counter.start), self._stride(test.counter, way)
        at_or_short_of = op.LE if way == UP else op.GE
        # Not `extreme`: this turn's conditions say nothing of the limit on the turn before.
        other = self._shape.counters.get(test.limit)
        limit = self._of_counter(other, way) if other else self.fixed(test.limit)
        short = 0 if test.relation in (op.LE, op.GE) else way

        def less(amount: int) -> Value:
            return calculate(op.SUB, limit, _constant(test.offset + amount))

        if test.relation is op.NE:  # which stops the counter only if that lands on the limit
            guard.require(at_or_short_of, start, less(0))
            guard.require(op.EQ, self._on_stride(less(0), start, stride), less(0))

        if self._block is not test.block and self._shape.loop.dominators.dominates(
            test.block, self._block
        ):
            return self._aligned(less(short), test.counter, stride)
        # Above the test, the counter is at its start, or one turn on from a value that passed.
        if stride == integer(way):
            farthest = less(short - way)
        else:
            farthest = calculate(op.ADD, self._aligned(less(short), test.counter, stride), stride)
        guard.require(at_or_short_of, start, farthest)
        return farthest

    def _aligned(self, bound: Value, counter: InductionVariable, stride: Value) -> Value:
        if not counter.is_regular:
            return bound
        return self._on_stride(bound, self.fixed(counter.start), stride)

    def _on_stride(self, bound: Value, start: Value, stride: Value) -> Value:
        """The last value that steps of `stride` reach from `start` without passing `bound`."""
        if stride in (integer(UP), integer(DOWN)):
            return bound
        calculate = self._guard.calculate
        return calculate(op.SUB, bound, calculate(op.REM, calculate(op.SUB, bound, start), stride))

    def turns_so_far(self) -> Value:
        """A regular counter moves by one or more on each turn, so its distance bounds them."""
        for test in self._shape.tests:
            way = _way_of(test.counter.steps[0])
            if test.counter.is_regular and test.counter.steps != [0] and self._limits(test, way):
                ends = [self._allowed_by(test, way), self.fixed(test.counter.start)]
                return self._guard.calculate(op.SUB, *ends[::way])
        raise Unprovable

    # ---- Bounds as numbers, which are enough to rule out overflow

    def exact_result(self, instr: Instr) -> Interval | None:
        """Bounds on the true result of arithmetic on `int`s."""
        return exact_result(instr.op, self._interval(instr.args[0]), self._interval(instr.args[1]))

    def _interval(self, value: Value) -> Interval:
        if value not in self._intervals:
            found = self._find_interval(value) if value.type == INT else None
            self._intervals[value] = found if found and fits(found, INT) else _any_of(value)
        return self._intervals[value]

    def _find_interval(self, value: Value) -> Interval | None:
        if value not in self._shape.varying or value in self._shape.counters:
            return hull(*(self._guard.interval(self.extreme(value, way)) for way in (DOWN, UP)))
        instr = self._definitions[value]
        if instr.op in BINARY:
            return self.exact_result(instr)
        if instr.op is op.CONVERT:
            return _any_of(instr.args[0])
        if instr.op is op.PHI and instr not in self._shape.loop.header.instrs:
            return hull(*map(self._interval, instr.args))
        return None


def _way_of(step: int | Var) -> int:
    return UP if isinstance(step, Var) or step > 0 else DOWN


def _constant(number: int) -> Const:
    if not INT.least <= number <= INT.greatest:
        raise Unprovable
    return integer(number)


def _any_of(value: Value) -> Interval:
    if value.type == BOOL:
        return 0, 1
    assert isinstance(value.type, IntType)
    return whole(value.type)
