"""TAC in SSA form to LLVM IR, built with llvmlite.

`layout` turns each type into a flat list of scalars, `roots` plans what the collector is shown,
`program` holds what functions share, and `function_builder` the state of the one being written.
`function` walks its blocks and hands each instruction to an emitter: one table for each of
`scalars`, `records`, `arrays`, `strings`, `calls` and `world`.
"""

from __future__ import annotations

from toyc.backend.codegen.calls import define_thunk
from toyc.backend.codegen.debug_info import DebugInfo
from toyc.backend.codegen.function import define_function
from toyc.backend.codegen.llvm import as_text
from toyc.backend.codegen.program import Program
from toyc.backend.targets import Target
from toyc.ir.module import Module


def generate(
    module: Module,
    target: Target,
    *,
    debug: bool = False,
    line_tables: bool = False,
    verify: bool = False,
) -> str:
    """Unoptimised LLVM IR for a whole program. Any valid module has some.

    `line_tables` is the least of debug information: each instruction's source line. `verify`
    checks where the collector's roots are put.
    """
    program = Program(module, target, debug)
    debug_info = DebugInfo(program, lines_only=not debug) if debug or line_tables else None
    for function in module.functions:
        define_function(program, function, debug_info, verify)
    for closure, thunk in program.thunks.items():
        define_thunk(program, closure, thunk)
    program.describe_to_runtime()
    return as_text(program.llvm)
