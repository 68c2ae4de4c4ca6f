"""TAC in SSA form to LLVM IR, built with llvmlite.

`program` holds what functions share, `function_builder` the state of the one being written, and
`roots` plans what it shows the collector. `function` walks its blocks and hands each instruction to
an emitter: one table for each of `scalars`, `records`, `arrays`, `strings`, `calls`, `c_calls` and
`world`. `c_entries` writes what C calls, and `trail` what a backtrace reads.
"""

from __future__ import annotations

from toyc.backend.codegen.calls import define_thunk
from toyc.backend.codegen.debug_info import DebugInfo
from toyc.backend.codegen.function import define_function
from toyc.backend.codegen.llvm import as_text
from toyc.backend.codegen.program import Program
from toyc.backend.codegen.tables import define_tables
from toyc.backend.plan import partition_text
from toyc.backend.plan.functions import plan_functions
from toyc.backend.plan.library import Library
from toyc.backend.plan.partition_text import Partition, Shape
from toyc.backend.plan.symbols import global_symbols
from toyc.backend.targets import Target
from toyc.ir.module import Module


def generate(
    module: Module,
    target: Target,
    level: int,
    *,
    debug: bool = False,
    line_tables: bool = False,
    verify: bool = False,
    library: Library | None = None,
) -> str:
    """Unoptimised LLVM IR for a whole program. Any valid module has some.

    `line_tables` is the least of debug information: each instruction's source line. `verify`
    checks where the collector's roots are put.
    """
    plan = plan_functions(module, target, level, debug, is_library=bool(library))
    file = module.entry.position.file
    whole = Partition(file, module, plan, global_symbols(module), target, debug, library=library)
    return as_text(_define(whole, line_tables, verify).llvm)


def generate_partition(text: str, verify: bool) -> tuple[str, list[Shape]]:
    """Unoptimised LLVM IR for one of `Partitions`, and the shapes that it expects of the tables."""
    from toyc.backend.plan.cold_code import split_off_loops

    partition = partition_text.read(text)
    plans = dict(partition.plan.functions)
    for function, plan in [*plans.items()]:
        if plan.runs_seldom:
            plans |= split_off_loops(partition.module, function, plan)
    partition = partition._replace(plan=partition.plan._replace(functions=plans))
    program = _define(partition, False, verify)
    return str(program.llvm), [*program.statics.shapes]


def _define(partition: Partition, line_tables: bool, verify: bool) -> Program:
    program, debug = Program(partition), partition.debug
    debug_info = DebugInfo(program, lines_only=not debug) if debug or line_tables else None
    # These come first, since an extern may name one of them with a signature of its own.
    if partition.module.exports:
        from toyc.backend.codegen.c_entries import define_entries

        define_entries(program)
    for function in partition.module.functions:
        if function.blocks:
            define_function(program, function, debug_info, verify)
    for closure, thunk in program.thunks.items():
        define_thunk(program, closure, thunk)
    define_tables(program, partition)
    return program
