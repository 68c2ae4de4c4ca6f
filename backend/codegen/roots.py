"""Where references are kept for the collector, which cannot see into registers or frames.

A function is handed the first free slot of one root stack. Before anything that may collect, it
stores its live references there and passes on the slot above them. Objects never move, so nothing
is read back. A reference keeps its slot for as long as it lives, so it is usually stored once; a
slot whose reference has died is reused or nulled, so that no root is ever stale.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from toyc.backend.codegen.llvm import NULL, LlvmValue
from toyc.ir import opcodes as op
from toyc.ir.analysis.liveness import live_in
from toyc.ir.module import Block, Function, Instr
from toyc.ir.values import Var

Slots = tuple[LlvmValue | None, ...]
"""What the function's slots are known to hold. None is unknown."""

_ROOT_THEIR_OPERANDS = (op.CALL, op.APPLY, op.CONCAT)
"""A TOY function roots its own parameters. Anything else needs its operands kept alive for it."""


class Spill(NamedTuple):
    """How to make the slots hold exactly the live references."""

    stores: list[tuple[int, LlvmValue]]
    after: Slots


def plan_spill(before: Slots, live: Sequence[LlvmValue]) -> Spill:
    wanted = {id(value): value for value in live}
    after = [wanted.pop(id(value), NULL) for value in before]
    unplaced = list(wanted.values())[::-1]
    after = [unplaced.pop() if value is NULL and unplaced else value for value in after]
    after += reversed(unplaced)
    while after and after[-1] is NULL:
        after.pop()
    stores = [
        (slot, value)
        for slot, value in enumerate(after)
        if slot >= len(before) or before[slot] is not value
    ]
    return Spill(stores, tuple(after))


def agreed(*paths: Slots) -> Slots:
    """What is known where paths meet."""
    return tuple(
        first if all(other is first for other in others) else None
        for first, *others in zip(*paths, strict=False)
    )


def only(slots: Slots, kept: Iterable[LlvmValue]) -> Slots:
    """What is known at the head of a loop: those that live all through it are never disturbed."""
    identities = set(map(id, kept))
    return tuple(value if id(value) in identities else None for value in slots)


class LiveReferences:
    """Which variables that hold references are needed at each point where the collector may run."""

    def __init__(
        self,
        function: Function,
        holds_references: Callable[[Var], bool],
        may_collect: Callable[[Instr], bool],
    ) -> None:
        self._holds_references = holds_references
        self._may_collect = may_collect
        self.at_start = live_in(function, holds_references)

    def at_safepoints(self, block: Block) -> dict[Instr, set[Var]]:
        safepoints = set(filter(self._may_collect, block.instrs))
        if not safepoints:
            return {}
        found = {}
        live = self._at_end(block)
        for instr in reversed(block.instrs):
            if instr.dest:
                live.discard(instr.dest)
            roots_operands = instr.op in _ROOT_THEIR_OPERANDS
            if roots_operands and instr in safepoints:
                found[instr] = set(live)
            live.update(self._among(instr.args))
            if not roots_operands and instr in safepoints:
                found[instr] = set(live)
        return found

    def _at_end(self, block: Block) -> set[Var]:
        live: set[Var] = set()
        for successor in block.successors:
            live |= self.at_start[successor]
            for phi in successor.instrs:
                if phi.op is not op.PHI:
                    break
                live.update(self._among([phi.args[phi.blocks.index(block)]]))
        return live

    def _among(self, values: Iterable[object]) -> list[Var]:
        return [each for each in values if isinstance(each, Var) and self._holds_references(each)]
