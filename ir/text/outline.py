"""A function's loops as a tree, for the views that draw them as boxes within boxes."""

from __future__ import annotations

from typing import NamedTuple

from toyc.ir.analysis.dominators import Dominators
from toyc.ir.analysis.loops import find_loops, may_loop
from toyc.ir.module import Block, Function


class Outline(NamedTuple):
    """A loop goes by its header."""

    loop_of: dict[Block, Block]
    """For each block in a loop, the innermost that holds it."""
    outer: dict[Block, Block | None]
    """For each loop, the next one out. An outer loop comes before those in it."""
    back_edges: set[tuple[Block, Block]]


def outline(function: Function) -> Outline:
    """The function need not be in SSA form, and may have unreachable blocks."""
    found = Outline({}, {}, set())
    if not may_loop(function):
        return found
    dominators = Dominators(function)
    for sources in dominators.predecessors.values():
        sources[:] = filter(dominators.is_reachable, sources)
    for loop in reversed(find_loops(dominators)):
        found.outer[loop.header] = found.loop_of.get(loop.header)
        found.loop_of.update(dict.fromkeys(loop.members, loop.header))
        found.back_edges.update((latch, loop.header) for latch in loop.latches)
    return found
