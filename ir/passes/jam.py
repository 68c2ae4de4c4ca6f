"""Unroll and jam: an inner loop that only reads also works out its next five runs.

    for j in 0..n {                     for j in 0..n {
        var sum := 0;                       if j is one of the five after `first` {
        for k in 0..n {                         sum := the one that was kept for j;
            sum += a[k] * b[k][j];  =>      } else {
        }                                       first := j;
        c[j] := sum;                            one loop over k, with a lane for each of j..j + 6
    }                                       }
                                            c[j] := sum;
                                        }

The lanes share each row of `b`, and none waits for another's sum. If one fails, the plain loop runs
from its start, which is safe since it changes nothing. The rest of the outer loop is not copied, so
all that can be seen happens in its old order.
"""

from __future__ import annotations

from contextlib import suppress
from functools import cache
from typing import Final

from toyc.ir import opcodes as op
from toyc.ir.analysis.cfg import phis, size_of
from toyc.ir.analysis.invariance import possibly_undefined, stored_undefined
from toyc.ir.analysis.nests import Nest, find_nests
from toyc.ir.module import Block, Function, Instr, Module
from toyc.ir.passes.context import Context
from toyc.ir.passes.editing import add_edge_like, insert_blocks, jump
from toyc.ir.passes.ssa import restore_ssa
from toyc.ir.transform.cloning import make_fallback
from toyc.ir.transform.guards import Unprovable
from toyc.ir.transform.lanes import Lanes
from toyc.ir.transform.preheaders import loops_with_preheaders
from toyc.ir.types import BOOL, INT, FloatType, IntType
from toyc.ir.values import FALSE, TRUE, Value, Var, integer, zero

_WIDTH: Final = 6
"""With more, the sums of an integer product no longer fit x86-64's registers."""

_LEAST_BUDGET: Final = 2000


def jam_loops(module: Module, context: Context) -> None:
    budget = max(_LEAST_BUDGET, sum(map(size_of, module.functions)) // 32)
    # A lane may load from a place that the program never reads, whatever the front end promises.
    undefined = cache(lambda each: possibly_undefined(each, context.once(stored_undefined)))
    for function in context.visit(module.functions):
        plans = []
        for nest in filter(_pays, find_nests(loops_with_preheaders(function), context.effects)):
            if budget > 0:
                with suppress(Unprovable):
                    lanes = Lanes(function, nest, _WIDTH, undefined(function))
                    plans.append((lanes, _results(function, nest)))
                    budget -= lanes.size
                    context.remark(lanes.position, "this loop serves six outer turns at once")
        if plans:
            added = {each.nest.inner.header: _attach(function, each, kept) for each, kept in plans}
            insert_blocks(function, added)
            restore_ssa(function)


def _pays(nest: Nest) -> bool:
    """It does if the loop walks down a column, or each turn waits for the float before it."""
    inner, varying = nest.inner, nest.varying
    walks_a_column = any(
        instr.op is op.LOAD
        and instr.args[0] in inner.definitions
        and instr.args[0] not in varying
        and instr.args[1] in varying
        for instr in inner.instructions()
    )
    waits = any(
        phi.dest in varying and isinstance(phi.args[0].type, FloatType)
        for phi in phis(inner.header)
    )
    return (walks_a_column or waits) and _runs_on_most_turns(nest)


def _runs_on_most_turns(nest: Nest) -> bool:
    """Only tests that are `likely` to pass, such as those of `version`, may lead round it."""
    outer, block = nest.outer, nest.inner.header
    while block not in outer.spine:
        child, block = block, outer.dominators.parent[block]
        if (branch := block.terminator).op is op.BRANCH:
            hint = outer.definitions.get(branch.args[0])
            if not (hint and hint.op is op.LIKELY and branch.blocks[0] is child):
                return False
    return not nest.inner.header.terminator.is_fallback


def _results(function: Function, nest: Nest) -> list[Var]:
    """The inner loop's values that are read after it. Only numbers can be kept."""
    outside = (block for block in function.blocks if block not in nest.inner.members)
    read = {value for block in outside for instr in block.instrs for value in instr.args}
    results = [i.dest for i in nest.inner.instructions() if i.dest and i.dest in read]
    if not all(isinstance(each.type, IntType | FloatType) for each in results):
        raise Unprovable
    return results


def _attach(function: Function, lanes: Lanes, results: list[Var]) -> list[Block]:
    """Put the lanes in front of the plain loop. Gives the new blocks."""
    nest, inner, position = lanes.nest, lanes.nest.inner, lanes.position
    [(exiting, after)] = inner.exits
    start, keep, slow = map(function.new_block, ("lanes_due", "keep", "slow"))
    first, distance = function.new_var(INT, "first"), function.new_var(INT)

    def copy(variable: Var, value: Value) -> Instr:
        return Instr(op.COPY, variable, [value], position)

    # At first nothing is kept. After one failure, the outer loop wastes no more on guesses.
    before_all = [nest.test.counter.start, integer(_WIDTH)]
    resets = [Instr(op.SUB_WRAPPING, first, before_all, position), copy(lanes.hopeful, TRUE)]
    slow.instrs = [copy(lanes.hopeful, FALSE), jump(inner.header, position)]
    blocks = [*lanes.blocks(keep, slow), keep, slow]

    keep.instrs.append(copy(first, nest.counter))
    for turns, lane in lanes.ahead.items():
        test, recall = map(function.new_block, ("lanes_due", "recall"))
        is_due = function.new_var(BOOL)
        test.instrs = [
            Instr(op.EQ, is_due, [distance, integer(turns)], position),
            Instr(op.BRANCH, None, [is_due], position, blocks=[recall, blocks[0]]),
        ]
        for result in results:
            kept = function.new_var(result.type, result.stem)
            resets.append(copy(kept, zero(result.type)))
            keep.instrs.append(copy(kept, lane.get(result, result)))
            recall.instrs.append(copy(result, kept))
        recall.instrs.append(jump(after, position))
        add_edge_like(after, exiting, recall)
        blocks[:0] = test, recall
    keep.instrs.append(jump(after, position))
    add_edge_like(after, exiting, keep)

    start.instrs.append(Instr(op.SUB_WRAPPING, distance, [nest.counter, first], position))
    start.instrs.append(jump(blocks[0], position))
    nest.outer.entries[0].instrs[-1:-1] = resets
    make_fallback(inner, start, slow)
    return [start, *blocks]
