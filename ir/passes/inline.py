"""Inlining: a call of a small function is replaced by that function's body.

    func @twice(x: int) -> int {
        t0 = add x, x
        return t0
    }

    y = call @twice, a          =>          y = add a, a

Callees go first, and each is tidied before it is measured. A function that may call itself stays a
function, but a small one takes in one copy of itself, which halves its calls. Code that runs once
takes only bodies that are no longer than the call, and all other inlining shares one budget, so the
program grows by a bounded factor.

A panic in the library is reported at the call that led there. So instructions at library positions
take the position of the call that they replace, and the report stays the same. Others that may
panic note the call in their positions, so that a backtrace still lists it.
"""

from __future__ import annotations

from collections import Counter
from itertools import chain
from typing import Final

from toyc.ir import opcodes as op
from toyc.ir.analysis.calls import named_functions
from toyc.ir.analysis.cfg import phis, size_of
from toyc.ir.analysis.frequency import Frequency
from toyc.ir.analysis.graphs import strongly_connected
from toyc.ir.analysis.loops import may_loop
from toyc.ir.module import Block, Function, Instr, Module
from toyc.ir.passes.context import Context
from toyc.ir.passes.editing import jump, remove_unreachable_blocks
from toyc.ir.passes.tidy import tidy
from toyc.ir.transform.cloning import clone_body
from toyc.ir.values import NOTHING

# Sizes, in instructions.
_CALL_SIZE: Final = 4  # what a call costs, beside its arguments
_SMALL: Final = 60
_SMALL_IF_ONLY_CALL: Final = 200
_MOST_FROM_ITSELF: Final = 80
_LARGEST_CALLER: Final = 2000  # LLVM's time grows faster than a function does
_LEAST_BUDGET: Final = 4000

_DEEPEST: Final = 32
"""How many inlined calls one position lists. A chain would take the square of its length."""

_MOST_ROUNDS: Final = 3
"""Tidying may turn an `apply` into a `call`, which the next round can inline."""


def inline_calls(module: Module, context: Context) -> None:
    named = {function: named_functions(function) for function in module.functions}
    mentions = Counter(chain(module.open_functions, *named.values()))
    policy = _Policy(module, mentions)
    groups = strongly_connected(module.functions, named.__getitem__)
    for function in context.visit(each for group in groups for each in group if named[each]):
        for _ in range(_MOST_ROUNDS):
            if not (calls := policy.choose_calls(function)):
                break
            _replace_calls(function, calls, context)
            applies = _count_applies(function)
            tidy(function, context)
            policy.measure(function)
            if not applies or _count_applies(function) == applies:
                break
        if own_calls := policy.choose_own_calls(function):
            _replace_calls(function, dict.fromkeys(own_calls, _snapshot(function)), context)
            tidy(function, context)


def _snapshot(function: Function) -> Function:
    """The function as it is now, outside the module."""
    copy = Function(function.name, function.result, function.position, function.source_name)
    copy.params = [*map(copy.new_var_like, function.params)]
    copy.blocks = clone_body(function, copy, copy.params)
    return copy


def _count_applies(function: Function) -> int:
    return sum(instr.op is op.APPLY for block in function.blocks for instr in block.instrs)


class _Policy:
    """Decides which calls are worth their growth."""

    def __init__(self, module: Module, mentions: Counter[Function]) -> None:
        self.sizes = {function: size_of(function) for function in module.functions}
        self._mentions = mentions
        self._too_deep: set[Function] = set()
        self._frequency = Frequency(module)
        self._budget = max(_LEAST_BUDGET, sum(self.sizes.values()) // 4)

    def measure(self, function: Function) -> None:
        self.sizes[function] = size_of(function)
        if any(len(instr.position.inlined) >= _DEEPEST for instr in function.instructions()):
            self._too_deep.add(function)

    def choose_calls(self, caller: Function) -> dict[Instr, Function]:
        chosen = {}
        repeated = self._frequency.repeated_blocks(caller)
        for block in caller.blocks:
            for instr in block.instrs:
                callee = instr.subject
                if instr.op is not op.CALL or not isinstance(callee, Function):
                    continue
                if callee is caller or callee in self._frequency.self_calling:
                    continue
                if callee in self._too_deep:
                    continue
                growth = self.sizes[callee] - _CALL_SIZE - len(instr.args)
                if growth <= 0 or (block in repeated and self._pay_for(caller, callee, growth)):
                    chosen[instr] = callee
        return chosen

    def choose_own_calls(self, function: Function) -> list[Instr]:
        calls = [i for i in function.instructions() if i.op is op.CALL and i.subject is function]
        growth = len(calls) * self.sizes[function]
        if growth > min(self._budget, _MOST_FROM_ITSELF):
            return []
        self._budget -= growth
        return calls

    def _pay_for(self, caller: Function, callee: Function, growth: int) -> bool:
        is_only_call = self._mentions[callee] == 1
        if (
            self.sizes[callee] > (_SMALL_IF_ONLY_CALL if is_only_call else _SMALL)
            # A loop outweighs its call, and `reuse` can merge two calls but not two loops.
            or (not is_only_call and may_loop(callee))
            or self.sizes[caller] + growth > _LARGEST_CALLER
            or growth > self._budget
        ):
            return False
        self.sizes[caller] += growth
        self._budget -= growth
        return True


def _replace_calls(function: Function, calls: dict[Instr, Function], context: Context) -> None:
    originals, function.blocks = function.blocks, []
    last_piece: dict[Block, Block] = {}
    for block in originals:
        instrs, block.instrs = block.instrs, []
        function.blocks.append(block)
        for instr in instrs:
            if callee := calls.get(instr):
                context.remark(instr, f"inlined `{callee.source_name}`")
                _append_body(function, instr, callee)
            else:
                function.blocks[-1].instrs.append(instr)
        last_piece[block] = function.blocks[-1]
    for block in originals:
        for phi in phis(block):
            phi.blocks = [last_piece[source] for source in phi.blocks]
    remove_unreachable_blocks(function)  # what follows a callee that never returns


def _append_body(function: Function, call: Instr, callee: Function) -> None:
    """Add the callee's code to the end of a function, and leave the last block open."""
    body, place = clone_body(callee, function, call.args), call.position.plain
    for instr in (instr for block in body for instr in block.instrs):
        if instr.can_panic:
            instr.position = instr.position.inlined_at(call.position, callee.shown_name)
        elif instr.position.in_library and not call.position.in_library:
            instr.position = place

    after = function.new_block("returned")
    result = Instr(op.PHI, call.dest, [], place)
    for block in body:
        if block.terminator.op is op.RETURN:
            result.args += block.terminator.args or [NOTHING]
            result.blocks.append(block)
            block.instrs[-1] = jump(after, block.terminator.position)
    if call.dest:
        after.instrs.append(result)
    function.blocks[-1].instrs.append(jump(body[0], place))
    function.blocks += (*body, after)
