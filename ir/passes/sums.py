"""A loop that only adds things up is first run without checks, and checked once at its end.

    loop:                                   quick:
        x = load a[i]                           x = load a[i]
        sum_1 = add sum, x          =>          sum_1 = add_wrapping sum, x
        ...                                     ... note how large x is ...
                                            verify:
                                                branch all_were_small, done, loop

If each number was so small that no sum of that many can overflow, the result stands. If not, the
loop runs again as it was written, which is safe since it changes nothing. The sums decide nothing
in the loop, so a wrapped one does no harm. Without its checks, LLVM can vectorise it.
"""

from __future__ import annotations

from collections import defaultdict
from typing import Final

from toyc.ir import opcodes as op
from toyc.ir.analysis.cfg import phis, size_of
from toyc.ir.analysis.graphs import reachable
from toyc.ir.analysis.invariance import Invariance
from toyc.ir.analysis.loops import Loop
from toyc.ir.module import Block, Function, Instr, Module
from toyc.ir.passes.context import Context
from toyc.ir.passes.editing import insert_blocks, operand_from, replace_block
from toyc.ir.passes.ssa import restore_ssa
from toyc.ir.transform.cloning import copy_behind_guard
from toyc.ir.transform.guards import Guard, Unprovable
from toyc.ir.transform.loop_bounds import LoopBounds, Shape
from toyc.ir.transform.preheaders import loops_with_preheaders
from toyc.ir.types import BOOL, INT, U64
from toyc.ir.values import Const, Value, Var, integer

_LARGEST_LOOP: Final = 40
_LEAST_BUDGET: Final = 2000
_FEWEST_TURNS: Final = 16
_MOST_ADDITIONS: Final = 8
_SPARE_BITS: Final = 8
"""With that many additions in each turn, the amounts come to at most 2**60."""

Amounts = dict[Instr, Value]
"""Each checked addition to a sum, with what it adds."""


def check_sums_once(module: Module, context: Context) -> None:
    budget = max(_LEAST_BUDGET, sum(map(size_of, module.functions)) // 32)
    for function in context.visit(module.functions):
        added = {}
        for loop in filter(_is_candidate, loops_with_preheaders(function)):
            starts, amounts = _find_sums(loop)
            checks = {instr for instr in loop.instructions() if instr.can_panic}
            if budget < 0 or checks != amounts.keys() or not 0 < len(checks) <= _MOST_ADDITIONS:
                continue
            shape = Shape(loop, Invariance(loop, context.effects, context.undefined(function)))
            guard = Guard(function, loop.header.terminator.position)
            try:
                limit = _limit(LoopBounds(shape, loop.header, guard, {}), guard, starts)
            except Unprovable:
                continue
            added[loop.header] = _add_quick_copy(function, loop, amounts, guard, limit)
            budget -= sum(len(block.instrs) for block in added[loop.header])
            for addition in amounts:
                context.remark(addition, "this sum is checked once, after the loop")
        if added:
            insert_blocks(function, added)
            restore_ssa(function)


def _is_candidate(loop: Loop) -> bool:
    if loop.size > _LARGEST_LOOP:
        return False
    instrs = loop.instructions()
    return (
        len(loop.exits) == 1
        and loop.is_innermost
        and loop.only_computes
        and not any(instr.op.writes or instr.is_fallback for instr in instrs)
        and any(instr.op in (op.LOAD, op.BYTE) for instr in instrs)
    )


def _find_sums(loop: Loop) -> tuple[list[Value], Amounts]:
    """The first value of each variable that is only ever added to, and the additions."""
    users: defaultdict[Value | None, list[Instr]] = defaultdict(list)
    for instr in loop.instructions():
        for value in instr.args:
            users[value].append(instr)
    starts: list[Value] = []
    amounts: Amounts = {}
    for phi in phis(loop.header):
        steps = reachable([phi], lambda instr: users[instr.dest])
        sums = {instr.dest for instr in steps}
        outside = [(i, v) for i in steps for v in i.args if v not in sums]
        merged = [value for instr, value in outside if instr.op is op.PHI]
        added = {instr: value for instr, value in outside if instr.op in (op.ADD, op.SUB)}
        is_sum = all(
            instr.op is op.PHI or (instr in added and (instr.op is op.ADD or instr.args[0] in sums))
            for instr in steps
        )
        start = operand_from(phi, loop.entries[0])
        if is_sum and start.type == INT and merged == [start]:
            starts.append(start)
            amounts |= {instr: added[instr] for instr in loop.instructions() if instr in added}
    return starts, amounts


def _limit(bounds: LoopBounds, guard: Guard, starts: list[Value]) -> Value:
    """A power of two. Amounts within it, above or below zero, cannot overflow."""
    turns = bounds.turns_so_far()
    guard.require(op.GE, turns, integer(_FEWEST_TURNS))
    for start in starts:
        shifted = guard.emit(op.ADD_WRAPPING, bounds.fixed(start), integer(1 << 62))
        guard.require(op.GE, shifted, integer(0))
    bits = guard.emit(op.SUB_UNCHECKED, guard.emit(op.LEADING_ZEROS, turns), integer(_SPARE_BITS))
    return guard.emit(op.SHL, Const(U64, 1), bits)


def _add_quick_copy(
    function: Function, loop: Loop, amounts: Amounts, guard: Guard, limit: Value
) -> list[Block]:
    """The new blocks."""
    [preheader], [(exiting, after)] = loop.entries, loop.exits
    position = preheader.terminator.position
    guards, quick, slow = copy_behind_guard(function, loop, guard, "quick_")
    verify = function.new_block("verify")

    # All the bits that any amount has, once it is moved up by the limit.
    seen = function.new_var(U64, "seen")
    guards[-1].instrs.insert(-1, Instr(op.COPY, seen, [Const(U64, 0)], position))
    for block, twin in quick.items():
        copies, twin.instrs = twin.instrs, []
        for original, instr in zip(block.instrs, copies, strict=True):
            if original in amounts:
                twin.instrs += _noting(function, amounts[original], limit, seen, instr)
                instr.op = op.WRAPPING[instr.op]
            twin.instrs.append(instr)

    half, is_small = function.new_var(U64), function.new_var(BOOL)
    verify.instrs = [
        Instr(op.SHR, half, [seen, integer(1)], position),
        Instr(op.LT, is_small, [half, limit], position),
        Instr(op.BRANCH, None, [is_small], position, blocks=[after, slow]),
    ]
    replace_block(quick[exiting].terminator, after, verify)
    for phi in phis(after):
        replace_block(phi, quick[exiting], verify)
    return [*guards, *quick.values(), verify, slow]


def _noting(function: Function, amount: Value, limit: Value, seen: Var, at: Instr) -> list[Instr]:
    bits, moved = function.new_var(U64), function.new_var(U64)
    return [
        Instr(op.CONVERT, bits, [amount], at.position, U64),
        Instr(op.ADD, moved, [bits, limit], at.position),
        Instr(op.OR, seen, [seen, moved], at.position),
    ]
