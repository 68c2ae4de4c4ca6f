"""The code of an inner loop in several lanes, each for one turn of the loop around it.

The first lane is the loop's own instructions, with their panics. The others run on a guess, and
leave by the tests of a guard: where they would panic, or read an array that the outer loop writes.
"""

from __future__ import annotations

from toyc.ir import opcodes as op
from toyc.ir.analysis.cfg import phis
from toyc.ir.analysis.effects import is_repeatable
from toyc.ir.analysis.invariance import Invariance
from toyc.ir.analysis.nests import Nest
from toyc.ir.module import Block, Function, Instr
from toyc.ir.passes.editing import Renaming, duplicate, jump, operand_from
from toyc.ir.transform.guards import Guard, Unprovable
from toyc.ir.transform.speculation import speculate
from toyc.ir.types import BOOL
from toyc.ir.values import TRUE, Value, Var, integer


class Lanes:
    """Raises `Unprovable` if something cannot run on a guess. It does not change the function."""

    def __init__(self, function: Function, nest: Nest, width: int, undefined: set[Value]) -> None:
        self.nest = nest
        self.position = nest.inner.header.terminator.position
        self.hopeful = function.new_var(BOOL, "hopeful")
        """The lanes are entered only if this is true."""
        self.ahead: dict[int, Renaming] = {turns: {} for turns in range(width - 1, 0, -1)}
        """Each later lane's values. The farthest is first, as its tests tend to imply the rest."""
        self._function = function
        self._undefined = undefined
        self._written: Renaming = {}
        """The arrays that the outer loop writes, as found before the inner one."""
        self._merges: list[tuple[Var, Instr, Renaming]] = []

        self._before = self._prepare()
        for phi in phis(nest.inner.header):
            if phi.dest:
                self._merges.append((phi.dest, phi, {}))
                for lane in self.ahead.values() if phi.dest in nest.varying else ():
                    lane[phi.dest] = merged = function.new_var_like(phi.dest)
                    self._merges.append((merged, phi, lane))
        body = [instr for instr in nest.inner.instructions() if instr.op not in (op.PHI, op.JUMP)]
        [self._exit] = (instr for instr in body if instr.op is op.BRANCH)
        self._top = self._widen(self._before, body[: body.index(self._exit)])
        self._bottom = self._widen(self._top, body[body.index(self._exit) + 1 :])
        self.size = len(self._before) + len(self._top) + len(self._bottom)

    def blocks(self, done: Block, failed: Block) -> list[Block]:
        """The first is the way in. They assign the loop's own variables, as a copy of it would."""
        inner = self.nest.inner
        header, test = self._function.new_block("lanes"), self._function.new_block("lanes_test")
        before = self._before.blocks(header, failed)
        top = self._top.blocks(test, failed, "lanes")
        bottom = self._bottom.blocks(header, failed, "lanes")
        for merged, phi, lane in self._merges:
            operands = (operand_from(phi, source) for source in (*inner.entries, *inner.latches))
            args, sources = [lane.get(each, each) for each in operands], [before[-1], bottom[-1]]
            header.instrs.append(Instr(op.PHI, merged, args, phi.position, blocks=sources))
        header.instrs.append(jump(top[0], self.position))
        test.instrs.append(duplicate(self._exit))
        test.terminator.blocks = [
            bottom[0] if target in inner.members else done for target in self._exit.blocks
        ]
        return [*before, header, *top, test, *bottom]

    def _prepare(self) -> Guard:
        nest, guard = self.nest, Guard(self._function, self.position)
        guard.require(op.EQ, self.hopeful, TRUE)
        for turns, lane in self.ahead.items():
            lane[nest.counter] = guard.calculate(op.ADD, nest.counter, integer(turns))
        last = guard.calculate(op.ADD, nest.counter, integer(max(self.ahead) + nest.test.offset))
        guard.require(nest.test.relation, last, nest.test.limit)

        invariance = Invariance(nest.outer, nest.effects, self._undefined)
        for instr in nest.makers_of(write.args[0] for _, write in nest.clashes):
            is_steady = is_repeatable(instr.op) or invariance.reads_unchanged(instr)
            if nest.counter in instr.args or not is_steady:
                raise Unprovable
            self._guess(guard, instr, self._written)
        for instr in nest.inputs:
            self._run_ahead(guard, instr)
        for read, write in nest.clashes:
            if read.args[0] not in nest.inner.definitions:
                self._keep_apart(guard, read, write)
        return guard

    def _widen(self, previous: Guard, instrs: list[Instr]) -> Guard:
        guard = previous.continued()
        for instr in instrs:
            for read, write in self.nest.clashes:
                if read is instr:
                    self._keep_apart(guard, read, write)
            self._run_ahead(guard, instr)
            guard.append(duplicate(instr))
        return guard

    def _run_ahead(self, guard: Guard, instr: Instr) -> None:
        if not self.nest.varying.isdisjoint(instr.args):
            for lane in self.ahead.values():
                self._guess(guard, instr, lane)

    def _guess(self, guard: Guard, instr: Instr, renaming: Renaming) -> None:
        result = speculate(guard, instr, [self._operand(each, renaming) for each in instr.args])
        if instr.dest:
            renaming[instr.dest] = result

    def _keep_apart(self, guard: Guard, read: Instr, write: Instr) -> None:
        written = self._operand(write.args[0], self._written)
        for lane in self.ahead.values():
            guard.require(op.NE, self._operand(read.args[0], lane), written)

    def _operand(self, value: Value, renaming: Renaming) -> Value:
        """Nothing may look at an `undef`, and a guess might find one that the program would not."""
        if value in self._undefined:
            raise Unprovable
        return renaming.get(value, value)
