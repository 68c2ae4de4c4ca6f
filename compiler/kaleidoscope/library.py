"""`putchard` and `printd`, written in TAC so that every target and the interpreter have them."""

from __future__ import annotations

from toyc.ir import opcodes as op
from toyc.ir.builder import Builder
from toyc.ir.module import Function, Module
from toyc.ir.position import LIBRARY_FOLDER, Position
from toyc.ir.types import FLOAT, INT, U8
from toyc.ir.values import Const, Value, integer

_POSITION = Position(LIBRARY_FOLDER + "kaleidoscope", 1, 1)


def _putchard(builder: Builder, code: Value) -> None:
    """Write the low 8 bits of the whole part, or 0 for an infinity or NaN, which has none."""
    emit, function = builder.emit, builder.function
    byte, write = function.new_var(U8, "byte"), function.new_block("write")
    builder.assign(byte, Const(U8, 0))
    wrapped = emit(op.REM, code, Const(FLOAT, 256.0))
    builder.go_on_if(emit(op.EQ, wrapped, wrapped), "finite", otherwise=write)
    emit(op.CONVERT, emit(op.TO_INTEGER, wrapped, subject=INT), subject=U8, into=byte)
    builder.enter(write)
    emit(op.WRITE, emit(op.FROM_BYTES, emit(op.ARRAY, byte, subject=U8)))


def _printd(builder: Builder, number: Value) -> None:
    builder.emit(op.PRINT, builder.emit(op.TEXT_FIXED, number, integer(6)))


LIBRARY = {"putchard": _putchard, "printd": _printd}
"""Each takes one number and gives 0."""


def add_library_function(module: Module, name: str) -> Function:
    function = module.add_function(name, FLOAT, _POSITION)
    builder = Builder(function)
    LIBRARY[name](builder, function.add_param(FLOAT, "x"))
    builder.emit_return(Const(FLOAT, 0.0))
    return function
