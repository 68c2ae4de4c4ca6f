"""The way in for checking an expression, and the expressions that only pass a type along."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from toyc.compiler.diagnostics import Edit, Fix
from toyc.compiler.source import Span
from toyc.compiler.toy.check.context import Context, Expected, broken
from toyc.compiler.toy.check.control import matches
from toyc.compiler.toy.check.infer import limits
from toyc.compiler.toy.check.infer.bounds import declares
from toyc.compiler.toy.check.infer.unification import ERROR, head, poison, unify
from toyc.compiler.toy.check.messages.mismatches import report_mismatch
from toyc.compiler.toy.check.messages.wording import quote
from toyc.compiler.toy.check.resolve.library import is_prelude_enum
from toyc.compiler.toy.check.values import (
    access,
    calls,
    containers,
    lambdas,
    literals,
    names,
    operators,
)
from toyc.compiler.toy.syntax import ast
from toyc.compiler.toy.typed import tree
from toyc.compiler.toy.typed.types import BOOL, InterfaceType
from toyc.compiler.unhandled import unhandled

_CONDITION = Expected(BOOL)


def check(cx: Context, node: ast.Expr, expected: Expected | None = None) -> tree.Expression:
    """The typed form of `node`. If a type is expected, the result has it or is reported."""
    node = ast.ungrouped(node)
    if not (checker := _CHECKERS.get(type(node))):
        raise unhandled(node)
    value = checker(cx, node, expected)
    if value.type.arguments:
        limits.check_size(value.type)
    if expected is None or value.type is expected.type:
        return value
    return coerce(cx, value, node.span, expected)


def coerce(cx: Context, value: tree.Expression, span: Span, expected: Expected) -> tree.Expression:
    """`value` as the expected type: itself, or converted to an interface."""
    if unify(value.type, expected.type):
        return value
    wanted = head(expected.type)
    if isinstance(wanted, InterfaceType) and declares(head(value.type), wanted.declaration):
        return tree.ToInterface(value, type=wanted, span=value.span)
    report_mismatch(cx, value, span, expected)
    return value


def check_condition(cx: Context, node: ast.Expr) -> tree.Expression:
    return check(cx, node, _CONDITION)


def check_head(cx: Context, node: ast.Expr, expected: Expected | None = None) -> tree.Expression:
    """What a test, a `match` or a `for` looks at, whose literals nothing further on can settle."""
    mark = len(cx.open_literals)
    value = check(cx, node, expected)
    cx.settle_literals(mark)
    return value


def common_type(cx: Context, expected: Expected | None, first: Span, part: str) -> Expected:
    """What each of several branches or elements must be. With no outer need, the first decides."""
    if expected is not None:
        return expected
    return Expected(
        cx.unknown(first, f"the type of this {part}"), first, f"the first {part} is here"
    )


def _conditional(cx: Context, node: ast.Conditional, expected: Expected | None) -> tree.Expression:
    each = common_type(cx, expected, node.choices[0].value.span, "branch")
    branches = [
        tree.Branch(check_condition(cx, choice.condition), check(cx, choice.value, each))
        for choice in node.choices
    ]
    return tree.If(branches, check(cx, node.otherwise, each), type=each.type, span=node.span)


def _try(cx: Context, node: ast.Try, _: Expected | None) -> tree.Expression:
    cx.calls_seen += 1
    span = node.question_span
    operand = check(cx, node.operand)
    type = cx.known(operand.type, node.operand.span, "apply `?` to it")
    if type is ERROR:
        return broken(span)
    if not (is_prelude_enum(type, "Option") or is_prelude_enum(type, "Result")):
        return cx.fail(span, f"`?` takes an `Option` or a `Result`, not {quote(type)}")

    frame = cx.frames[-1]
    result = None if frame.try_panics else frame.result
    if result and cx.refuse_to_leave_defer(
        span, "?", "handle it there, with `match` or `unwrap()`"
    ):
        return broken(span)
    if result:
        success = cx.unknown(span, "the result type of this lambda")
        returned = type.with_arguments([success, *type.arguments[1:]])
        if not unify(returned, result.type):
            cx.report.error(
                span,
                f"`?` returns {quote(returned)} here, but the result type is {quote(result.type)}",
                _try_advice(is_prelude_enum(type, "Result"), result),
                result.notes,
            )
            poison(returned)
    elif not frame.try_panics:
        cx.report.error(
            span, "a field's default cannot hold `?`", Fix("write `.unwrap()`", Edit(".unwrap()"))
        )
    return tree.Try(operand, result.type if result else None, type=type.arguments[0], span=span)


def _try_advice(on_result: bool, result: Expected) -> str:
    if not is_prelude_enum(head(result.type), "Result"):
        return "change the result type, or use `match`, `unwrap()` or `unwrap_or(fallback)`"
    return "convert the error with `map_err(f)`" if on_result else "give an error with `ok_or(e)`"


# Each checker is told what is expected, as a guide. `check` then holds its result to that.
_CHECKERS: dict[type, Callable[[Context, Any, Expected | None], tree.Expression]] = {
    ast.Name: names.check_name,
    ast.IntLiteral: literals.check_number,
    ast.FloatLiteral: literals.check_number,
    ast.ByteLiteral: literals.check_plain,
    ast.BoolLiteral: literals.check_plain,
    ast.StringLiteral: literals.check_plain,
    ast.FormatString: literals.check_format,
    ast.TupleLiteral: containers.check_tuple,
    ast.ArrayLiteral: containers.check_array,
    ast.ArrayRepeat: containers.check_repeat,
    ast.MapLiteral: containers.check_map,
    ast.Unary: operators.check_unary,
    ast.Binary: operators.check_binary,
    ast.Call: calls.check_call,
    ast.Index: access.check_index,
    ast.Slice: access.check_slice,
    ast.Member: access.check_member,
    ast.TupleField: access.check_tuple_field,
    ast.Try: _try,
    ast.Conditional: _conditional,
    ast.Lambda: lambdas.check_lambda,
    ast.Match: matches.check_expression,
}
