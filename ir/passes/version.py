"""Loop versioning: one test of an innermost loop's ranges leads to a copy without their checks.

    loop:                               guard:
        i = phi ...                         t1 = le n, size
        t0 = lt i, n                        branch t1, fast, loop
        branch t0, body, done     =>    fast:
    body:                                   ... the loop, with no check_index ...
        check_index i, size             loop:
        ...                                 ... the loop as it was ...

The guard has no effect and cannot panic, and it passes only if none of the dropped checks could
fail on any turn. Otherwise the loop runs as it was written, so a panic comes at the same point,
after the same output. Without its checks a loop has one exit, and LLVM can vectorise it.
"""

from __future__ import annotations

from collections import Counter
from typing import Final

from toyc.ir import opcodes as op
from toyc.ir.analysis.cfg import size_of
from toyc.ir.analysis.intervals import fits
from toyc.ir.analysis.invariance import Invariance
from toyc.ir.analysis.loops import Loop
from toyc.ir.module import Block, Function, Instr, Module
from toyc.ir.passes.context import Context
from toyc.ir.passes.editing import insert_blocks, rewrite
from toyc.ir.passes.ssa import restore_ssa
from toyc.ir.remarks import CHECK_NAMES, is_check
from toyc.ir.transform.cloning import copy_behind_guard
from toyc.ir.transform.guards import Guard, Unprovable
from toyc.ir.transform.loop_bounds import DOWN, UP, LoopBounds, Shape
from toyc.ir.transform.preheaders import loops_with_preheaders
from toyc.ir.types import INT
from toyc.ir.values import Value, integer

_LARGEST_LOOP: Final = 200
"""In instructions. It also bounds how deep `LoopBounds` recurses."""

_LEAST_BUDGET: Final = 4000
"""How many instructions the copies and guards may add to even a small program."""

_FEWEST_OVERFLOW_CHECKS: Final = 3
"""How many of these alone are worth a second copy of a loop."""

_OVERFLOWING: Final = (op.ADD, op.SUB, op.MUL)


