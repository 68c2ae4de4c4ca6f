"""Straight-line code that works out and tests some values before a loop, and can never panic.

Its arithmetic is unchecked, and is made safe like this: each operand that comes from the program
is first tested to be small, and intervals then show that the result fits.
"""

from __future__ import annotations

from collections.abc import Hashable
from typing import Final

from toyc.ir import opcodes as op
from toyc.ir.analysis.intervals import Interval, exact_result, fits, hull
from toyc.ir.module import Block, Function, Instr, Subject
from toyc.ir.opcodes import Opcode
from toyc.ir.passes.editing import jump
from toyc.ir.position import Position
from toyc.ir.transform.constants import evaluate
from toyc.ir.transform.identities import ALGEBRAIC, algebraic_result
from toyc.ir.types import INT, U64, Path
from toyc.ir.values import FALSE, TRUE, Const, Value, integer

_SMALL: Final = 1 << 30
"""Sums of two numbers within this can be multiplied together."""


class Unprovable(Exception):
    """No test before the loop can settle the question."""


class Guard:
    def __init__(self, function: Function, position: Position) -> None:
        self._function = function
        self._position = position
        self._instrs: list[Instr] = []
        """A `branch` among them has no targets yet. It stands for a test."""
        self._results: dict[Hashable, Value] = {}
        self._intervals: dict[Value, Interval] = {}

    def __len__(self) -> int:
        return len(self._instrs)

    def copy(self) -> Guard:
        """A guard that can be added to, and then kept or dropped."""
        other = Guard(self._function, self._position)
        other._instrs = self._instrs.copy()
        other._results = self._results.copy()
        other._intervals = self._intervals.copy()
        return other

    def continued(self) -> Guard:
        """An empty guard for code that this one's leads to, which knows all that this one does."""
        other = self.copy()
        other._instrs.clear()
        return other

    def append(self, instr: Instr) -> None:
        """Add one of the program's own instructions, at a point where the program would run it."""
        self._instrs.append(instr)
        if instr.dest and not instr.has_effect:
            self._results[instr.op, instr.subject, instr.path, *instr.args] = instr.dest

    def emit(self, opcode: Opcode, *args: Value, subject: Subject = None, path: Path = ()) -> Value:
        """The result of an instruction that the tests so far have made safe."""
        key = (opcode, subject, path, *args)
        if key not in self._results:
            instr = Instr(opcode, None, list(args), self._position, subject, path)
            instr.dest = self._function.new_var(opcode.rule(instr))
            known = evaluate(instr, args) or (opcode in ALGEBRAIC and algebraic_result(instr))
            if not known:
                self._instrs.append(instr)
            self._results[key] = known or instr.dest
        return self._results[key]

    def require(self, relation: Opcode, a: Value, b: Value) -> None:
        holds = self.emit(relation, a, b)
        if holds == FALSE:
            raise Unprovable
        if holds != TRUE:
            # Without the hint, a row of tests makes LLVM take the fast loop for the rare one.
            hinted = self.emit(op.LIKELY, holds)
            self._instrs.append(Instr(op.BRANCH, None, [hinted], self._position))
            self._results[relation, None, (), a, b] = TRUE

    def interval(self, value: Value) -> Interval:
        """Bounds on an `int`, which is tested to be small if nothing else gives any."""
        if isinstance(value, Const) and isinstance(value.value, int):
            return value.value, value.value
        if value not in self._intervals:
            shifted = self.emit(op.ADD, self.emit(op.CONVERT, value, subject=U64), _u64(_SMALL))
            self.require(op.LT, shifted, _u64(2 * _SMALL))
            self._intervals[value] = -_SMALL, _SMALL - 1
        return self._intervals[value]

    def calculate(self, opcode: Opcode, a: Value, b: Value) -> Value:
        """Arithmetic on `int`s. A divisor must be known to be positive, and a count in range."""
        exact = exact_result(opcode, self.interval(a), self.interval(b))
        if exact is None or not fits(exact, INT):
            raise Unprovable
        result = self.emit(op.UNCHECKED.get(opcode, opcode), a, b)
        self._intervals.setdefault(result, exact)
        return result

    def least(self, a: Value, b: Value) -> Value:
        excess = self.calculate(op.SUB, a, b)
        shortfall = self.emit(op.AND, excess, self.emit(op.SHR, excess, integer(INT.bits - 1)))
        result = self.emit(op.ADD_UNCHECKED, b, shortfall)
        self._intervals.setdefault(result, hull(self.interval(a), self.interval(b)))
        return result

    def greatest(self, a: Value, b: Value) -> Value:
        result = self.calculate(op.SUB, self.calculate(op.ADD, a, b), self.least(a, b))
        self._intervals[result] = hull(self.interval(a), self.interval(b))
        return result

    def blocks(self, passed: Block, failed: Block, label: str = "guard") -> list[Block]:
        """The code, which ends in a jump to `passed` and leaves for `failed` at any test."""
        blocks = [self._function.new_block(label)]
        for instr in self._instrs:
            blocks[-1].instrs.append(instr)
            if instr.op is op.BRANCH:
                blocks.append(self._function.new_block(label))
                instr.blocks = [blocks[-1], failed]
        blocks[-1].instrs.append(jump(passed, self._position))
        return blocks


def _u64(value: int) -> Const:
    return Const(U64, value)
