"""Range analysis: checks and comparisons go where bounds on the integers decide them.

    loop:                                   loop:
        i = phi entry: 0, body: next            i = phi entry: 0, body: next
        t0 = lt i, n                            t0 = lt i, n
        branch t0, body, done       =>          branch t0, body, done
    body:                                   body:
        check_index i, n                        next = add_unchecked i, 1
        next = add i, 1

One walk down the dominator tree gathers `Facts`: from what each instruction computes, from each
branch taken and check passed, from the direction in which a loop's counters move, and from what a
function's callers pass it. Only what has happened on every path is assumed, so a check that is
removed could never have failed.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Final

from toyc.ir import opcodes as op
from toyc.ir.analysis.call_ranges import CallRanges, evident_interval
from toyc.ir.analysis.cfg import condition_on_entry, phis
from toyc.ir.analysis.dominators import Dominators
from toyc.ir.analysis.facts import Facts
from toyc.ir.analysis.induction import NEGATED, ExitTest, find_exit_tests, find_induction_variables
from toyc.ir.analysis.intervals import BINARY, CHECKED, Interval, exact_result, fits, hull, whole
from toyc.ir.analysis.loops import Loop, find_loops, may_loop
from toyc.ir.module import Block, Function, Instr, Module
from toyc.ir.opcodes import Opcode
from toyc.ir.passes.context import Context
from toyc.ir.passes.editing import duplicate, remove_unreachable_blocks, rewrite, settle_branch
from toyc.ir.remarks import CHECK_NAMES, is_check
from toyc.ir.text.notes import Noted
from toyc.ir.types import INT, ArrayType, EnumType, IntType, RecordType
from toyc.ir.values import FALSE, TRUE, Const, Value, Var, integer

_MOST_BYTES: Final = 1 << 56
"""No target can hold a string, or an array of things that take room, as long as this."""

_WIDEST_WORTH_TELLING: Final = 1 << 32

_ZERO: Final = integer(0)

Inequality = tuple[Value, Value, int]
"""`a <= b + slack`."""

_CLAIMS: Final = {
    op.CHECK_INDEX: ("the index is at least 0", "the index is below the length"),
    op.CHECK_SHIFT: ("the count is at least 0", "the count is below the width"),
    op.CHECK_SLICE: (
        "the start is at least 0",
        "the start is at most the end",
        "the end is at most the length",
    ),
}
"""The `_inequalities` of each, in words."""


def prove_ranges(module: Module, context: Context) -> None:
    calls = CallRanges(module)
    for function in context.visit(calls.callers_first):
        _prove_within(function, calls, context)


def find_ranges(module: Module) -> dict[Function, dict[Noted, dict[Var, Interval]]]:
    """What the pass would know of each parameter and result, and of what a branch compared."""
    calls, context = CallRanges(module), Context(module, "ranges", None)
    found: dict[Function, dict[Noted, dict[Var, Interval]]] = {}
    for function in calls.callers_first:
        prover = _Prover(function, calls, context)
        bounds: dict[Noted, dict[Var, Interval]] = {function: prover.bounds(function.params)}
        for block, is_header, tested in prover.walk():
            bounds[block] = prover.bounds(tested)
            for instr in block.instrs:
                prover.is_needed(duplicate(instr), is_header)
                bounds[instr] = prover.bounds([instr.dest])
        found[function] = {where: each for where, each in bounds.items() if each}
    return found


def _prove_within(function: Function, calls: CallRanges, context: Context) -> None:
    prover = _Prover(function, calls, context)
    lost_edges = False
    for block, is_header, _ in prover.walk():
        is_needed = prover.is_needed_and_why if context.takes_remarks else prover.is_needed
        block.instrs = [instr for instr in block.instrs if is_needed(instr, is_header)]
        last = block.terminator
        if last.op is op.BRANCH and last.args[0] in prover.decided:
            context.remark(last, "the ranges of its operands decide this test")
            settle_branch(last, last.blocks[not prover.decided[last.args[0]]])
            lost_edges = True
    if lost_edges:
        remove_unreachable_blocks(function)


def _inequalities(opcode: Opcode, args: list[Value]) -> list[Inequality]:
    """What a comparison says if it holds, or a check if it passes."""
    match opcode, args:
        case op.LT, [a, b]:
            return [(a, b, -1)]
        case op.LE, [a, b]:
            return [(a, b, 0)]
        case op.GT, [a, b]:
            return [(b, a, -1)]
        case op.GE, [a, b]:
            return [(b, a, 0)]
        case op.EQ, [a, b]:
            return [(a, b, 0), (b, a, 0)]
        case op.CHECK_SLICE, [start, end, length]:
            return [(_ZERO, start, 0), (start, end, 0), (end, length, 0)]
    index, limit = args  # of `check_index` or `check_shift`
    return [(_ZERO, index, 0), (index, limit, -1)]


class _Prover:
    def __init__(self, function: Function, calls: CallRanges, context: Context) -> None:
        self._function, self._calls = function, calls
        self.facts = Facts()
        self.decided: dict[Value, bool] = {}
        self._context = context
        self._comparisons: dict[Value, Instr] = {}
        for param, interval in calls.parameters(function):
            self.facts.define(param, interval)

    def walk(self) -> Iterator[tuple[Block, bool, list[Value]]]:
        """Each block, whether it heads a loop, and what was compared on the way in."""
        dominators = Dominators(self._function)
        found = find_loops(dominators) if may_loop(self._function) else ()
        loops = {loop.header: loop for loop in found}
        for block in self.facts.table.walk(dominators):
            outcome = condition_on_entry(block, dominators.predecessors[block])
            compared = []
            if outcome and (comparison := self._comparisons.get(outcome[0])):
                compared = comparison.args
                self._assume(comparison.op if outcome[1] else NEGATED[comparison.op], compared)
            if block in loops:
                self._enter(loops[block])
            yield block, block in loops, compared

    def bounds(self, values: Iterable[Value | None]) -> dict[Var, Interval]:
        """Of those that are integer variables, if they say more than the type does."""
        return {
            each: interval
            for each in values
            if isinstance(each, Var) and isinstance(each.type, IntType)
            if (interval := _clamped(self.facts.interval(each), each.type)) != whole(each.type)
        }

    def _assume(self, opcode: Opcode, args: list[Value]) -> None:
        if opcode is op.NE:
            self.facts.assume_different(*args)
        else:
            for inequality in _inequalities(opcode, args):
                self.facts.assume_at_most(*inequality)

    def _holds(self, opcode: Opcode, args: list[Value]) -> bool:
        if opcode is op.NE:
            return self._holds(op.LT, args) or self._holds(op.GT, args)
        return all(self.facts.at_most(*each) for each in _inequalities(opcode, args))

    # ---- Loops

    def _enter(self, loop: Loop) -> None:
        """A counter never falls back past its start, if all of its steps go one way."""
        facts = self.facts
        counters = find_induction_variables(loop)
        for phi in phis(loop.header):
            if phi.dest and isinstance(phi.dest.type, IntType) and phi.dest not in counters:
                evident = evident_interval([phi.dest], loop.definitions, facts.interval)
                facts.define(phi.dest, _clamped(evident or whole(phi.dest.type), phi.dest.type))
        for variable, start, steps, _ in counters.values():
            low, high = hull(*((s, s) if isinstance(s, int) else facts.interval(s) for s in steps))
            if low >= 0:
                facts.assume_at_most(start, variable)
            elif high <= 0:
                facts.assume_at_most(variable, start)
        for test in find_exit_tests(loop, counters):
            if test.counter.is_regular and test.limit not in loop.definitions:
                self._bound_by_induction(test)

    def _bound_by_induction(self, test: ExitTest) -> None:
        """A bound that the test gives each later turn always holds, if it does at the start."""
        variable, start, (step,), _ = test.counter
        if not isinstance(step, int):
            return
        overshoot = step - test.offset
        if test.relation in (op.LT, op.LE):
            slack = overshoot - (test.relation is op.LT)
            if self.facts.at_most(start, test.limit, slack):
                self.facts.assume_at_most(variable, test.limit, slack)
        elif test.relation in (op.GT, op.GE):
            slack = -overshoot - (test.relation is op.GT)
            if self.facts.at_most(test.limit, start, slack):
                self.facts.assume_at_most(test.limit, variable, slack)

    # ---- Instructions

    def is_needed(self, instr: Instr, in_header: bool) -> bool:
        """Learn from an instruction, and weaken it if it is proved not to panic."""
        if instr.op is op.NEG and instr.can_panic:
            self._negation(instr)
        opcode, args = instr.op, instr.args
        if opcode in BINARY:
            return not isinstance(args[0].type, IntType) or self._arithmetic(instr, args[0].type)
        if opcode is op.CALL:
            self._calls.note_call(instr, self.facts.interval)
        if opcode in NEGATED:
            if instr.dest and isinstance(args[0].type, IntType):
                self._compare(instr, instr.dest)
        elif opcode is op.CHECK_DIVISOR:
            return self._check(instr, op.NE, [args[0], _ZERO])
        elif opcode is op.CHECK_INDEX or opcode is op.CHECK_SLICE or opcode is op.CHECK_SHIFT:
            return self._check(instr, opcode, args)
        elif opcode is op.PHI and in_header:
            pass  # `_enter` has said all that is known.
        elif instr.dest and isinstance(instr.dest.type, IntType):
            self._define(instr, instr.dest, instr.dest.type)
        return True

    def is_needed_and_why(self, instr: Instr, in_header: bool) -> bool:
        """The doubt is put first, since from a check on its condition is assumed."""
        doubt = self._doubt(instr) if is_check(instr) else None
        is_needed = self.is_needed(instr, in_header)
        if doubt and is_needed and is_check(instr):
            self._context.keep(instr, doubt)
        return is_needed

    def _doubt(self, check: Instr) -> str | None:
        if check.op in _CLAIMS:
            pairs = zip(_CLAIMS[check.op], _inequalities(check.op, check.args), strict=True)
            claims = [claim for claim, each in pairs if not self.facts.at_most(*each)]
        elif check.op is op.CHECK_DIVISOR:
            claims = ["the divisor is not 0"]
        elif check.op.overflows:
            claims = ["the result fits"]
        else:
            return None if check.op is op.CHECK_INIT else "this pass judges no conversions"
        known = [
            f"`{variable.name}` is in {low}..={high}"
            for variable, (low, high) in self.bounds(check.args).items()
            if high - low < _WIDEST_WORTH_TELLING
        ]
        doubt = f"nothing shows that {', or that '.join(claims)}" if claims else None
        return f"{doubt}; {' and '.join(known)}" if doubt and known else doubt

    def _check(self, instr: Instr, opcode: Opcode, args: list[Value]) -> bool:
        if instr.dest is None and self._holds(opcode, args):
            self._context.remark(instr, f"proved the {CHECK_NAMES[instr.op]} needless")
            return False
        self._assume(opcode, args)
        return True

    def _compare(self, instr: Instr, result: Var) -> None:
        for truth, opcode in ((True, instr.op), (False, NEGATED[instr.op])):
            if self._holds(opcode, instr.args):
                self.decided[result] = truth
                rewrite(instr, op.COPY, TRUE if truth else FALSE)
                return
        self._comparisons[result] = instr

    def _negation(self, instr: Instr) -> None:
        """One that cannot overflow becomes a subtraction, since that has an unchecked form."""
        (operand,) = instr.args
        assert isinstance(operand.type, IntType)
        if self.facts.interval(operand)[0] > operand.type.least:
            rewrite(instr, op.SUB, Const(operand.type, 0), operand)

    def _arithmetic(self, instr: Instr, type: IntType) -> bool:
        a, b = instr.args
        exact = self._exact_result(instr, type)
        always_fits = exact is not None and fits(exact, type)
        if always_fits and instr.can_panic:
            self._context.remark(instr, "proved the overflow check needless")
            instr.op = op.UNCHECKED[instr.op]
        if instr.dest is None:
            return instr.can_panic
        if exact is None or not (always_fits or instr.can_panic or instr.op in CHECKED):
            return True  # The result may have wrapped.

        opcode = CHECKED.get(instr.op, instr.op)
        if opcode is op.ADD and isinstance(a, Const):
            a, b = b, a
        if opcode in (op.ADD, op.SUB) and isinstance(b, Const) and isinstance(b.value, int):
            self.facts.define_as(instr.dest, a, b.value if opcode is op.ADD else -b.value)
            if not always_fits:
                self.facts.assume_within(instr.dest, type.least, type.greatest)
        else:
            self.facts.define(instr.dest, _clamped(exact, type))
            if opcode is not op.ADD and opcode is not op.MUL:
                self._relate(opcode, instr.dest, a, b)
        return True

    def _exact_result(self, instr: Instr, type: IntType) -> Interval | None:
        a, b = instr.args
        left, right = self.facts.interval(a), self.facts.interval(b)
        exact = exact_result(instr.op, _clamped(left, type), right)
        if exact and exact[0] < 0 and CHECKED.get(instr.op, instr.op) is op.SUB:
            for least in (1, 0):
                if self.facts.at_most(b, a, -least):
                    return least, max(least, exact[1])
        return exact

    def _relate(self, opcode: Opcode, result: Var, a: Value, b: Value) -> None:
        """Note the operands that a result cannot exceed."""
        facts = self.facts
        a_low, b_low = facts.interval(a)[0], facts.interval(b)[0]
        if opcode is op.SUB and b_low >= 0:
            facts.assume_at_most(result, a, -b_low)
        elif opcode is op.REM and b_low >= 0:
            if isinstance(b, Var):  # Its interval says as much of a constant.
                facts.assume_at_most(result, b, -1)
        elif opcode is op.AND and b_low >= 0:
            facts.assume_at_most(result, b)
        elif opcode in (op.DIV, op.SHR, op.AND) and a_low >= 0 and b_low >= 0:
            facts.assume_at_most(result, a)

    def _define(self, instr: Instr, result: Var, type: IntType) -> None:
        facts = self.facts
        match instr.op:
            case op.COPY | op.CONVERT:
                if not isinstance(instr.args[0].type, IntType):
                    facts.define(result, (0, 1))
                elif fits(facts.interval(instr.args[0]), type):
                    facts.define_as(result, instr.args[0])
            case op.PHI:
                facts.define(result, _clamped(hull(*map(facts.interval, instr.args)), type))
            case op.CALL if isinstance(instr.subject, Function):
                facts.define(result, self._calls.result(instr.subject) or whole(type))
            case op.LENGTH:
                array = instr.args[0].type
                assert isinstance(array, ArrayType)
                may_take_no_room = isinstance(array.element, RecordType | EnumType)
                facts.define(result, (0, INT.greatest if may_take_no_room else _MOST_BYTES))
            case op.SIZE:
                facts.define(result, (0, _MOST_BYTES))
            case op.FIND:
                facts.define(result, (-1, _MOST_BYTES))
            case op.COUNT_ONES | op.LEADING_ZEROS | op.TRAILING_ZEROS:
                facts.define(result, (0, INT.bits))


def _clamped(interval: Interval, type: IntType) -> Interval:
    if type.least <= interval[0] <= interval[1] <= type.greatest:
        return interval
    low, high = max(interval[0], type.least), min(interval[1], type.greatest)
    return (low, high) if low <= high else whole(type)
