"""Turns values into text, and generates the functions that do so for compound types.

Those append to one array of bytes, so the time taken does not grow with the depth of a value.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from toyc.compiler.toy.lower import calls, functions, interfaces, library
from toyc.compiler.toy.lower.frame import Frame
from toyc.compiler.toy.lower.unit import Unit
from toyc.compiler.toy.typed import types as toy
from toyc.ir import opcodes as op
from toyc.ir import types as tac
from toyc.ir.module import Function
from toyc.ir.rules import NUMBER_OR_BOOL
from toyc.ir.values import NOTHING, Value, Var, string


def text(frame: Frame, type: toy.Type, value: Value, into: Var | None = None) -> Value:
    """What `str` gives."""
    return value if type is toy.STRING else show(frame, type, value, into)


def show(frame: Frame, type: toy.Type, value: Value, into: Var | None = None) -> Value:
    """The text of a value as it stands inside another, where a string is quoted."""
    if whole := _in_one_piece(frame, type, value, into):
        return whole
    parameters = {"value": value.type}
    function = functions.helper(frame.unit, "show", type, parameters, tac.STRING, _write_show)
    return frame.builder.emit(op.CALL, value, subject=function, into=into)


def show_into(frame: Frame, type: toy.Type, out: Value, value: Value) -> None:
    """Append what `show` gives to an array of bytes."""
    if whole := _in_one_piece(frame, type, value):
        frame.builder.emit(op.APPEND_BYTES, out, whole)
    elif type is toy.STRING:
        library.call(frame, "format.quote", out, value)
    elif isinstance(type, toy.ArrayType):
        library.call(frame, "array.show_items", out, value, types=type.arguments)
    elif isinstance(type, toy.MapType):
        library.call(frame, "map.show_entries", out, value, types=type.arguments)
    else:
        frame.builder.emit(op.CALL, out, value, subject=_appender(frame.unit, type))


def _in_one_piece(
    frame: Frame, type: toy.Type, value: Value, into: Var | None = None
) -> Value | None:
    """The text of a value, unless that has to be put together from parts."""
    match type:
        case toy.RecordType(declared) | toy.EnumType(declared) if declared.to_string:
            return calls.call(frame, declared.to_string, type.arguments, [value], into)
        case toy.RecordType(record) if record.is_class:
            return string(f"<{record.name}>")
        case toy.FunctionType():
            return string("<fn>")
        case toy.PTR:
            return string("<ptr>")
        case toy.UNIT:
            return string("()")
        case _ if NUMBER_OR_BOOL.holds(value.type):
            return frame.builder.emit(op.TEXT, value, into=into)
    return None


def _write_show(frame: Frame, type: toy.Type, parameters: Sequence[Var]) -> None:
    builder = frame.builder
    out = builder.emit(op.MAKE_ARRAY, subject=tac.U8, into=frame.temporary(tac.BYTES, "out"))
    show_into(frame, type, out, parameters[0])
    builder.give(builder.emit(op.FROM_BYTES, out))


def _appender(unit: Unit, type: toy.Type) -> Function:
    lowered = unit.types.lower(type)
    parameters = {"out": tac.BYTES, "self": lowered}
    if isinstance(type, toy.InterfaceType):
        name = f"show_into[{lowered}]"
        return interfaces.dispatcher(
            unit, name, type, parameters, tac.UNIT, lambda held: _appender(unit, held)
        )
    return functions.helper(unit, "show_into", type, parameters, tac.UNIT, _write_appender)


def _write_appender(frame: Frame, type: toy.Type, parameters: Sequence[Var]) -> None:
    builder = frame.builder
    out, value = parameters
    if whole := _in_one_piece(frame, type, value):
        builder.emit(op.APPEND_BYTES, out, whole)
    elif isinstance(type, toy.EnumType):
        for variant in builder.each_variant(value):
            builder.emit(op.APPEND_BYTES, out, string(variant.name))
            if variant.payload:
                types = type.payload_types(variant.tag)
                _append_parts(frame, out, types, builder.payloads(value, variant))
            builder.give(NOTHING)
    elif isinstance(type, toy.RecordType):
        builder.emit(op.APPEND_BYTES, out, string(type.declaration.name))
        names = [field.name for field in type.declaration.fields]
        _append_parts(frame, out, type.field_types(), builder.fields(value), names)
    else:
        _append_parts(frame, out, type.arguments, builder.fields(value))
    builder.give(NOTHING)


def _append_parts(
    frame: Frame,
    out: Value,
    types: Sequence[toy.Type],
    parts: Iterable[Value],
    names: Sequence[str] = (),
) -> None:
    """Append `(1, 2)`, or with names `(x: 1, y: 2)`."""
    for index, (type, part) in enumerate(zip(types, parts, strict=True)):
        lead = (", " if index else "(") + (f"{names[index]}: " if names else "")
        frame.builder.emit(op.APPEND_BYTES, out, string(lead))
        show_into(frame, type, out, part)
    frame.builder.emit(op.APPEND_BYTES, out, string(")" if types else "()"))
