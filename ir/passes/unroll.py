"""Unrolling: a short loop with a few turns, inside another loop, becomes a copy for each turn.

    loop:                                       call @visit, -1
        d = phi before: -1, body: next          call @visit, 0
        t0 = le d, 1                    =>      call @visit, 1
        branch t0, body, done
    body:
        call @visit, d
        next = add d, 1

A walk over a cell's neighbours is the usual case. LLVM would unroll it too, but too late for
`ranges` and `version`, which can now see the outer loop as a whole.

Each turn is peeled off the front of the loop with its test, so nothing rests on the count being
right. Folding then decides the tests, and finds that what is left of the loop never turns.
"""

from __future__ import annotations

from typing import Final

from toyc.ir.analysis.cfg import phis, size_of
from toyc.ir.analysis.induction import ExitTest, find_exit_tests, find_induction_variables
from toyc.ir.analysis.loops import Loop
from toyc.ir.arithmetic import COMPARISONS
from toyc.ir.module import Block, Function, Module
from toyc.ir.passes.context import Context
from toyc.ir.passes.editing import insert_blocks, keep_entries, replace_block
from toyc.ir.passes.ssa import restore_ssa
from toyc.ir.passes.tidy import tidy
from toyc.ir.transform.cloning import copy_loop
from toyc.ir.transform.preheaders import loops_with_preheaders
from toyc.ir.values import Const

_MOST_TURNS: Final = 4

# Sizes, in instructions.
_LARGEST_RESULT: Final = 160
_LEAST_BUDGET: Final = 2000

_MOST_ROUNDS: Final = 2
"""One round may leave the loop around it innermost."""


def unroll_loops(module: Module, context: Context) -> None:
    budget = max(_LEAST_BUDGET, sum(map(size_of, module.functions)) // 16)
    for function in context.visit(module.functions):
        for _ in range(_MOST_ROUNDS):
            added: dict[Block, list[Block]] = {}
            for loop, turns in _candidates(function):
                size = turns * (len(loop.instructions()) - len(loop.members))
                if size <= min(budget, _LARGEST_RESULT):
                    budget -= size
                    context.remark(loop.header.terminator, "unrolled this loop")
                    added[loop.header] = [b for _ in range(turns) for b in _peel(function, loop)]
            if not added:
                break
            insert_blocks(function, added)
            restore_ssa(function)
            tidy(function, context)


def _candidates(function: Function) -> list[tuple[Loop, int]]:
    """Each with its number of turns. Beside a call, an allocation or output, nothing is gained."""
    loops = loops_with_preheaders(function)
    nested = {block for loop in loops for block in loop.members if block is not loop.header}
    return [
        (loop, turns)
        for loop in loops
        if loop.header in nested and loop.is_innermost and loop.only_computes
        for test in find_exit_tests(loop, find_induction_variables(loop))[:1]
        if (turns := _count_turns(test))
    ]


def _count_turns(test: ExitTest) -> int | None:
    """How often the loop goes round, if constants decide that and it is not often."""
    _, start, (step, *_), is_regular = test.counter
    first = start.value if isinstance(start, Const) else None
    limit = test.limit.value if isinstance(test.limit, Const) else None
    if not (
        is_regular and isinstance(first, int) and isinstance(step, int) and isinstance(limit, int)
    ):
        return None
    tested = (first + test.offset + turns * step for turns in range(_MOST_TURNS + 1))
    passes = [COMPARISONS[test.relation](value, limit) for value in tested]
    return None if all(passes) else passes.index(False)


def _peel(function: Function, loop: Loop) -> list[Block]:
    """A copy of the loop's first turn, which leads on to the loop."""
    copies = copy_loop(function, loop)
    first = copies[loop.header]
    for entry in loop.entries:
        replace_block(entry.terminator, loop.header, first)
    for latch in loop.latches:
        replace_block(copies[latch].terminator, first, loop.header)
    entries, loop.entries = loop.entries, [copies[latch] for latch in loop.latches]
    for phi in phis(first):
        keep_entries(phi, entries)
    for phi in phis(loop.header):
        keep_entries(phi, loop.latches)
        phi.args *= 2
        phi.blocks += [copies[latch] for latch in phi.blocks]
    return list(copies.values())
