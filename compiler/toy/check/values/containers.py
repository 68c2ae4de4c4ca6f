"""Literals of tuples, arrays and maps. What is expected of one is handed on to its elements."""

from __future__ import annotations

from toyc.compiler.toy.check.context import Context, Expected
from toyc.compiler.toy.check.infer.unification import ERROR, head
from toyc.compiler.toy.check.resolve.written_types import KEY_NEED
from toyc.compiler.toy.check.values import expressions
from toyc.compiler.toy.syntax import ast
from toyc.compiler.toy.typed import tree
from toyc.compiler.toy.typed.types import INT, ArrayType, MapType, TupleType, Type


def _expected_parts(
    expected: Expected | None, kind: type[Type], count: int
) -> list[Expected] | None:
    if expected is None:
        return None
    type = head(expected.type)
    if type is ERROR:
        return [expected] * count
    if isinstance(type, kind) and len(type.arguments) == count:
        return [expected.part(argument) for argument in type.arguments]
    return None


def check_tuple(cx: Context, node: ast.TupleLiteral, expected: Expected | None) -> tree.Expression:
    if parts := _expected_parts(expected, TupleType, len(node.elements)):
        pairs = zip(node.elements, parts, strict=True)
        elements = [expressions.check(cx, element, part) for element, part in pairs]
        type = TupleType([part.type for part in parts])
    else:
        elements = [expressions.check(cx, element) for element in node.elements]
        type = TupleType([element.type for element in elements])
    return tree.MakeTuple(elements, type=type, span=node.span)


def check_array(cx: Context, node: ast.ArrayLiteral, expected: Expected | None) -> tree.Expression:
    if parts := _expected_parts(expected, ArrayType, 1):
        each = parts[0]
    elif node.elements:
        each = expressions.common_type(cx, None, node.elements[0].span, "element")
    else:
        each = Expected(cx.unknown(node.span, "the type of this array's elements"))
    elements = [expressions.check(cx, element, each) for element in node.elements]
    return tree.MakeArray(elements, type=ArrayType(head(each.type)), span=node.span)


def check_repeat(cx: Context, node: ast.ArrayRepeat, expected: Expected | None) -> tree.Expression:
    parts = _expected_parts(expected, ArrayType, 1)
    element = expressions.check(cx, node.value, parts[0] if parts else None)
    count = expressions.check(cx, node.count, Expected(INT))
    type = ArrayType(parts[0].type if parts else element.type)
    return tree.Repeat(count, element, type=type, span=node.span)


def check_map(cx: Context, node: ast.MapLiteral, expected: Expected | None) -> tree.Expression:
    if parts := _expected_parts(expected, MapType, 2):
        key, value = parts
    elif node.entries:
        key = expressions.common_type(cx, None, node.entries[0].key.span, "key")
        value = expressions.common_type(cx, None, node.entries[0].value.span, "value")
    else:
        key = Expected(cx.unknown(node.span, "the type of this map's keys"))
        value = Expected(cx.unknown(node.span, "the type of this map's values"))
    entries = [
        (expressions.check(cx, entry.key, key), expressions.check(cx, entry.value, value))
        for entry in node.entries
    ]
    if not parts:  # An expected map type has had its key checked where it came from.
        cx.require(key.type, "Key", (node.entries[0].key if entries else node).span, KEY_NEED)
    return tree.MakeMap(entries, type=MapType(head(key.type), head(value.type)), span=node.span)
