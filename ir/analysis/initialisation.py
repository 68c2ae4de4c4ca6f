"""Which globals are sure to have a value at each point. A set of them is the bits of an `int`."""

from __future__ import annotations

from toyc.ir import opcodes as op
from toyc.ir.analysis.calls import call_graph, callees_first
from toyc.ir.analysis.dominators import Dominators
from toyc.ir.module import Block, Function, Global, Instr, Module


def needless_init_checks(module: Module) -> dict[Instr, Function]:
    """The `check_init`s that cannot fail, each with its function."""
    bits = {variable: 1 << index for index, variable in enumerate(module.globals)}
    on_return: dict[Function, int] = {}
    sites: dict[Function, list[tuple[Instr, int]]] = {}
    for group in callees_first(call_graph(module)):
        for function in group:
            if isinstance(function, Function):
                sites[function], on_return[function] = _scan(function, bits, on_return)

    # A function runs only after a `call` or `closure` has named it.
    on_entry = {module.entry: 0}
    pending = {module.entry: None}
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


def _scan(
    function: Function, bits: dict[Global, int], on_return: dict[Function, int]
) -> tuple[list[tuple[Instr, int]], int]:
    """Each check, call and closure, with what the function itself has made sure of by then; and
    what it has made sure of whenever it returns."""
    dominators = Dominators(function)
    sites = []
    at_end: dict[Block | None, int] = {None: 0}
    at_returns = (1 << len(bits)) - 1
    for block in dominators.preorder:
        so_far = at_end[dominators.parent.get(block)]
        for instr in block.instrs:
            if isinstance(instr.subject, Function):
                sites.append((instr, so_far))
                if instr.op is op.CALL:
                    so_far |= on_return.get(instr.subject, 0)
            elif isinstance(instr.subject, Global) and not instr.op.guarded:
                if instr.op is op.CHECK_INIT:
                    sites.append((instr, so_far))
                so_far |= bits[instr.subject]
        at_end[block] = so_far
        if block.terminator.op is op.RETURN:
            at_returns &= so_far
    return sites, at_returns
