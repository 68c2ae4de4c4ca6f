"""Lowers what builds a tuple, record, variant, array or map, and slices."""

from __future__ import annotations

from toyc.compiler.toy.lower import (
    arithmetic,
    conditionals,
    expressions,
    library,
    loops,
    places,
    tables,
)
from toyc.compiler.toy.lower.constants import literal_integer
from toyc.compiler.toy.lower.frame import Frame
from toyc.compiler.toy.typed import tree
from toyc.compiler.toy.typed import types as toy
from toyc.compiler.toy.typed.types import is_class
from toyc.ir import opcodes as op
from toyc.ir import types as tac
from toyc.ir.values import NOTHING, Value, Var, integer, string


def make(frame: Frame, node: tree.Expression, into: Var | None) -> Value:
    match node:
        case tree.MakeTuple(elements):
            parts = expressions.values(frame, elements)
            return frame.at(node.span).emit(op.TUPLE, *parts, into=into) if parts else NOTHING
        case tree.MakeVariant(variant, payload):
            parts = expressions.values(frame, payload)
            subject = frame.variant(node.type, variant.index)
            return frame.at(node.span).emit(op.VARIANT, *parts, subject=subject, into=into)
        case tree.MakeRecord():
            return _record(frame, node, into)
        case tree.MakeArray():
            return _array(frame, node, into)
        case tree.Repeat():
            return _repeat(frame, node, into)
        case tree.MakeMap():
            return _map(frame, node, into)
        case tree.Slice():
            return _slice(frame, node, into)
    raise NotImplementedError(node)


def _record(frame: Frame, node: tree.MakeRecord, into: Var | None) -> Value:
    evaluated = expressions.values(frame, [value for _, value in node.fields])
    by_index = {index: value for (index, _), value in zip(node.fields, evaluated, strict=True)}
    fields = [by_index[index] for index in range(len(by_index))]
    opcode = op.NEW if is_class(node.type) else op.STRUCT
    return frame.at(node.span).emit(opcode, *fields, subject=frame.lower(node.type), into=into)


def _array(frame: Frame, node: tree.MakeArray, into: Var | None) -> Value:
    is_long = len(node.elements) >= tables.FEWEST_ROWS
    if is_long and not all(isinstance(each, tree.Constant) for each in node.elements):
        return tables.array(frame, node)
    elements, type = expressions.values(frame, node.elements), frame.lower(node.type.arguments[0])
    return frame.at(node.span).emit(op.MAKE_ARRAY, *elements, subject=type, into=into)


def _repeat(frame: Frame, node: tree.Repeat, into: Var | None) -> Value:
    count = expressions.held(frame, expressions.value(frame, node.count), node.element)
    builder = frame.at(node.span)
    literal = literal_integer(count)
    if literal is None or literal < 0:
        conditionals.panic_if(frame, builder.emit(op.LT, count, integer(0)), "negative length")
    if _is_same_each_time(frame, node.element):
        element = expressions.value(frame, node.element)
        return frame.at(node.span).emit(op.FILL, count, element, into=into)
    array = builder.emit(op.RESERVE, count, subject=frame.lower(node.element.type))
    index = frame.temporary(tac.INT, "index")
    builder.assign(index, integer(0))
    with loops.counting(frame, index, count):
        element = expressions.value(frame, node.element)
        frame.at(node.span).emit(op.PUSH, array, element)
    return array


def _is_same_each_time(frame: Frame, node: tree.Expression) -> bool:
    """Whether evaluating it once cannot be told from doing so any number of times, even none."""
    match node:
        case tree.Constant() | tree.FunctionValue():
            return True
        case tree.Read(variable):
            return not places.may_be_unset(frame, variable)
        case tree.Member(operand) | tree.ToInterface(operand):
            return _is_same_each_time(frame, operand)
        case tree.Convert(operand):
            cannot_panic = not isinstance(frame.lower(operand.type), tac.FloatType)
            return cannot_panic and _is_same_each_time(frame, operand)
        case tree.MakeTuple(parts) | tree.MakeVariant(_, parts):
            return all(_is_same_each_time(frame, part) for part in parts)
        case tree.MakeRecord(fields) if not is_class(node.type):
            return all(_is_same_each_time(frame, part) for _, part in fields)
    return False


def _map(frame: Frame, node: tree.MakeMap, into: Var | None) -> Value:
    if len(node.entries) >= tables.FEWEST_ROWS:
        return tables.map_(frame, node)
    type = frame.concrete(node.type)
    assert isinstance(type, toy.MapType)
    frame.at(node.span)
    table = library.table(frame, type, "new", into=None if node.entries else into)
    for entry in node.entries:
        library.table(frame, type, "put", table, *expressions.values(frame, entry))
    return table


def _slice(frame: Frame, node: tree.Slice, into: Var | None) -> Value:
    written = [each for each in (node.container, node.start, node.end) if each]
    sequence, *ends = expressions.values(frame, written)
    builder = frame.at(node.span)
    length = places.length(frame, sequence)
    given = ends[0] if node.start else integer(0), ends[-1] if node.end else length
    start, end = (arithmetic.convert(builder, each, tac.INT) for each in given)
    if any(each.type == tac.U64 for each in given):
        _check_wide_ends(frame, builder.emit(op.OR, start, end), *given, length)
    builder.emit(op.CHECK_SLICE, start, end, length)
    opcode = op.SUBSTRING if sequence.type == tac.STRING else op.SLICE
    return builder.emit(opcode, sequence, start, end, into=into)


def _check_wide_ends(frame: Frame, bits: Value, start: Value, end: Value, length: Value) -> None:
    """A huge `u64` turns negative as an `int`, and `check_slice` would name it so in its panic."""
    builder = frame.builder
    with conditionals.failing_if(frame, builder.emit(op.LT, bits, integer(0))):
        first, last, size = (builder.emit(op.TEXT, each) for each in (start, end, length))
        words = string("slice "), first, string(".."), last, string(" out of bounds for length ")
        builder.emit(op.PANIC, builder.emit(op.CONCAT, *words, size))
