"""Removes the functions, globals and types that the program no longer uses.

    global @unread: int                 func @start() {
    func @unused() { ... }                  return
    func @start() {               =>    }
        init_global @unread, 1
        return
    }

A global that nothing loads or checks goes together with the stores to it, unless C may need what it
holds. Externs stay, because one that nothing defines is an error at every level.
"""

from __future__ import annotations

from toyc.ir.analysis.calls import named_functions
from toyc.ir.analysis.graphs import reachable
from toyc.ir.analysis.retention import globals_held_for_c
from toyc.ir.module import Global, Module
from toyc.ir.passes.context import Context
from toyc.ir.passes.editing import remove_instructions
from toyc.ir.type_graph import types_within
from toyc.ir.types import Type


def prune_module(module: Module, context: Context) -> None:
    used = reachable(module.roots, named_functions)
    module.functions = [function for function in module.functions if function in used]
    _remove_unread_globals(module)
    _remove_unused_types(module)


def _remove_unread_globals(module: Module) -> None:
    if not module.globals:
        return
    accesses = {
        function: [instr for instr in function.instructions() if isinstance(instr.subject, Global)]
        for function in module.functions
    }
    read = {each.subject for listed in accesses.values() for each in listed if each.op.reads}
    read |= globals_held_for_c(module)
    module.globals = [each for each in module.globals if each in read]
    for function, listed in accesses.items():
        if unread := {instr for instr in listed if instr.subject not in read}:
            remove_instructions(function, unread)


def _remove_unused_types(module: Module) -> None:
    if not module.types:
        return
    roots = [*(each.type for each in module.globals), *module.c_signatures]
    for function in module.functions:
        roots += (function.result, *(param.type for param in function.params))
        instrs = [instr for block in function.blocks for instr in block.instrs]
        roots += [value.type for instr in instrs for value in instr.args]
        roots += [i.subject for i in instrs if isinstance(i.subject, Type)]
        roots += [i.dest.type if i.dest else i.op.rule(i) for i in instrs if i.subject]
    used = set(types_within({each.name: each for each in roots}.values()))
    module.types = [each for each in module.types if each in used]
