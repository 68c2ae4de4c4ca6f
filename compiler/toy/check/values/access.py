"""Reaching into a value: fields, methods, indices and slices."""

from __future__ import annotations

from collections.abc import Collection, Iterable

from toyc.compiler.toy.check.context import ANYTHING, Context, Expected, broken
from toyc.compiler.toy.check.infer.unification import ERROR, poison
from toyc.compiler.toy.check.messages import hints
from toyc.compiler.toy.check.messages.wording import count, quote
from toyc.compiler.toy.check.resolve.library import is_prelude_enum
from toyc.compiler.toy.check.values import expressions, names, operators
from toyc.compiler.toy.syntax import ast
from toyc.compiler.toy.typed import tree
from toyc.compiler.toy.typed.declarations import Alias, Function, Interface, TypeDeclaration
from toyc.compiler.toy.typed.index import Choices
from toyc.compiler.toy.typed.types import (
    STRING,
    U8,
    ArrayType,
    EnumType,
    FunctionType,
    InterfaceType,
    MapType,
    RecordType,
    TupleType,
    Type,
    TypeParameter,
    bind,
    substitute,
)


def check_member(cx: Context, node: ast.Member, _: Expected | None) -> tree.Expression:
    name = node.name
    if (symbol := names.resolve_path(cx, node)) is not None:
        return names.as_value(cx, symbol, name)
    container = expressions.check(cx, node.base)
    type = cx.known(container.type, node.base.span, f"find its field `{name.text}`")
    if field := find_field(cx, container, type, name):
        return field
    if find_method(cx, type, name.text):
        help = f"call it: `{name.text}(...)`; as a function, wrap that call in a lambda"
        return cx.fail(name.span, f"`{name.text}` is a method, so it can only be called", help)
    return report_no_member(cx, type, name, "field")


def find_field(
    cx: Context, container: tree.Expression, type: Type, name: ast.Name
) -> tree.Expression | None:
    if isinstance(type, RecordType):
        record = type.declaration
        if (index := record.field_index(name.text)) is not None:
            cx.session.note_use(name, record.fields[index])
            given = bind(record.type_parameters, type.arguments)
            field_type = substitute(record.fields[index].type, given)
            return tree.Member(container, index, type=field_type, span=name.span)
    return None


def find_method(cx: Context, type: Type, name: str) -> Function | None:
    """The function of that name that `type` has, whether or not it takes `self`."""
    for owner in _owners(type):
        if name in owner.functions:
            return owner.functions[name]
    if name in _library_methods(cx, type):
        library = cx.session.library.methods_of(type)
        assert library is not None
        library.finish(library.methods[name])
        return library.methods[name]
    return None


def _owners(type: Type) -> list[TypeDeclaration]:
    if isinstance(type, (RecordType, EnumType, InterfaceType)):
        return [type.declaration]
    if isinstance(type, TypeParameter):
        return [bound for bound in type.bounds if isinstance(bound, Interface)]
    return []


def _library_methods(cx: Context, type: Type) -> Collection[str]:
    library = cx.session.library.methods_of(type)
    if library is None:
        return ()
    return library.methods if cx.namespace.module.is_library else library.public_methods


def report_no_member(cx: Context, type: Type, name: ast.Name, what: str) -> tree.Expression:
    if type is ERROR:
        return broken(name.span)
    members = [*_library_methods(cx, type), *(f for o in _owners(type) for f in o.functions)]
    if isinstance(type, RecordType):
        members += [field.name for field in type.declaration.fields]
    cx.session.offer(name, lambda: _members(cx, type, members))
    help = hints.for_member(cx.session, type, name.text, members)
    if help is None and isinstance(type, TypeParameter):
        help = f"a type parameter has only the methods of its bounds, as in `{type}: Interface`"
    elif help is None and (is_prelude_enum(type, "Option") or is_prelude_enum(type, "Result")):
        help = "to reach what it holds, use `match`, `?` or `unwrap()`"
    failed = cx.fail(name.span, f"{quote(type)} has no {what} `{name.text}`", help)
    poison(type)
    return failed


def _members(cx: Context, type: Type, names: Iterable[str]) -> Choices:
    found: Choices = {
        str(n): None for n in range(len(type.arguments)) if type.__class__ is TupleType
    }
    for name in names:
        if (method := find_method(cx, type, name)) and method.is_method:
            found[name] = method.inherits or method
    if isinstance(type, RecordType):
        found |= {field.name: field for field in type.declaration.fields}
    return found


def check_tuple_field(cx: Context, node: ast.TupleField, _: Expected | None) -> tree.Expression:
    span = node.index_span
    container = expressions.check(cx, node.base)
    type = cx.known(container.type, node.base.span, "find its field")
    if type is ERROR:
        return broken(span)
    if isinstance(type, TupleType) and node.index < len(type.arguments):
        return tree.Member(container, node.index, type=type.arguments[node.index], span=span)
    help = None
    if isinstance(type, TupleType) and type.arguments:
        help = f"it has {count(len(type.arguments), 'field')}, counted from 0"
    return cx.fail(span, f"{quote(type)} has no field {quote(span.text)}", help)


def check_index(cx: Context, node: ast.Index, _: Expected | None) -> tree.Expression:
    span = node.bracket_span
    symbol = names.find(cx, node.base.text) if isinstance(node.base, ast.Name) else None
    if isinstance(symbol, (Function, TypeDeclaration, Alias)) and symbol.type_parameters:
        help = "they are inferred; to give them, write the type of the variable or parameter"
        return cx.fail(span, "type arguments are written only in types", help)
    container = expressions.check(cx, node.base)
    type = cx.known(container.type, node.base.span, "index it")
    if isinstance(type, MapType):
        key = Expected(type.key, node.base.span, "this map has keys of that type")
        index = expressions.check(cx, node.index, key)
        return tree.Index(container, index, type=type.value, span=span)
    if isinstance(type, ArrayType) or type is STRING:
        element = type.element if isinstance(type, ArrayType) else U8
        return tree.Index(container, _position(cx, node.index), type=element, span=span)
    expressions.check(cx, node.index, ANYTHING)
    if type is ERROR:
        return broken(span)
    advice = {TupleType: "write `t.0` or `t.1`", FunctionType: "call it with `(...)`"}
    return cx.fail(span, f"cannot index {quote(type)}", advice.get(type.__class__))


def check_slice(cx: Context, node: ast.Slice, _: Expected | None) -> tree.Expression:
    span = node.bracket_span
    container = expressions.check(cx, node.base)
    type = cx.known(container.type, node.base.span, "slice it")
    start, end = [_position(cx, end) if end else None for end in (node.start, node.end)]
    if isinstance(type, ArrayType) or type is STRING:
        return tree.Slice(container, start, end, type=type, span=span)
    if type is ERROR:
        return broken(span)
    return cx.fail(span, f"cannot slice {quote(type)}", "only arrays and strings have slices")


def _position(cx: Context, node: ast.Expr) -> tree.Expression:
    index = expressions.check(cx, node)
    operators.require_integer(cx, index.type, node.span, "an index is an integer")
    return index
