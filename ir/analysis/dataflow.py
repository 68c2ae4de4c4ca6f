"""A worklist solver for dataflow equations over a function's blocks."""

from __future__ import annotations

from collections.abc import Callable
from functools import reduce
from heapq import heappop, heappush
from operator import or_
from typing import Any, Final, Generic, NamedTuple, TypeVar

from toyc.ir.analysis.cfg import predecessors, reverse_postorder
from toyc.ir.module import Block, Function

Facts = TypeVar("Facts")

_NONE: Final[Any] = frozenset()
_SPARE_CHANGES: Final = 1000
"""How often a block's facts may change, beyond twice for each instruction and parameter."""


class Solution(NamedTuple, Generic[Facts]):
    """The facts where each block starts and ends, whichever way they flow."""

    at_start: dict[Block, Facts]
    at_end: dict[Block, Facts]


class NoFixedPoint(Exception):
    """The facts keep changing."""


def solve(
    function: Function,
    transfer: Callable[[Block, Facts], Facts],
    *,
    backward: bool = False,
    meet: Callable[[Facts, Facts], Facts] = or_,
    boundary: Facts = _NONE,
    initial: Facts = _NONE,
) -> Solution[Facts]:
    """`transfer` gives the facts that leave a block from those that enter it, and `meet` joins
    two paths'. Neither may change what it is given.

    `boundary` enters the function: at its entry, or going backward at each block that leaves it.
    `initial` is what leaves a block until it has been looked at: for an intersection, everything.
    """
    order = list(dict.fromkeys([*reverse_postorder(function), *function.blocks]))
    sources, targets = predecessors(function), {block: block.successors for block in order}
    if backward:
        order, sources, targets = order[::-1], targets, sources
    rank = {block: number for number, block in enumerate(order)}
    most_changes = _SPARE_CHANGES + 2 * (function.size + len(function.params))

    entering: dict[Block, Facts] = {}
    leaving = dict.fromkeys(order, initial)
    changes = dict.fromkeys(order, 0)
    # It goes through the order in sweeps, so that all the back edges of a loop share one turn.
    heap, waiting = [(0, number) for number in range(len(order))], set(order)
    while heap:
        sweep, number = heappop(heap)
        waiting.remove(block := order[number])
        arriving = [leaving[source] for source in sources[block]]
        is_inner = not backward and block is not function.blocks[0]
        entering[block] = reduce(meet, arriving or [initial if is_inner else boundary])
        if (facts := transfer(block, entering[block])) == leaving[block]:
            continue
        leaving[block] = facts
        changes[block] += 1
        if changes[block] > most_changes:
            raise NoFixedPoint(
                f"the facts that leave `{block}` have changed {most_changes:,} times: `transfer` "
                "and `meet` must be monotone, and the facts must have a limit"
            )
        for target in targets[block]:
            if target not in waiting:
                waiting.add(target)
                heappush(heap, (sweep + (rank[target] <= number), rank[target]))
    return Solution(leaving, entering) if backward else Solution(entering, leaving)
