"""Where references are kept for the collector, which cannot see into registers or frames.

A function is handed the first free slot of one root stack. At a safepoint, an instruction that may
collect, the slots below a top hold exactly its live references and nulls, and the callee is passed
that top. Objects never move, so nothing is read back.

A variable has its slots for life, and shares them with none that is live at the same time. So all
that must be followed is which variables are yet to be saved, and which slots are known to be null.
One walk in reverse postorder does that. A block assumes what holds on the edges walked so far, and
each later edge to it gets the stores that make this true. Nothing rests on the shape of the graph.
`root_check.py` proves a plan right by other means.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import accumulate
from typing import NamedTuple

from toyc.backend.plan.hidden_parameters import MAY_BOX
from toyc.ir import opcodes as op
from toyc.ir.analysis.cfg import phis, reverse_postorder
from toyc.ir.analysis.liveness import liveness
from toyc.ir.module import Block, Function, Instr
from toyc.ir.values import Var

ROOT_THEIR_OPERANDS = (op.CALL, op.APPLY, op.CONCAT)
"""A TOY function roots its own parameters. Anything else needs its operands kept alive for it."""

_SELDOM_COLLECT = {op.NEW, op.VARIANT, op.CLOSURE, op.ARRAY, op.PUSH, *MAY_BOX}
"""These allocate inline, so their stores can wait for the slow path."""

_MOST_PUT_OFF = 8
"""Stores that are put off are repeated on each path, which for many would be quadratic code."""


class Stores(NamedTuple):
    saved: tuple[Var, ...] = ()
    cleared: int = 0
    """A set of slots, as bits, like every other here."""


class Safepoint(NamedTuple):
    top: int = 0
    stores: Stores = Stores()
    """Made only on the path that may collect."""


@dataclass
class RootPlan:
    slots: dict[Var, int] = field(default_factory=dict)
    """One for each of the variable's references, in order."""
    safepoints: dict[Instr, Safepoint] = field(default_factory=dict)
    before: dict[Instr, Stores] = field(default_factory=dict)
    on_edge: dict[tuple[Block, Block], Stores] = field(default_factory=dict)


def members(slots: int) -> Iterator[int]:
    while slots:
        lowest = slots & -slots
        yield lowest.bit_length() - 1
        slots ^= lowest


def plan_roots(
    function: Function, references_in: Callable[[Var], int], may_collect: Callable[[Instr], bool]
) -> RootPlan:
    """The function is in SSA form."""
    return _Planner(function, references_in, may_collect).plan


@dataclass
class _State:
    live: int
    """The slots of the live variables."""
    unsaved: set[Var]
    """Those of them whose slots may not hold them yet."""
    null: int

    @property
    def holes(self) -> int:
        """The slots that a collection would look at, and that hold nothing live."""
        return ((1 << self.live.bit_length()) - 1) & ~self.live