def version_loops(module: Module, context: Context) -> None:
    budget = max(_LEAST_BUDGET, sum(map(size_of, module.functions)) // 16)
    plans: dict[Function, list[_Plan]] = {}
    for function, loop in _candidates(module, context):
        context.current = function
        if budget <= 0:
            _keep_all(loop.blocks, "the program has had all the copies that it may", context)
            continue
        invariance = Invariance(loop, context.effects, context.undefined(function))
        plan = _Plan(function, Shape(loop, invariance))
        if plan.pays:
            plans.setdefault(function, []).append(plan)
            budget -= len(loop.instructions()) + len(plan.guard)
        for check in filter(is_check, loop.instructions() if context.takes_remarks else ()):
            if reason := plan.why_kept(check):
                context.keep(check, reason)

    for function in context.visit(plans):
        added = {}
        for plan in plans[function]:
            added[plan.shape.loop.header] = _add_fast_copy(function, plan)
            for check in plan.dropped:
                name = CHECK_NAMES[check.op]
                context.remark(check, f"a test before the loop stands in for the {name}")
        insert_blocks(function, added)
        restore_ssa(function)


def _candidates(module: Module, context: Context) -> list[tuple[Function, Loop]]:
    """The most deeply nested first, since a large program's budget does not stretch to all."""
    found = []
    depth: Counter[Block] = Counter()
    for function in context.visit(module.functions):
        for loop in loops_with_preheaders(function):  # from the inside out
            if not (obstacle := _obstacle(loop)):
                found.append((function, loop))
            elif context.takes_remarks:
                _keep_all([each for each in loop.blocks if not depth[each]], obstacle, context)
            depth.update(loop.members)
    return sorted(found, key=lambda each: -depth[each[1].header])


def _obstacle(loop: Loop) -> str | None:
    if loop.size > _LARGEST_LOOP:
        return f"its loop has over {_LARGEST_LOOP} instructions"
    if not loop.is_innermost:
        return "its loop holds another"
    if not loop.only_computes:
        return "its loop has a call, an allocation or output, beside which it costs little"
    return None


def _keep_all(blocks: list[Block], reason: str, context: Context) -> None:
    for block in blocks if context.takes_remarks else ():
        for check in filter(is_check, block.instrs):
            context.keep(check, reason)


class _Plan:
    """A guard, and the checks that it makes needless."""

    def __init__(self, function: Function, shape: Shape) -> None:
        self.shape = shape
        self.guard = Guard(function, shape.loop.header.terminator.position)
        self.fixed: dict[Value, Value] = {}
        """The loop's unchanging values that the guard has computed."""
        self.dropped: list[Instr] = []
        self._steered: set[Instr] = set()
        steered = _steered_blocks(shape)
        for block in shape.loop.blocks:
            for instr in block.instrs:
                if instr.op is op.CHECK_INDEX:
                    index = instr.args[0]
                    is_derived = index in shape.varying and index not in shape.counters
                    self._try_to_drop(instr, block, needs_condition=is_derived and block in steered)
                elif instr.op in _OVERFLOWING:
                    self._try_to_drop(instr, block)

    @property
    def pays(self) -> bool:
        """Overflow checks are cheap, except where they are all that stops vectorisation."""
        if any(check.op is op.CHECK_INDEX for check in self.dropped):
            return True
        instrs = self.shape.loop.instructions()
        if any(instr.can_panic and instr not in self.dropped for instr in instrs):
            return False
        walks_memory = any(instr.op in (op.LOAD, op.STORE, op.BYTE) for instr in instrs)
        return len(self.dropped) >= (1 if walks_memory else _FEWEST_OVERFLOW_CHECKS)

    def why_kept(self, check: Instr) -> str | None:
        if check in self.dropped:
            return None if self.pays else "too few checks would go to pay for a copy of its loop"
        if check in self._steered:
            return "it is under a test that gives no bound on the index"
        if check.op not in (op.CHECK_INDEX, *_OVERFLOWING) or check.args[0].type != INT:
            return "this pass takes only an index, or a `+`, `-` or `*` of `int`s"
        doubtful = "its index" if check.op is op.CHECK_INDEX else "its result"
        return f"no test before the loop can bound {doubtful}"

    def _try_to_drop(self, check: Instr, block: Block, needs_condition: bool = False) -> None:
        if check.args[0].type != INT or (check.op is op.CHECK_INDEX and check.dest):
            return
        guard, fixed = self.guard.copy(), self.fixed.copy()
        bounds = LoopBounds(self.shape, block, guard, fixed)
        try:
            if check.op is op.CHECK_INDEX:
                index, length = check.args
                guard.require(op.GE, bounds.extreme(index, DOWN), integer(0))
                guard.require(op.LT, bounds.extreme(index, UP), bounds.fixed(length))
            elif not ((exact := bounds.exact_result(check)) and fits(exact, INT)):
                return
        except Unprovable:
            return
        if needs_condition and not bounds.used_a_condition:
            self._steered.add(check)
            return
        self.guard, self.fixed = guard, fixed
        self.dropped.append(check)


def _steered_blocks(shape: Shape) -> set[Block]:
    """The blocks under a condition such as `j > 0`, which depends on counters and on no element.

    It is likely to be what keeps `a[j - 1]` in range, so a guard that ignored it would always fail.
    """
    loop = shape.loop
    from_data: set[Value] = set()
    for value, instr in loop.definitions.items():
        is_element = instr.op in (op.LOAD, op.BYTE) and value in shape.varying
        if is_element or not from_data.isdisjoint(instr.args):
            from_data.add(value)
    steered: set[Block] = set()
    for block in loop.blocks[1:]:
        parent = loop.dominators.parent[block]
        branch = parent.terminator
        steers = (
            branch.op is op.BRANCH
            and loop.members.issuperset(branch.blocks)
            and branch.args[0] not in from_data
        )
        if block not in loop.spine and (steers or parent in steered):
            steered.add(block)
    return steered


def _add_fast_copy(function: Function, plan: _Plan) -> list[Block]:
    """The new blocks."""
    guard, fast, slow = copy_behind_guard(function, plan.shape.loop, plan.guard, "fast_")
    for block, twin in fast.items():
        pairs = zip(block.instrs, twin.instrs, strict=True)
        twin.instrs = [instr for original, instr in pairs if _weaken(instr, original, plan)]
    return [*guard, *fast.values(), slow]


def _weaken(instr: Instr, original: Instr, plan: _Plan) -> bool:
    """Take from the copy of an instruction what the guard has done. Say if anything is left."""
    if instr.dest and instr.dest in plan.fixed:
        rewrite(instr, op.COPY, plan.fixed[instr.dest])
    elif original in plan.dropped:
        if instr.dest is None:
            return False
        instr.op = op.UNCHECKED[instr.op]
    return True
