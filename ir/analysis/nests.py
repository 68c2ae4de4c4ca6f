"""Loop nests in which one run of the inner loop differs from the next only by the outer counter."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Final

from toyc.ir import opcodes as op
from toyc.ir.analysis.effects import PLAIN_READS, Effects, is_repeatable
from toyc.ir.analysis.graphs import reachable
from toyc.ir.analysis.induction import ExitTest, find_exit_tests, find_induction_variables
from toyc.ir.analysis.loops import Loop, innermost_loops
from toyc.ir.module import Instr
from toyc.ir.types import INT
from toyc.ir.values import Value

# In instructions.
_LARGEST_INNER: Final = 40
_LARGEST_OUTER: Final = 400


class Nest:
    """The inner loop has no branch but its one exit, and the outer one counts up by one."""

    def __init__(self, outer: Loop, inner: Loop, test: ExitTest, effects: Effects) -> None:
        self.outer, self.inner, self.test = outer, inner, test
        self.counter: Final = test.counter.variable
        self.effects = effects
        body = inner.instructions()
        needed = self.makers_of(value for instr in body for value in instr.args)
        self.inputs: Final = [instr for instr in needed if instr not in body]
        """What the outer loop computes for the inner one."""
        self.work: Final = [*self.inputs, *body]

    def makers_of(self, values: Iterable[Value]) -> list[Instr]:
        """The outer loop's instructions that some values depend on, in order, up to its counter."""
        makers = self.outer.definitions.copy()
        del makers[self.counter]
        needed = reachable(values, lambda value: makers[value].args if value in makers else ())
        return [instr for value, instr in makers.items() if value in needed]

    @cached_property
    def varying(self) -> set[Value]:
        """The values that depend on the counter."""
        results: defaultdict[Value, list[Value]] = defaultdict(list)
        for instr in self.work:
            for value in instr.args:
                results[value] += [instr.dest] if instr.dest else []
        return reachable([self.counter], results.__getitem__)

    @cached_property
    def clashes(self) -> list[tuple[Instr, Instr]]:
        """Each read in the work, with each write of the outer loop that may change its result."""
        reads = [instr for instr in self.work if instr.op in PLAIN_READS]
        return [
            (read, write)
            for write in self.outer.instructions()
            if write.op.writes
            for read in reads
            if self.effects.read_by(read) & self.effects.written_by(write)
        ]

    @property
    def is_regular(self) -> bool:
        """Whether the counter and some arrays decide all that the inner loop does, but to panic."""
        carried = self.inner.header.instrs
        return (
            all(instr.op in PLAIN_READS or is_repeatable(instr.op) for instr in self.work)
            and all(instr.op is not op.PHI or instr in carried for instr in self.work)
            and all(i.op is not op.BRANCH or i.args[0] not in self.varying for i in self.work)
            and all(
                read.op in (op.LOAD, op.LENGTH) and write.op in (op.STORE, op.PUSH)
                for read, write in self.clashes
            )
        )


def find_nests(loops: list[Loop], effects: Effects) -> Iterator[Nest]:
    """The regular nests among a function's loops, each of which has a preheader."""
    owner = innermost_loops(loops)
    for inner in filter(_is_straight, loops):
        outer = owner.get(inner.entries[0])
        if outer and outer.size <= _LARGEST_OUTER and (test := _counting_test(outer)):
            nest = Nest(outer, inner, test, effects)
            own = {i for block in outer.members if owner[block] is outer for i in block.instrs}
            if nest.is_regular and own.issuperset(nest.inputs):
                yield nest


def _is_straight(loop: Loop) -> bool:
    branches = sum(block.terminator.op is op.BRANCH for block in loop.members)
    return loop.size <= _LARGEST_INNER and branches == len(loop.exits) == 1


def _counting_test(loop: Loop) -> ExitTest | None:
    """The test at the top of a loop such as `for j in 0..n`."""
    for test in find_exit_tests(loop, find_induction_variables(loop)):
        if (
            test.block is loop.header
            and test.relation in (op.LT, op.LE)
            and test.limit.type == INT
            and test.limit not in loop.definitions
            and test.counter.is_regular
            and test.counter.steps == [1]
        ):
            return test
    return None
