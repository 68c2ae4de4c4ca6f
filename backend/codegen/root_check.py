"""Checks a plan of roots, for `--verify-each`.

It shares no reasoning with the planner: it runs the plan's stores over the graph until what the
slots hold on every path is known, and then compares that with what is live at each safepoint.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator

from toyc.backend.codegen.roots import ROOT_THEIR_OPERANDS, RootPlan, Stores, members
from toyc.ir import opcodes as op
from toyc.ir.analysis.cfg import reverse_postorder
from toyc.ir.analysis.liveness import liveness
from toyc.ir.module import Block, Function, Instr
from toyc.ir.values import Var

Reference = tuple[Var, int]
"""A variable, and which of its references."""

Slots = dict[int, Reference | None]
"""None is null. A slot that is left out may hold anything."""


class RootFault(Exception):
    """The collector would miss a live reference, or follow a stale one. It is toyc's fault."""


def check_roots(
    function: Function,
    plan: RootPlan,
    references_in: Callable[[Var], int],
    may_collect: Callable[[Instr], bool],
) -> None:
    seen = _seen_by_collector(function, plan)
    reachable = set(reverse_postorder(function))
    live_out = liveness(function, references_in).at_end
    for block in function.blocks:
        for instr, needed in _needs(block, set(live_out[block])) if block in reachable else ():
            if not may_collect(instr):
                continue
            where = f"in {function}, at `{instr.op}` ({instr.position})"
            if instr not in seen or len(seen[instr]) < plan.safepoints[instr].top:
                raise RootFault(f"{where}: a root slot may hold anything")
            wanted = {(each, number) for each in needed for number in range(references_in(each))}
            held = {each for each in seen[instr].values() if each}
            for variable, _ in wanted - held:
                raise RootFault(f"{where}: `{variable}` is live, but not a root")
            for variable, _ in held - wanted:
                raise RootFault(f"{where}: `{variable}` is a root, but not live")


def _needs(block: Block, live: set[Var]) -> Iterator[tuple[Instr, set[Var]]]:
    """Each instruction, last first, with what must outlive a collection in it."""
    for instr in reversed(block.instrs):
        if instr.op is op.PHI:
            break
        if instr.dest:
            live.discard(instr.dest)
        if instr.op in ROOT_THEIR_OPERANDS:
            yield instr, live
        live.update(each for each in instr.args if isinstance(each, Var))
        if instr.op not in ROOT_THEIR_OPERANDS:
            yield instr, live


def _seen_by_collector(function: Function, plan: RootPlan) -> dict[Instr, Slots]:
    seen: dict[Instr, Slots] = {}
    at_start: dict[Block, Slots] = {function.blocks[0]: {}}
    order = reverse_postorder(function)
    changed = set(order)
    while changed:
        for block in filter(changed.__contains__, order):
            changed.remove(block)
            slots = at_start[block]
            for instr in block.instrs:
                slots = _after(plan.before.get(instr), slots, plan)
                if safepoint := plan.safepoints.get(instr):
                    ready = _after(safepoint.stores, slots, plan)
                    seen[instr] = {slot: ready[slot] for slot in ready if slot < safepoint.top}
                    slots = _agreed(slots, seen[instr])
                if instr.dest in plan.slots:  # What it held on an earlier turn is not its value.
                    slots = {
                        s: held
                        for s, held in slots.items()
                        if not held or held[0] is not instr.dest
                    }
            for target in block.successors:
                arriving = _after(plan.on_edge.get((block, target)), slots, plan)
                agreed = _agreed(at_start.get(target, arriving), arriving)
                if agreed != at_start.get(target):
                    at_start[target] = agreed
                    changed.add(target)
    return seen


def _after(stores: Stores | None, slots: Slots, plan: RootPlan) -> Slots:
    if stores is None:
        return slots
    slots = slots | dict.fromkeys(members(stores.cleared))
    for variable in stores.saved:
        for number, slot in enumerate(members(plan.slots[variable])):
            slots[slot] = variable, number
    return slots


def _agreed(one: Slots, other: Slots) -> Slots:
    return dict(one.items() & other.items())
