"""The tables through which the runtime finds the program's code, roots and source positions."""

from __future__ import annotations

from collections.abc import Iterable

from llvmlite import ir

from toyc.backend.codegen.llvm import I8, I32, NULL, POINTER, LlvmValue, address_of
from toyc.backend.codegen.program import Program
from toyc.backend.plan.partition_text import AnchorRow, Partition
from toyc.ir.packing.numbering import Numbering


def define_tables(program: Program, partition: Partition) -> None:
    statics = program.statics
    if partition.tables:
        names, shapes, anchors = partition.tables
        for shape in shapes:
            statics.shape("", shape)
        objects = [address_of(statics.shared(_objects_of(name), I8)) for name in names]
        _describe(program, objects, anchors)
    elif partition.name:
        table = statics.object_table()
        statics.shared(_objects_of(partition.name), table.type, table).global_constant = True
    else:
        objects = [statics.constant("table", "statics", statics.object_table())]
        _describe(program, objects, [AnchorRow(n, file, 0) for file, n in statics.sites.items()])


def _objects_of(partition: str) -> str:
    return f"statics.{partition}"


def _addresses_of_externs(program: Program) -> list[LlvmValue]:
    if not program.module.externs:
        return []
    from toyc.backend.codegen.c_calls import declare_extern
    from toyc.backend.codegen.c_signatures import CSignature

    return [
        address_of(declare_extern(program, each, CSignature(program, each.c_type, each.fixed)))
        for each in program.module.externs
        if each.symbol
    ]


def _describe(program: Program, objects: list[LlvmValue], anchors: Iterable[AnchorRow]) -> None:
    """Define `toy_program`, the only symbol that the runtime needs."""
    statics = program.statics
    global_roots = [
        ir.FormattedConstant(
            POINTER, f"getelementptr (i8, ptr {storage.variable.get_reference()}, i32 {offset})"
        )
        for source, storage in program.globals.items()
        for offset in program.layouts.of(source.type).reference_offsets
    ]
    files: Numbering[str] = Numbering()
    numbers = [I32(n) for number, file, line in anchors for n in (number, files[file], line)]
    has_trail = program.has_backtraces
    description = ir.Constant.literal_struct(
        [
            address_of(program.functions[program.module.entry]),
            statics.constant("table", "anchors", ir.ArrayType(I32, len(numbers))(numbers)),
            statics.table("files", [statics.c_string(f.encode(errors="replace")) for f in files]),
            statics.table("global_roots", global_roots),
            statics.table("partitions", objects),
            statics.table("externs", _addresses_of_externs(program)),
            address_of(program.runtime_function("toy_write_backtrace")) if has_trail else NULL,
        ]
    )
    variable = ir.GlobalVariable(
        program.llvm, description.type, f"{program.runtime_prefix}toy_program"
    )
    variable.storage_class = "hidden" if program.library else ""
    variable.initializer = description
    variable.global_constant = True
