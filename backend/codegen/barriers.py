"""The write barrier: while the collector marks, it is told of each reference that an object loses.

Marking finds what could be reached when it began, and it begins only at a safepoint. So a store
needs no barrier if it fills a new place, as a push does, or a global, since those are read at the
start. Nor does it if what it overwrites was put there after the last safepoint.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable

from toyc.backend.codegen.function_builder import LlvmFunctionBuilder, Place
from toyc.backend.codegen.llvm import I8, LlvmValue
from toyc.ir import opcodes as op
from toyc.ir.analysis.cfg import predecessors, reverse_postorder
from toyc.ir.module import Block, Function, Instr

_STORES = (op.STORE, op.STORE_FIELD)
_MOST_REMEMBERED = 32
"""So that copying them at each branch stays linear."""


def stores_with_barriers(function: Function, may_collect: Callable[[Instr], bool]) -> set[Instr]:
    """Those that need one, if they overwrite a reference. The function is in SSA form."""
    needy = set()
    sources = predecessors(function)
    at_end: dict[Block, tuple[Hashable, ...]] = {}
    for block in reverse_postorder(function):
        # The objects that were made, and the places that were written, since the last safepoint.
        recent = at_end.get(sources[block][0], ()) if len(sources[block]) == 1 else ()
        for instr in block.instrs:
            if may_collect(instr):
                recent = ()
            if instr.op in op.OBJECT_MAKERS:
                recent = (instr.dest,)
            elif instr.op in _STORES:
                place = (*instr.args[:-1], instr.path)
                if instr.args[0] not in recent and place not in recent:
                    needy.add(instr)
                    recent = (*recent[-_MOST_REMEMBERED:], place)
        at_end[block] = recent
    return needy


def is_marking(fb: LlvmFunctionBuilder) -> LlvmValue:
    """LLVM may keep this across the barrier's own calls. If it is stale, they do nothing."""
    flag = fb.read(fb.program.runtime_variable("toy_is_marking"), I8, 1, "collector")
    return fb.builder.icmp_unsigned("!=", flag, I8(0))


def before_overwriting(fb: LlvmFunctionBuilder, place: Place, leaves: range) -> None:
    references = [each for each in leaves if place.layout.leaves[each].kind == "reference"]
    if references:
        with fb.when(is_marking(fb), "shade"):
            for leaf in references:
                fb.call_runtime("toy_shade", *fb.load(place, range(leaf, leaf + 1)))
