"""Turns a TAC function's control flow into the source of a Python function.

Python has no `goto`. A block with one predecessor is written where that jumps to it. Every other
block heads a region, and the loop around them all finds the region numbered `at` by bisection:

    entry:                              def run(v0):
        jump loop                           at = 0
    loop:                                   while True:
        n = call @step, n                       if at < 1:
        more = gt n, 0                              while True:
        branch more, loop, done                         at = 1; break
    done:                                       else:
        return n                                    while True:
                                                        yield g1(v0); v0 = returned
                                                        v1 = v0 > 0
                                                        if v1:
                                                            continue
                                                        returned = v0; return

A function that needs a frame is a generator: it yields the frame of each function that it calls.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Final, NamedTuple

from toyc.ir import opcodes as op
from toyc.ir.analysis.cfg import phis, predecessors
from toyc.ir.interpreter.meter import STEPS_LEFT, Meter
from toyc.ir.interpreter.operations import Operations
from toyc.ir.module import Block, Function, Instr
from toyc.ir.values import Value

FUNCTION_NAME: Final = "run"

_DEEPEST_BRANCH: Final = 40
"""Python allows a hundred levels of indentation, and bisection needs some of them."""


class SourceLine(NamedTuple):
    depth: int
    text: str
    instr: Instr | None = None


def translate(
    function: Function, operations: Operations, has_frame: bool, meter: Meter | None
) -> list[SourceLine]:
    return _Translator(function, operations, has_frame, meter).lines()


class _Translator:
    def __init__(
        self, function: Function, operations: Operations, has_frame: bool, meter: Meter | None
    ) -> None:
        self._meter = meter
        self._function = function
        self._operations = operations
        self._has_frame = has_frame
        self._predecessors = predecessors(function)
        self._heads = [function.blocks[0]]
        self._numbers = {function.blocks[0]: 0}
        self._moves: dict[tuple[Block, Block], dict[str, Value]] = {}
        """What the phis assign on each edge."""
        for block in function.blocks:
            for phi in phis(block):
                for source, value in zip(phi.blocks, phi.args, strict=True):
                    if phi.dest:
                        moves = self._moves.setdefault((source, block), {})
                        moves[operations.operand(phi.dest)] = value

    def lines(self) -> list[SourceLine]:
        # Translating one region adds the heads that it jumps to.
        regions = [list(self._region(head)) for head in self._heads]
        params = ", ".join(map(self._operations.operand, self._function.params))
        assigned = ["returned", STEPS_LEFT, *self._operations.assigned_globals]
        lines = [
            SourceLine(0, f"def {FUNCTION_NAME}({params}):"),
            SourceLine(1, f"global {', '.join(assigned)}"),
            SourceLine(1, "at = 0"),
            SourceLine(1, "while True:"),
            *_bisection(regions, range(len(regions)), depth=2),
        ]
        if self._has_frame:
            lines.append(SourceLine(1, "yield  # Makes a generator, even if no call is reachable."))
        return lines

    def _region(self, head: Block) -> Iterator[SourceLine]:
        # Each entry is an edge to follow, and how deep in branches it lies.
        pending: list[tuple[Block | None, Block, int]] = [(None, head, 0)]
        while pending:
            source, block, depth = pending.pop()
            if source is not None:
                if moves := self._moves.get((source, block)):
                    values = ", ".join(map(self._operations.operand, moves.values()))
                    yield SourceLine(depth, f"{', '.join(moves)} = {values}")
                if len(self._predecessors[block]) > 1 or depth > _DEEPEST_BRANCH:
                    jump = "continue" if block is head else f"at = {self._number(block)}; break"
                    yield SourceLine(depth, jump)
                    continue
            whole: list[tuple[list[str], list[Instr]]] = [([], block.instrs)]
            for counting, instrs in (
                self._meter.cut(self._function, block) if self._meter else whole
            ):
                yield from (SourceLine(depth, text) for text in counting)
                for instr in instrs:
                    for text in self._statements(instr):
                        yield SourceLine(depth, text, instr)
            # The first target of a branch goes inside its `if`, and the second comes after that.
            for extra, target in enumerate(reversed(block.successors)):
                pending.append((block, target, depth + extra))

    def _number(self, head: Block) -> int:
        if head not in self._numbers:
            self._numbers[head] = len(self._heads)
            self._heads.append(head)
        return self._numbers[head]

    def _statements(self, instr: Instr) -> list[str]:
        match instr.op:
            case op.PHI | op.JUMP:
                return []
            case op.BRANCH:
                return [f"if {self._operations.operand(instr.args[0])}:"]
            case op.RETURN:
                result = self._operations.operand(instr.args[0]) if instr.args else "()"
                return [f"returned = {result}; return" if self._has_frame else f"return {result}"]
        return self._operations.statements(instr)


def _bisection(regions: list[list[SourceLine]], numbers: range, depth: int) -> Iterator[SourceLine]:
    if len(numbers) == 1:
        yield SourceLine(depth, "while True:")
        for inner, text, instr in regions[numbers[0]]:
            yield SourceLine(depth + 1 + inner, text, instr)
        return
    half = len(numbers) // 2
    yield SourceLine(depth, f"if at < {numbers[half]}:")
    yield from _bisection(regions, numbers[:half], depth + 1)
    yield SourceLine(depth, "else:")
    yield from _bisection(regions, numbers[half:], depth + 1)
