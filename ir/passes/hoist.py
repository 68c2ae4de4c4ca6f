"""Hoisting: a load or check that is the same on every turn of a loop is made once, before it.

    before:                                 before:
        jump loop                               check_index i, rows
    loop:                                       row = load a[i]
        j = phi before: 0, body: k              n = length row
        check_index i, rows         =>          jump loop
        row = load a[i]                     loop:
        n = length row                          j = phi before: 0, body: k
        t0 = lt j, n                            t0 = lt j, n

The operands must come from outside, and the loop must not write what is read, even in a call.
A check, or a load that needs one, moves only from the top of the header, with no effect left ahead
of it: it would have been the very next thing to happen. Loads that need no check move from
anywhere that each turn passes. The checks further down are for `version`, and arithmetic for LLVM.
"""

from __future__ import annotations

from toyc.ir.analysis.invariance import Invariance
from toyc.ir.analysis.loops import Loop
from toyc.ir.module import Function, Instr
from toyc.ir.passes.context import Context
from toyc.ir.remarks import CHECK_NAMES, is_check
from toyc.ir.transform.preheaders import loops_with_preheaders


def hoist_invariants(function: Function, context: Context) -> None:
    for loop in loops_with_preheaders(function):
        _hoist(loop, Invariance(loop, context.effects, context.undefined(function)), context)


def _hoist(loop: Loop, invariance: Invariance, context: Context) -> None:
    varying = set(loop.definitions)
    hoisted: list[Instr] = []
    is_next = True  # whether nothing that matters stands between the preheader and here
    for block in loop.spine:
        instrs, block.instrs = block.instrs, []
        for instr in instrs:
            can_move = invariance.can_run_early(instr) or (
                is_next and (is_check(instr) or invariance.reads_unchanged(instr))
            )
            if can_move and all(v not in varying and invariance.is_defined(v) for v in instr.args):
                hoisted.append(instr)
                varying.discard(instr.dest)
                if is_check(instr):
                    message = f"moved the {CHECK_NAMES[instr.op]} out of its loop"
                    context.remark(instr, message)
            else:
                block.instrs.append(instr)
                is_next = is_next and not instr.has_effect
    loop.entries[0].instrs[-1:-1] = hoisted
