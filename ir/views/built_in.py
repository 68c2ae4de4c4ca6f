"""The table of toyc's own analyses for `--analysis`. None needs every block to be reachable."""

from __future__ import annotations

from collections import defaultdict
from typing import Final

from toyc.ir.analysis.dominators import Dominators
from toyc.ir.analysis.liveness import liveness
from toyc.ir.module import Block, Function
from toyc.ir.passes.context import Context
from toyc.ir.passes.ranges import find_ranges
from toyc.ir.text.notes import Noted
from toyc.ir.text.outline import outline
from toyc.ir.views.analysis import Analysis

_Facts = dict[Noted, dict[str, object]]


def _dominators(function: Function, context: Context) -> _Facts:
    tree = Dominators(function)
    return {
        block: {"immediate dominator": tree.parent.get(block), "immediately dominates": children}
        for block, children in tree.children.items()
    }


def _frontiers(function: Function, context: Context) -> _Facts:
    frontiers = Dominators(function).frontiers
    return {block: {"dominance frontier": set(joins)} for block, joins in frontiers.items()}


def _liveness(function: Function, context: Context) -> _Facts:
    at_start, at_end = liveness(function)
    return {block: {"live in": at_start[block], "live out": at_end[block]} for block in at_start}


def _loops(function: Function, context: Context) -> _Facts:
    loop_of, outer, back_edges = outline(function)
    depths: dict[Block | None, int] = {None: 0}
    for header, around in outer.items():
        depths[header] = depths[around] + 1
    latches: defaultdict[Block, set[Block]] = defaultdict(set)
    for latch, header in back_edges:
        latches[header].add(latch)
    facts: _Facts = {b: {"loop": header, "depth": depths[header]} for b, header in loop_of.items()}
    for header, around in outer.items():
        facts[header] |= {"back edges from": latches[header], "outer loop": around}
    return facts


def _ranges(function: Function, context: Context) -> _Facts:
    return {
        where: {variable.name: f"{low}..={high}" for variable, (low, high) in bounds.items()}
        for where, bounds in context.once(find_ranges)[function].items()
    }


ANALYSES: Final = {
    each.name: each
    for each in (
        Analysis("dominators", "the dominator tree", _dominators),
        Analysis("frontiers", "where each block's dominance ends", _frontiers),
        Analysis("liveness", "the variables that may yet be read", _liveness),
        Analysis("loops", "natural loops, by their headers", _loops),
        Analysis("ranges", "bounds on integers", _ranges, needs_ssa=True),
    )
}
