"""Lowers a whole program: its entry, and then whatever that reaches."""

from __future__ import annotations

from toyc.compiler.source import Span
from toyc.compiler.toy.lower import expressions, interfaces
from toyc.compiler.toy.lower.function_builder import FunctionBuilder
from toyc.compiler.toy.lower.unit import Unit
from toyc.compiler.toy.typed.declarations import Program
from toyc.ir import opcodes as op
from toyc.ir import types as tac
from toyc.ir.builder import Builder
from toyc.ir.module import ENTRY_NAME, Module
from toyc.ir.values import NOTHING


def lower(program: Program) -> Module:
    """The TAC of a checked program. It is not in SSA form, and nothing in it is folded."""
    unit = Unit(program)
    top = Span(program.modules[-1].source, 0, 0)
    entry = unit.module.add_function(ENTRY_NAME, tac.UNIT, top.position)
    for function in program.externs:
        unit.extern(function)
    _write_entry(unit, Builder(entry), program)
    unit.write_pending()
    interfaces.write_dispatchers(unit)
    return unit.module


def _write_entry(unit: Unit, builder: Builder, program: Program) -> None:
    for module in program.modules:
        expressions.discard(FunctionBuilder(unit, builder, module.top_level), module.top_level.body)
    if program.main:
        status = expressions.value(FunctionBuilder(unit, builder), program.main)
        if status.type == tac.INT:
            builder.emit(op.EXIT, status)
    builder.emit_return(NOTHING)
