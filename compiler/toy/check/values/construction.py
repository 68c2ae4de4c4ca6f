"""Calls that build a struct, a class or a variant."""

from __future__ import annotations

from toyc.compiler.diagnostics import Edit, Fix
from toyc.compiler.toy.check.context import Context, Expected
from toyc.compiler.toy.check.infer.unification import poison
from toyc.compiler.toy.check.messages.wording import count, note_at
from toyc.compiler.toy.check.resolve.namespace import Variants
from toyc.compiler.toy.check.values import names
from toyc.compiler.toy.check.values.arguments import (
    abandon,
    check_in_order,
    check_positional,
    expect_arguments,
    expect_result,
)
from toyc.compiler.toy.syntax import ast
from toyc.compiler.toy.typed import tree
from toyc.compiler.toy.typed.declarations import Alias, Record
from toyc.compiler.toy.typed.types import EnumType, RecordType, bind, substitute


def check_variant(
    cx: Context,
    call: ast.Call,
    variants: Variants,
    name: ast.Name,
    expected: Expected | None,
    alias: Alias | None,
) -> tree.Expression:
    variant = names.only_variant(cx, variants, name)
    if variant is None:
        return abandon(cx, call)
    if not variant.payload:
        parentheses = call.span._replace(start=call.callee.span.end)
        help = Fix("leave out the parentheses", Edit("", parentheses))
        cx.report.error(name.span, f"`{name.text}` holds no values", help)
        return abandon(cx, call)
    enum = variant.enum
    type = EnumType(enum, cx.instantiate(enum.name, enum.type_parameters, name.span))
    cx.settle_by_alias(type.arguments, alias, name.span)
    given = bind(enum.type_parameters, type.arguments)
    declared = [(part, variant.span) for part in variant.payload]
    needs = expect_arguments(call, name, declared, given, expect_result(type, expected))
    payload = check_positional(cx, call, name, needs, variant.span)
    return tree.MakeVariant(variant, payload, type=type, span=name.span)


def check_record(
    cx: Context,
    call: ast.Call,
    record: Record,
    name: ast.Name,
    expected: Expected | None,
    alias: Alias | None,
) -> tree.Expression:
    span = name.span
    type = RecordType(record, cx.instantiate(record.name, record.type_parameters, span))
    cx.settle_by_alias(type.arguments, alias, span)
    given = bind(record.type_parameters, type.arguments)
    settled_by = expect_result(type, expected)
    indices = _match_fields(cx, call, record, name)
    if indices is None:
        abandon(cx, call)
        poison(type)
        return tree.MakeRecord([], type=type, span=span)

    declared = [(record.fields[index].type, record.fields[index].span) for index in indices]
    needs = expect_arguments(call, name, declared, given, settled_by)
    values = check_in_order(cx, [argument.value for argument in call.arguments], needs)
    fields = dict(zip(indices, values, strict=True))
    for index, field in enumerate(record.fields):
        if index not in fields and field.default:
            field_type = substitute(field.type, given)
            fields[index] = tree.Call(field.default, type.arguments, [], type=field_type, span=span)
    return tree.MakeRecord(list(fields.items()), type=type, span=span)


def _match_fields(cx: Context, call: ast.Call, record: Record, name: ast.Name) -> list[int] | None:
    """The index of the field that each argument gives, or None if they do not add up."""
    declared = note_at(record.span, "it is declared here")
    indices: dict[int, ast.Argument] = {}
    after_named = False
    for position, argument in enumerate(call.arguments):
        label = argument.name
        index = record.field_index(label.text) if label else position
        if label and index is None:
            help = cx.session.guess(label.text, [field.name for field in record.fields])
            cx.report.error(label.span, f"`{record.name}` has no field `{label.text}`", help)
        elif label and index in indices:
            first = note_at(indices[index].span, "it is first given here")
            cx.report.error(label.span, f"the field `{label.text}` is given twice", notes=first)
        elif not label and after_named:
            cx.report.error(argument.span, "an argument without a name cannot follow a named one")
        elif index is None or index >= len(record.fields):
            fields = count(len(record.fields), "field")
            message = f"`{record.name}` has {fields}, but is given {len(call.arguments)}"
            cx.report.error(name.span, message, notes=declared)
        else:
            indices[index] = argument
            after_named = label is not None
            if label:
                cx.session.note_use(label, record.fields[index])
            continue
        return None

    missing = [f.name for i, f in enumerate(record.fields) if i not in indices and not f.default]
    if missing:
        listed = ", ".join(f"`{field}`" for field in missing)
        cx.report.error(name.span, f"`{record.name}` needs a value for {listed}", notes=declared)
        return None
    return list(indices)
