"""Lowers comparisons, and generates the functions that compare compound values by content."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Final

from toyc.compiler.toy.lower import expressions, functions, library
from toyc.compiler.toy.lower.function_builder import FunctionBuilder
from toyc.compiler.toy.lower.queries import query
from toyc.compiler.toy.lower.types import part_types
from toyc.compiler.toy.lower.unit import Unit
from toyc.compiler.toy.typed import tree
from toyc.compiler.toy.typed import types as toy
from toyc.ir import opcodes as op
from toyc.ir import types as tac
from toyc.ir.module import Block, Function
from toyc.ir.rules import COMPARABLE
from toyc.ir.values import FALSE, TRUE, Value, Var, integer

_OPCODES: Final = {"==": op.EQ, "!=": op.NE, "<": op.LT, "<=": op.LE, ">": op.GT, ">=": op.GE}
_MIRRORED: Final = {">": "<", ">=": "<="}
_FUNCTION_NAMES: Final = {"==": "equal", "<": "less", "<=": "less_or_equal"}


def comparison(fb: FunctionBuilder, node: tree.Compare, into: Var | None) -> Value:
    # Beside a variant that holds nothing, as in `x == None`, only the variant matters.
    is_equality = node.operator in ("==", "!=")
    if is_equality and isinstance(node.right, tree.MakeVariant) and not node.right.payload:
        left = expressions.value(fb, node.left)
        variant = fb.variant(node.left.type, node.right.variant.index)
        builder = fb.at(node.span)
        if node.operator == "==":
            return builder.emit(op.IS, left, subject=variant, into=into)
        return builder.emit(op.NOT, builder.emit(op.IS, left, subject=variant), into=into)
    left, right = expressions.values(fb, (node.left, node.right))
    fb.at(node.span)
    return compare(fb, node.operator, fb.concrete(node.left.type), left, right, into)


def compare(
    fb: FunctionBuilder, operator: str, type: toy.Type, a: Value, b: Value, into: Var | None = None
) -> Value:
    builder = fb.builder
    # TAC compares references by identity, which TOY wants only of objects.
    if COMPARABLE.holds(a.type) and not isinstance(type, toy.ArrayType | toy.MapType):
        return builder.emit(_OPCODES[operator], a, b, into=into)
    if operator == "!=":
        return builder.emit(op.NOT, compare(fb, "==", type, a, b), into=into)
    if operator in _MIRRORED:
        return compare(fb, _MIRRORED[operator], type, b, a, into)
    name = _FUNCTION_NAMES[operator]
    if isinstance(type, toy.ArrayType | toy.MapType):
        module = "array" if isinstance(type, toy.ArrayType) else "map"
        return library.call(fb, f"{module}.{name}", a, b, types=type.arguments, into=into)
    return builder.emit(op.CALL, a, b, subject=_comparer(fb.unit, operator, type), into=into)


@query
def _comparer(unit: Unit, operator: str, type: toy.Type) -> Function:
    write = _write_equal if operator == "==" else partial(_write_order, operator)
    parameters = dict.fromkeys("ab", unit.types.lower(type))
    return functions.helper(unit, _FUNCTION_NAMES[operator], type, parameters, tac.BOOL, write)


def _write_equal(fb: FunctionBuilder, type: toy.Type, parameters: Sequence[Var]) -> None:
    builder = fb.builder
    a, b = parameters
    different = fb.block("different")
    if not isinstance(type, toy.EnumType):
        _require_equal(fb, part_types(type), builder.fields(a), builder.fields(b), different)
        builder.emit_return(TRUE)
    elif not any(variant.payload for variant in type.declaration.variants):
        builder.emit_return(builder.emit(op.EQ, _tag(fb, type, a), _tag(fb, type, b)))
    else:
        for variant in builder.each_variant(a):
            builder.go_on_if(builder.emit(op.IS, b, subject=variant), "same", different)
            left, right = builder.payloads(a, variant), builder.payloads(b, variant)
            _require_equal(fb, type.payload_types(variant.tag), left, right, different)
            builder.emit_return(TRUE)
    builder.enter(different)
    builder.emit_return(FALSE)


def _require_equal(
    fb: FunctionBuilder,
    types: Iterable[toy.Type],
    left: Iterable[Value],
    right: Iterable[Value],
    different: Block,
) -> None:
    for type, a, b in zip(types, left, right, strict=True):
        fb.builder.go_on_if(compare(fb, "==", type, a, b), "same", different)


def _write_order(
    operator: str, fb: FunctionBuilder, type: toy.Type, parameters: Sequence[Var]
) -> None:
    builder = fb.builder
    a, b = parameters
    if not isinstance(type, toy.EnumType):
        _order_parts(operator, fb, part_types(type), builder.fields(a), builder.fields(b))
        return
    by_tags = fb.block("by_tags")
    if any(variant.payload for variant in type.declaration.variants):
        for variant in builder.each_variant(a):
            builder.go_on_if(builder.emit(op.IS, b, subject=variant), "same", by_tags)
            left, right = builder.payloads(a, variant), builder.payloads(b, variant)
            _order_parts(operator, fb, type.payload_types(variant.tag), left, right)
    builder.enter(by_tags)
    builder.emit_return(builder.emit(_OPCODES[operator], _tag(fb, type, a), _tag(fb, type, b)))


def _order_parts(
    operator: str,
    fb: FunctionBuilder,
    types: Sequence[toy.Type],
    left: Iterable[Value],
    right: Iterable[Value],
) -> None:
    """The first parts that differ decide; if none do, the last ones give the right answer."""
    builder = fb.builder
    for number, (type, a, b) in enumerate(zip(types, left, right, strict=True), 1):
        same = fb.block("same")
        if number < len(types):
            different = fb.block("different")
            builder.branch(compare(fb, "==", type, a, b), same, different)
            builder.enter(different)
        builder.emit_return(compare(fb, operator, type, a, b))
        builder.enter(same)
    builder.emit_return(TRUE if operator == "<=" else FALSE)


def _tag(fb: FunctionBuilder, type: toy.Type, value: Value) -> Value:
    """The index of an enum value's variant."""
    return fb.builder.emit(op.CALL, value, subject=_tagger(fb.unit, type))


@query
def _tagger(unit: Unit, type: toy.Type) -> Function:
    parameters = {"value": unit.types.lower(type)}
    return functions.helper(unit, "tag", type, parameters, tac.INT, _write_tag)


def _write_tag(fb: FunctionBuilder, _: toy.Type, parameters: Sequence[Var]) -> None:
    for variant in fb.builder.each_variant(parameters[0]):
        fb.builder.emit_return(integer(variant.tag))
