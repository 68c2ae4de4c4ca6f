"""Counting the instructions that a program runs, and stopping it after so many.

A block is cut after each instruction that may not come back or that can be seen from outside. Each
stretch is then run whole or not at all, so one counter serves it. Without a meter, none is added.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import Final, NamedTuple, NoReturn

from toyc.ir.module import Block, Function, Instr
from toyc.ir.panic import OUT_OF_STEPS, Unplaced

STEPS_LEFT: Final = "steps_left"


class Counts(NamedTuple):
    """Each dictionary has its greatest count first."""

    total: int
    by_function: dict[str, int]
    by_opcode: dict[str, int]


class Meter:
    def __init__(self, most_steps: int | None = None) -> None:
        self._most_steps = most_steps
        self._stretches: list[tuple[str, list[str]]] = []
        """The names of each one's function and opcodes."""
        self._runs: list[int] = []

    @property
    def names(self) -> dict[str, object]:
        """What the statements refer to."""
        return {"runs": self._runs, STEPS_LEFT: self._most_steps, "run_out": self._run_out}

    def cut(self, function: Function, block: Block) -> Iterator[tuple[list[str], list[Instr]]]:
        """Each stretch, after the Python statements that go before it."""
        stretch: list[Instr] = []
        for instr in block.instrs:
            stretch.append(instr)
            if instr.can_panic or instr.op.interacts or instr.op.allocates or instr.op.ends_block:
                yield self._statements(function, stretch), stretch
                stretch = []

    def counts(self) -> Counts:
        functions: Counter[str] = Counter()
        opcodes: Counter[str] = Counter()
        for (function, names), runs in zip(self._stretches, self._runs, strict=True):
            for name in names if runs else ():
                functions[function] += runs
                opcodes[name] += runs
        return Counts(functions.total(), _ranked(functions), _ranked(opcodes))

    def _statements(self, function: Function, stretch: list[Instr]) -> list[str]:
        number = len(self._runs)
        self._stretches.append((function.name, [instr.op.name for instr in stretch]))
        self._runs.append(0)
        left = f"({STEPS_LEFT} := {STEPS_LEFT} - {len(stretch)})"
        limit = [f"if {left} < 0: run_out({number}, {STEPS_LEFT})"]
        return [*(() if self._most_steps is None else limit), f"runs[{number}] += 1"]

    def _run_out(self, number: int, excess: int) -> NoReturn:
        """The part of the stretch that was within the limit counts as run: nothing can tell."""
        function, names = self._stretches[number]
        self._stretches.append((function, names[:excess]))
        self._runs.append(1)
        raise Unplaced(OUT_OF_STEPS)


def _ranked(counts: Counter[str]) -> dict[str, int]:
    return dict(sorted(counts.items(), key=lambda each: (-each[1], each[0])))