class _Planner:
    def __init__(
        self,
        function: Function,
        references_in: Callable[[Var], int],
        may_collect: Callable[[Instr], bool],
    ) -> None:
        self.plan = RootPlan()
        self._references_in = references_in
        self._order = reverse_postorder(function)
        self._safepoints = set(filter(may_collect, function.instructions()))
        self._live_in, live_out = liveness(function, references_in)
        self._last_uses: dict[Instr, list[Var]] = {}
        self._rooted: set[Var] = set()
        """The variables that are live at some safepoint. No other gets a slot."""
        for block in function.blocks:
            self._find_uses(block, set(live_out[block]))
        self._loop_collects = self._find_loops()

        self._assumed: dict[Block, _State] = {}
        self._arrivals: dict[Block, list[_State]] = {block: [] for block in self._order}
        start = _State(0, set(), 0)
        for param in function.params:
            self._define(param, start)
        self._arrivals[self._order[0]].append(start)
        for block in self._order:
            self._walk(block)

    def _find_uses(self, block: Block, live: set[Var]) -> None:
        unnoted = live - self._rooted
        for instr in reversed(block.instrs[len(phis(block)) :]):
            if instr.dest:
                unnoted.discard(instr.dest)
            last_uses = []
            for each in instr.args:
                if isinstance(each, Var) and each not in live and self._references_in(each):
                    last_uses.append(each)
                    live.add(each)
            if not last_uses and instr not in self._safepoints:
                continue
            self._last_uses[instr] = last_uses
            if instr.op not in ROOT_THEIR_OPERANDS:
                unnoted.update(last_uses)
            if instr in self._safepoints:
                self._rooted |= unnoted
                unnoted.clear()
            if instr.op in ROOT_THEIR_OPERANDS:
                unnoted.update(last_uses)

    def _find_loops(self) -> dict[Block, bool]:
        """For each block that a later one goes back to: whether any between them may collect."""
        rank = {block: number for number, block in enumerate(self._order)}
        collecting = (not self._safepoints.isdisjoint(block.instrs) for block in self._order)
        collecting_before = [0, *accumulate(collecting)]
        return {
            head: collecting_before[rank[head]] < collecting_before[rank[block] + 1]
            for block in self._order
            for head in block.successors
            if rank[head] <= rank[block]
        }

    def _walk(self, block: Block) -> None:
        state = self._enter(block)
        for instr in block.instrs:
            if (dying := self._last_uses.get(instr)) is None and instr.dest not in self._rooted:
                continue  # Most instructions have nothing to do with references.
            dying = dying or []
            if instr.op in ROOT_THEIR_OPERANDS:
                self._release(dying, state)
            if instr in self._safepoints:
                self._safepoint(instr, state)
            if instr.op not in ROOT_THEIR_OPERANDS:
                self._release(dying, state)
            if instr.dest:
                self._define(instr.dest, state)
        self._leave(block, state)

    def _enter(self, block: Block) -> _State:
        live = self._live_in[block] & self._rooted
        state = _State(sum(map(self.plan.slots.__getitem__, live)), set(), -1)
        for arrival in self._arrivals.pop(block):
            state.unsaved |= arrival.unsaved & live
            state.null &= arrival.null
        if block in self._loop_collects:
            # A null must be put back at each turn that uses the slot. That pays only among many.
            state.null &= state.holes
            if state.null.bit_count() <= _MOST_PUT_OFF:
                state.null = 0
            self._assumed[block] = _State(state.live, set(state.unsaved), state.null)
        return state

    def _leave(self, block: Block, state: _State) -> None:
        # What lives through a loop is stored once before it, and not at every turn.
        ahead = [each for each in block.successors if each in self._arrivals]
        if any(map(self._loop_collects.get, ahead)) or (ahead and self._owes_many(state)):
            self._pay(block.terminator, state)
        for target in block.successors:
            if target in ahead:
                self._arrivals[target].append(state)
                continue
            assumed = self._assumed[target]
            unsaved = (state.unsaved & self._live_in[target]) - assumed.unsaved
            stores = Stores(self._in_order(unsaved), assumed.null & ~state.null)
            if any(stores):
                self.plan.on_edge[block, target] = stores

    def _safepoint(self, instr: Instr, state: _State) -> None:
        if instr.op not in _SELDOM_COLLECT or self._owes_many(state):
            self._pay(instr, state)
        self.plan.safepoints[instr] = Safepoint(state.live.bit_length(), self._owed(state))
        state.null &= state.holes  # The callee may write to any slot from the top on.

    def _define(self, variable: Var, state: _State) -> None:
        if variable not in self._rooted:
            return
        taken = state.live
        for _ in range(self._references_in(variable)):
            state.live |= state.live + 1  # The lowest free slot.
        self.plan.slots[variable] = state.live & ~taken
        state.null &= ~state.live
        state.unsaved.add(variable)

    def _release(self, variables: Iterable[Var], state: _State) -> None:
        for variable in variables:
            state.live &= ~self.plan.slots.get(variable, 0)
            state.unsaved.discard(variable)

    def _owed(self, state: _State) -> Stores:
        """What would make the slots ready for a collection."""
        return Stores(self._in_order(state.unsaved), state.holes & ~state.null)

    def _owes_many(self, state: _State) -> bool:
        unsaved = sum(map(self._references_in, state.unsaved))
        return unsaved + (state.holes & ~state.null).bit_count() > _MOST_PUT_OFF

    def _pay(self, instr: Instr, state: _State) -> None:
        if any(stores := self._owed(state)):
            self.plan.before[instr] = stores
        state.unsaved.clear()
        state.null |= state.holes

    def _in_order(self, variables: Iterable[Var]) -> tuple[Var, ...]:
        return tuple(sorted(variables, key=self.plan.slots.__getitem__))
