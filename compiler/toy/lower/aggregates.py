"""Lowers what builds a tuple, record, variant, array or map, and slices."""

from __future__ import annotations

from toyc.compiler.toy.lower import (
    arithmetic,
    c_ranges,
    conditionals,
    expressions,
    library,
    loops,
    places,
    tables,
)
from toyc.compiler.toy.lower.constants import literal_integer
from toyc.compiler.toy.lower.function_builder import FunctionBuilder
from toyc.compiler.toy.typed import tree
from toyc.compiler.toy.typed import types as toy
from toyc.compiler.toy.typed.types import is_class
from toyc.compiler.unhandled import unhandled
from toyc.ir import opcodes as op
from toyc.ir import types as tac
from toyc.ir.values import NOTHING, Value, Var, integer, string


def make(fb: FunctionBuilder, node: tree.Expression, into: Var | None) -> Value:
    match node:
        case tree.MakeTuple(elements):
            parts = expressions.values(fb, elements)
            return fb.at(node.span).emit(op.TUPLE, *parts, into=into) if parts else NOTHING
        case tree.MakeVariant(variant, payload):
            parts = expressions.values(fb, payload)
            subject = fb.variant(node.type, variant.index)
            return fb.at(node.span).emit(op.VARIANT, *parts, subject=subject, into=into)
        case tree.MakeRecord():
            return _record(fb, node, into)
        case tree.MakeArray():
            return _array(fb, node, into)
        case tree.Repeat():
            return _repeat(fb, node, into)
        case tree.MakeMap():
            return _map(fb, node, into)
        case tree.Slice():
            return _slice(fb, node, into)
    raise unhandled(node)


def _record(fb: FunctionBuilder, node: tree.MakeRecord, into: Var | None) -> Value:
    evaluated = expressions.values(fb, [value for _, value in node.fields])
    by_index = {index: value for (index, _), value in zip(node.fields, evaluated, strict=True)}
    fields = [by_index[index] for index in range(len(by_index))]
    opcode = op.NEW if is_class(node.type) else op.STRUCT
    builder, type = fb.at(node.span), fb.lower(node.type)
    for index, value in enumerate(fields):
        c_ranges.check_part(builder, type, (index,), value)
    return builder.emit(opcode, *fields, subject=type, into=into)


def _array(fb: FunctionBuilder, node: tree.MakeArray, into: Var | None) -> Value:
    is_long = len(node.elements) >= tables.FEWEST_ROWS
    if is_long and not all(isinstance(each, tree.Constant) for each in node.elements):
        return tables.array(fb, node)
    elements, type = expressions.values(fb, node.elements), fb.lower(node.type.arguments[0])
    return fb.at(node.span).emit(op.ARRAY, *elements, subject=type, into=into)


def _repeat(fb: FunctionBuilder, node: tree.Repeat, into: Var | None) -> Value:
    count = expressions.held(fb, expressions.value(fb, node.count), node.element)
    builder = fb.at(node.span)
    literal = literal_integer(count)
    if literal is None or literal < 0:
        conditionals.panic_if(fb, builder.emit(op.LT, count, integer(0)), "negative length")
    if _is_same_each_time(fb, node.element):
        element = expressions.value(fb, node.element)
        return fb.at(node.span).emit(op.FILL, count, element, into=into)
    array = builder.emit(op.RESERVE, count, subject=fb.lower(node.element.type))
    index = fb.temporary(tac.INT, "index")
    builder.assign(index, integer(0))
    with loops.counting(fb, index, count):
        element = expressions.value(fb, node.element)
        fb.at(node.span).emit(op.PUSH, array, element)
    return array


def _is_same_each_time(fb: FunctionBuilder, node: tree.Expression) -> bool:
    """Whether evaluating it once cannot be told from doing so any number of times, even none."""
    match node:
        case tree.Constant() | tree.FunctionValue():
            return True
        case tree.Read(variable):
            return not places.may_be_unset(fb, variable)
        case tree.Member(operand) | tree.ToInterface(operand):
            return _is_same_each_time(fb, operand)
        case tree.Convert(operand):
            cannot_panic = not isinstance(fb.lower(operand.type), tac.FloatType)
            return cannot_panic and _is_same_each_time(fb, operand)
        case tree.MakeTuple(parts) | tree.MakeVariant(_, parts):
            return all(_is_same_each_time(fb, part) for part in parts)
        case tree.MakeRecord(fields) if not is_class(node.type):
            return all(_is_same_each_time(fb, part) for _, part in fields)
    return False


def _map(fb: FunctionBuilder, node: tree.MakeMap, into: Var | None) -> Value:
    if len(node.entries) >= tables.FEWEST_ROWS:
        return tables.map_(fb, node)
    type = fb.concrete(node.type)
    assert isinstance(type, toy.MapType)
    fb.at(node.span)
    table = library.table(fb, type, "new", into=None if node.entries else into)
    for entry in node.entries:
        library.table(fb, type, "put", table, *expressions.values(fb, entry))
    return table


def _slice(fb: FunctionBuilder, node: tree.Slice, into: Var | None) -> Value:
    written = [each for each in (node.container, node.start, node.end) if each]
    sequence, *ends = expressions.values(fb, written)
    builder = fb.at(node.span)
    length = places.length(fb, sequence)
    given = ends[0] if node.start else integer(0), ends[-1] if node.end else length
    start, end = (arithmetic.convert(builder, each, tac.INT) for each in given)
    if any(each.type == tac.U64 for each in given):
        _check_wide_ends(fb, builder.emit(op.OR, start, end), *given, length)
    builder.emit(op.CHECK_SLICE, start, end, length)
    opcode = op.SUBSTRING if sequence.type == tac.STRING else op.SLICE
    return builder.emit(opcode, sequence, start, end, into=into)


def _check_wide_ends(
    fb: FunctionBuilder, bits: Value, start: Value, end: Value, length: Value
) -> None:
    """A huge `u64` turns negative as an `int`, and `check_slice` would name it so in its panic."""
    builder = fb.builder
    with conditionals.failing_if(fb, builder.emit(op.LT, bits, integer(0))):
        first, last, size = (builder.emit(op.TEXT, each) for each in (start, end, length))
        words = string("slice "), first, string(".."), last, string(" out of bounds for length ")
        builder.emit(op.PANIC, builder.emit(op.CONCAT, *words, size))
