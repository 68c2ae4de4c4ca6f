"""Assignments, and what may be assigned to."""

from __future__ import annotations

import re

from toyc.compiler.diagnostics import Edit, Fix, before
from toyc.compiler.source import Span
from toyc.compiler.toy.check.context import Context, Expected, broken
from toyc.compiler.toy.check.infer.unification import ERROR, head
from toyc.compiler.toy.check.messages.mismatches import holder_of
from toyc.compiler.toy.check.messages.wording import note_at, quote
from toyc.compiler.toy.check.resolve.namespace import Binding
from toyc.compiler.toy.check.values import expressions, names, operators
from toyc.compiler.toy.syntax import ast
from toyc.compiler.toy.typed import tree
from toyc.compiler.toy.typed.declarations import Variable
from toyc.compiler.toy.typed.types import STRING, RecordType, TupleType, Type, is_class
from toyc.compiler.toy.typed.walk import places

_ONE_NAME_ASSIGNED = re.compile(r"\s*:=")


def check_assignment(cx: Context, node: ast.Assign) -> tree.Statement:
    if node.operator is not None:
        return _update(cx, node, node.operator)
    target, type = _target(cx, node.target)
    holder = holder_of(target) if isinstance(target, tree.Index) else None
    expected = Expected(type, node.target.span, "expected by the type of this", holder)
    if isinstance(target, tree.Read):
        expected = Expected(type, target.variable.span, "it is declared here", target.variable)
    value = expressions.check(cx, node.value, expected)
    if type is ERROR and not places(target):
        value = broken(node.span)
    return tree.Assign(target, value, span=node.span)


def _update(cx: Context, node: ast.Assign, operator: str) -> tree.Statement:
    left = expressions.check(cx, node.target)
    place = _as_place(cx, left, node.target.span)
    operand = expressions.check(cx, node.value)
    step = tree.Step(operator, operand, node.operator_span)
    if place is None:
        return tree.Evaluate(operand, span=node.span)
    operators.check_step(cx, left, step, f"{operator}=")
    return tree.Update(place, step, span=node.span)


def _target(cx: Context, node: ast.Expr) -> tuple[tree.Target, Type]:
    node = ast.ungrouped(node)
    if isinstance(node, ast.TupleLiteral) and node.elements:
        parts = [_target(cx, element) for element in node.elements]
        return [target for target, _ in parts], TupleType([type for _, type in parts])
    if isinstance(node, ast.Name) and node.text == "_":
        return None, cx.unknown(node.span, "the type of what `_` discards")
    if isinstance(node, ast.Name):
        help = f"`:=` only assigns; to declare it, write `var {node.text}`"
        is_whole = _ONE_NAME_ASSIGNED.match(node.span.source.text, node.span.end)
        symbol = names.lookup(cx, node, Fix(help, before(node.span, "var ")) if is_whole else help)
        if isinstance(symbol, Binding):
            value = names.use_variable(cx, symbol, node.span)  # This does not count as reading it.
        else:
            value = names.as_value(cx, symbol, node)
    else:
        value = expressions.check(cx, node)
    place = _as_place(cx, value, node.span)
    return place, value.type if place else ERROR


def _as_place(
    cx: Context, value: tree.Expression, span: Span
) -> tree.Read | tree.Member | tree.Index | None:
    """`value`, if it is a place. Otherwise this reports why not."""
    if value.type is ERROR and isinstance(value, tree.Constant):
        return None
    root = value
    while isinstance(root, tree.Member) and not is_class(head(root.container.type)):
        root = root.container
    match root:
        case tree.Read(variable) if not variable.is_mutable:
            _report_immutable(cx, variable, span, is_whole=root is value)
            return None
        case tree.Read(variable):
            variable.is_assigned = True
        case tree.Index() if head(root.container.type) is STRING:
            help = "build a new one, or change its `bytes()` and call `string(bytes)`"
            cx.report.error(span, "a string cannot be changed", help)
            return None
        case tree.Index() | tree.Member():
            pass
        case _ if root is value:
            help = "only a `var`, an element or a field can be assigned"
            cx.report.error(span, f"cannot assign to {quote(span.text)}", help)
            return None
        case _:
            help = "structs and tuples are values: keep this one in a `var`, and change that"
            cx.report.error(span, "cannot assign to a field of a temporary copy", help)
            return None
    assert isinstance(value, (tree.Read, tree.Member, tree.Index))
    return value


def _report_immutable(cx: Context, variable: Variable, span: Span, is_whole: bool) -> None:
    name, role = variable.name, cx.session.bindings[variable].role
    what = f"`{name}`" if is_whole else f"a field of `{name}`"
    if name == "self":
        help = "return the new value instead"
        if not is_whole and isinstance(variable.type, RecordType):
            owner = variable.type.declaration.name
            help = (
                f"a struct's method has a copy: make `{owner}` a class, or return a new `{owner}`"
            )
        cx.report.error(span, f"cannot assign to {what}", help)
        return
    if role == "variable":
        keyword = cx.session.bindings[variable].keyword
        help = Fix("declare it with `var`", *([Edit("var", keyword)] if keyword else []))
    elif role == "function":
        help = "for a function that can change, write `var name := fn(...) { ... };`"
    elif role == "loop variable" and not is_whole:
        help = "it is a copy: assign to the element itself, as in `items[i].x := v`"
    else:
        help = f"make a copy that can change: `var {name} := {name};`"
    role_name = "`let`" if role == "variable" else role
    notes = note_at(variable.span, f"`{name}` is declared here")
    cx.report.error(span, f"cannot assign to {what}, which is a {role_name}", help, notes)
