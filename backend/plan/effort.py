"""Where LLVM is held back, so that its time stays in step with the program's size.

Several of its passes take time that grows as the square of a function's size, and its inliner makes
large functions freely: it takes in any that is called once, and optimises the result again at each
link of a chain. So the calls that it may inline are chosen here, callees first, within a budget.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from toyc.ir import opcodes as op
from toyc.ir.analysis.calls import direct_callees
from toyc.ir.analysis.frequency import Frequency
from toyc.ir.analysis.graphs import strongly_connected
from toyc.ir.module import Function, Instr, Module

# Sizes, in TAC instructions.
_LARGEST_TO_INLINE = 150
_LARGEST_WITH_ITS_CALLEES = 600
_LARGEST_CALLER = 2000
LARGEST_TO_OPTIMISE = 10_000

_LONGEST_CHAIN = 8
_MOST_COPIES_RUN_ONCE = 8
"""A function with more callers than this is not inlined into code that runs once."""
_OFTEN = 10_000
"""In calls during one run of the program."""


def is_too_large_to_optimise(function: Function) -> bool:
    return function.size > LARGEST_TO_OPTIMISE


class Effort:
    def __init__(self, module: Module) -> None:
        self.kept_functions: set[Function] = set()
        """Those that are never inlined."""
        self.kept_calls: set[Instr] = set()
        self.worth_inlining: dict[Function, list[Function]] = {f: [] for f in module.functions}
        """For each function, the callees that LLVM may inline where it matters."""
        self.frequency = Frequency(module)
        self._callees = {each: direct_callees(each) for each in module.functions}
        self._callers = Counter(each for callees in self._callees.values() for each in callees)
        self._sizes: dict[Function, int] = {}
        """If all is inlined that may be. Likewise `_depths`, the links of the longest chain."""
        self._depths: dict[Function, int] = {}
        groups = strongly_connected(module.functions, self._callees.__getitem__)
        self.seldom_run = self._find_seldom_run([each for group in groups[::-1] for each in group])
        for group in groups:
            for function in group:
                self._choose_calls(function, is_in_long_cycle=len(group) > _LONGEST_CHAIN)

    def _find_seldom_run(self, callers_first: list[Function]) -> set[Function]:
        """Even without a loop, functions that each call the next twice soon add up."""
        runs = Counter(dict.fromkeys(self.frequency.called_often, _OFTEN))
        for function in callers_first:
            for callee in self._callees[function]:
                runs[callee] = min(_OFTEN, runs[callee] + max(1, runs[function]))
        return {function for function in callers_first if runs[function] < _OFTEN}

    def _choose_calls(self, caller: Function, is_in_long_cycle: bool) -> None:
        own_size = size = caller.size
        depth = 0
        for call, callee, is_repeated in self._candidates(caller):
            is_wasted = not is_repeated and self._callers[callee] > _MOST_COPIES_RUN_ONCE
            if is_wasted or size + self._sizes[callee] > _LARGEST_CALLER:
                self.kept_calls.add(call)
            else:
                size += self._sizes[callee]
                depth = max(depth, self._depths[callee] + 1)
                if is_repeated:
                    self.worth_inlining[caller].append(callee)
        self._sizes[caller], self._depths[caller] = size, depth
        if (
            own_size > _LARGEST_TO_INLINE
            or size > _LARGEST_WITH_ITS_CALLEES
            or depth >= _LONGEST_CHAIN
            or is_in_long_cycle
        ):
            self.kept_functions.add(caller)

    def _candidates(self, caller: Function) -> Iterator[tuple[Instr, Function, bool]]:
        """The calls that LLVM could inline, with those that run often first."""
        repeated = self.frequency.repeated_blocks(caller)
        for block in sorted(caller.blocks, key=lambda block: block not in repeated):
            for instr in block.instrs:
                callee = instr.subject
                if (
                    instr.op is op.CALL
                    and isinstance(callee, Function)
                    and callee in self._sizes
                    and callee not in self.kept_functions
                ):
                    yield instr, callee, block in repeated
