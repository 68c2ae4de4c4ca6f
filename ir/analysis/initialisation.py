"""Which globals are sure to have a value at each point. A set of them is the bits of an `int`."""

from __future__ import annotations

from typing import Final

from toyc.ir import opcodes as op
from toyc.ir.analysis.dominators import Dominators
from toyc.ir.module import Block, Function, Global, Instr, Module

_ASSURING: Final = (op.INIT_GLOBAL, op.CHECK_INIT)


def needless_init_checks(module: Module) -> dict[Instr, Function]:
    """The `check_init`s that cannot fail, each with its function."""
    bits = {variable: 1 << index for index, variable in enumerate(module.globals)}
    sites = {function: _scan(function, bits) for function in module.functions}

    # Unless it is a root, a function runs only after a `call` or `closure` has named it.
    on_entry = dict.fromkeys(module.roots, 0)
    pending = dict.fromkeys(module.roots)
    while pending:
        function, _ = pending.popitem()
        for instr, so_far in sites[function]:
            if isinstance(named := instr.subject, Function):
                common = (on_entry[function] | so_far) & on_entry.get(named, -1)
                if common != on_entry.get(named):
                    on_entry[named] = common
                    pending[named] = None

    return {
        instr: function
        for function in module.functions
        for instr, so_far in sites[function]
        if isinstance(instr.subject, Global)
        and (on_entry.get(function, 0) | so_far) & bits[instr.subject]
    }


def _scan(function: Function, bits: dict[Global, int]) -> list[tuple[Instr, int]]:
    """Each check, call and closure, with what the function itself has made sure of by then.

    What a callee checks does not count. If it did, a load could be hoisted above that call.
    """
    named = [instr for block in function.blocks for instr in block.instrs if instr.subject]
    if not any(instr.op in _ASSURING for instr in named):
        return [(instr, 0) for instr in named if isinstance(instr.subject, Function)]
    dominators = Dominators(function)
    sites = []
    at_end: dict[Block | None, int] = {None: 0}
    for block in dominators.preorder:
        so_far = at_end[dominators.parent.get(block)]
        for instr in block.instrs:
            if isinstance(instr.subject, Function) or instr.op is op.CHECK_INIT:
                sites.append((instr, so_far))
            if isinstance(instr.subject, Global) and instr.op in _ASSURING:
                so_far |= bits[instr.subject]
        at_end[block] = so_far
    return sites
