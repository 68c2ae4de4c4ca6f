"""A guess at which code runs many times, for passes that trade size for speed."""

from __future__ import annotations

from toyc.ir import opcodes as op
from toyc.ir.analysis.calls import direct_callees
from toyc.ir.analysis.graphs import cyclic_nodes, reachable
from toyc.ir.analysis.loops import may_loop
from toyc.ir.module import Block, Function, Module


class Frequency:
    def __init__(self, module: Module) -> None:
        callees = {function: direct_callees(function) for function in module.functions}
        self.self_calling = cyclic_nodes(module.functions, callees.__getitem__)
        """The functions from which a chain of `call`s leads back to themselves."""
        roots = {*self.self_calling, *module.open_functions}
        for function in module.functions:
            looping = _looping_blocks(function)
            for block in function.blocks:
                for instr in block.instrs:
                    if isinstance(instr.subject, Function) and (
                        instr.op is op.CLOSURE or block in looping
                    ):
                        roots.add(instr.subject)
        self.called_often = reachable(roots, callees.__getitem__)

    def repeated_blocks(self, function: Function) -> set[Block]:
        return repeated_blocks(function, function in self.called_often)


def repeated_blocks(function: Function, is_called_often: bool) -> set[Block]:
    """Those in a loop; or, if the function is called often, all that do not end the program."""
    if not is_called_often:
        return _looping_blocks(function)
    return {block for block in function.blocks if block.terminator.op not in (op.PANIC, op.EXIT)}


def _looping_blocks(function: Function) -> set[Block]:
    if not may_loop(function):
        return set()
    return cyclic_nodes(function.blocks, lambda block: block.successors)
