"""Turns values into text, and generates the functions that do so for compound types.

Those append to one array of bytes, so the time taken does not grow with the depth of a value.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import chain

from toyc.compiler.toy.lower import calls, functions, interfaces, library
from toyc.compiler.toy.lower.function_builder import FunctionBuilder
from toyc.compiler.toy.lower.queries import query
from toyc.compiler.toy.lower.unit import Unit
from toyc.compiler.toy.typed import types as toy
from toyc.ir import opcodes as op
from toyc.ir import types as tac
from toyc.ir.analysis.graphs import reachable
from toyc.ir.module import Function
from toyc.ir.rules import NUMBER_OR_BOOL
from toyc.ir.values import NOTHING, Value, Var, string


def text(fb: FunctionBuilder, type: toy.Type, value: Value, into: Var | None = None) -> Value:
    """What `str` gives."""
    return value if type is toy.STRING else show(fb, type, value, into)


def show(fb: FunctionBuilder, type: toy.Type, value: Value, into: Var | None = None) -> Value:
    """The text of a value as it stands inside another, where a string is quoted."""
    if whole := _in_one_piece(fb, type, value, into):
        return whole
    return fb.builder.emit(op.CALL, value, subject=_shower(fb.unit, type), into=into)


def may_run_users_code(type: toy.Type) -> bool:
    """Whether showing such a value may call a `to_string`."""

    def shown_inside(type: toy.Type) -> Iterable[toy.Type]:
        match type:
            case toy.EnumType(enum):
                return chain(*map(type.payload_types, range(len(enum.variants))))
            case toy.RecordType(record):
                return () if record.is_class else type.field_types()
        return () if isinstance(type, toy.FunctionType) else type.arguments

    return any(
        isinstance(each, toy.InterfaceType)
        or (isinstance(each, toy.RecordType | toy.EnumType) and each.declaration.to_string)
        for each in reachable([type], shown_inside)
    )


@query
def _shower(unit: Unit, type: toy.Type) -> Function:
    parameters = {"value": unit.types.lower(type)}
    return functions.helper(unit, "show", type, parameters, tac.STRING, _write_show)


def show_into(fb: FunctionBuilder, type: toy.Type, out: Value, value: Value) -> None:
    """Append what `show` gives to an array of bytes."""
    if whole := _in_one_piece(fb, type, value):
        fb.builder.emit(op.APPEND_BYTES, out, whole)
    elif type is toy.STRING:
        library.call(fb, "format.quote", out, value)
    elif isinstance(type, toy.ArrayType):
        library.call(fb, "array.show_items", out, value, types=type.arguments)
    elif isinstance(type, toy.MapType):
        library.call(fb, "map.show_entries", out, value, types=type.arguments)
    else:
        fb.builder.emit(op.CALL, out, value, subject=_appender(fb.unit, type))


def _in_one_piece(
    fb: FunctionBuilder, type: toy.Type, value: Value, into: Var | None = None
) -> Value | None:
    """The text of a value, unless that has to be put together from parts."""
    match type:
        case toy.RecordType(declared) | toy.EnumType(declared) if declared.to_string:
            return calls.call(fb, declared.to_string, type.arguments, [value], into)
        case toy.RecordType(record) if record.is_class:
            return string(f"<{record.name}>")
        case toy.FunctionType():
            return string("<fn>")
        case toy.PTR:
            return string("<ptr>")
        case toy.UNIT:
            return string("()")
        case _ if NUMBER_OR_BOOL.holds(value.type):
            return fb.builder.emit(op.TEXT, value, into=into)
    return None


def _write_show(fb: FunctionBuilder, type: toy.Type, parameters: Sequence[Var]) -> None:
    builder = fb.builder
    out = builder.emit(op.ARRAY, subject=tac.U8, into=fb.temporary(tac.BYTES, "out"))
    show_into(fb, type, out, parameters[0])
    builder.emit_return(builder.emit(op.FROM_BYTES, out))


@query
def _appender(unit: Unit, type: toy.Type) -> Function:
    lowered = unit.types.lower(type)
    parameters = {"out": tac.BYTES, "self": lowered}
    if isinstance(type, toy.InterfaceType):
        name = f"show_into[{lowered}]"
        return interfaces.dispatcher(
            unit, name, type, parameters, tac.UNIT, lambda held: _appender(unit, held)
        )
    return functions.helper(unit, "show_into", type, parameters, tac.UNIT, _write_appender)


def _write_appender(fb: FunctionBuilder, type: toy.Type, parameters: Sequence[Var]) -> None:
    builder = fb.builder
    out, value = parameters
    if whole := _in_one_piece(fb, type, value):
        builder.emit(op.APPEND_BYTES, out, whole)
    elif isinstance(type, toy.EnumType):
        for variant in builder.each_variant(value):
            builder.emit(op.APPEND_BYTES, out, string(variant.name))
            if variant.payload:
                types = type.payload_types(variant.tag)
                _append_parts(fb, out, types, builder.payloads(value, variant))
            builder.emit_return(NOTHING)
    elif isinstance(type, toy.RecordType):
        builder.emit(op.APPEND_BYTES, out, string(type.declaration.name))
        names = [field.name for field in type.declaration.fields]
        _append_parts(fb, out, type.field_types(), builder.fields(value), names)
    else:
        _append_parts(fb, out, type.arguments, builder.fields(value))
    builder.emit_return(NOTHING)


def _append_parts(
    fb: FunctionBuilder,
    out: Value,
    types: Sequence[toy.Type],
    parts: Iterable[Value],
    names: Sequence[str] = (),
) -> None:
    """Append `(1, 2)`, or with names `(x: 1, y: 2)`."""
    for index, (type, part) in enumerate(zip(types, parts, strict=True)):
        lead = (", " if index else "(") + (f"{names[index]}: " if names else "")
        fb.builder.emit(op.APPEND_BYTES, out, string(lead))
        show_into(fb, type, out, part)
    fb.builder.emit(op.APPEND_BYTES, out, string(")" if types else "()"))
