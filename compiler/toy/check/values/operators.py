"""Unary and binary operators."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from toyc.compiler.parsing.fields import Fields
from toyc.compiler.source import Span
from toyc.compiler.toy.check.context import Context, Expected
from toyc.compiler.toy.check.infer.unification import (
    ERROR,
    assume_int,
    head,
    is_integer,
    is_number,
    unify,
)
from toyc.compiler.toy.check.messages.mismatches import report_operands
from toyc.compiler.toy.check.messages.wording import quote
from toyc.compiler.toy.check.values import expressions
from toyc.compiler.toy.syntax import ast
from toyc.compiler.toy.typed import tree
from toyc.compiler.toy.typed.types import (
    BOOL,
    STRING,
    ArrayType,
    Bound,
    FloatType,
    IntegerType,
    Type,
    TypeParameter,
)


class _Operands(Fields):
    """The types that an operator takes."""

    description: str
    include: Callable[[Type], bool]


_NUMBERS = _Operands("numbers", is_number)
_INTEGERS = _Operands("integers", is_integer)
_NEGATABLE = _Operands(
    "a signed integer or a float",
    lambda type: isinstance(type, FloatType) or (isinstance(type, IntegerType) and type.signed),
)
_ARITHMETIC = {
    "+": _Operands("numbers or strings", lambda type: is_number(type) or type is STRING),
    "%": _Operands("integers or floats", lambda t: is_integer(t) or isinstance(t, FloatType)),
    **dict.fromkeys(("-", "*", "/"), _NUMBERS),
    **dict.fromkeys(("&", "|", "^", "<<", ">>"), _INTEGERS),
}
_SHIFTS = ("<<", ">>")
_COMPARISONS: dict[str, Bound] = {
    "==": "Eq",
    "!=": "Eq",
    "<": "Ord",
    "<=": "Ord",
    ">": "Ord",
    ">=": "Ord",
}


def check_unary(cx: Context, node: ast.Unary, _: Expected | None) -> tree.Expression:
    span = Span(node.span.source, node.span.start, node.span.start + 1)
    if node.operator == "!":
        operand = expressions.check_condition(cx, node.operand)
        return tree.Unary("!", operand, type=BOOL, span=span)
    operand = expressions.check(cx, node.operand)
    operands = _NEGATABLE if node.operator == "-" else _INTEGERS
    type = _require(cx, operand.type, operands, node.operator, span)
    return tree.Unary(node.operator, operand, type=type, span=span)


def check_binary(cx: Context, node: ast.Binary, _: Expected | None) -> tree.Expression:
    """A chain may be any length, so this loops along it from its innermost left operand."""
    chain = [node]
    while isinstance(chain[-1].left, ast.Binary):
        chain.append(chain[-1].left)
    left = expressions.check(cx, chain[-1].left)
    for link in reversed(chain):
        if link.operator in _ARITHMETIC:
            left = _arithmetic(cx, left, link)
        elif link.operator in _COMPARISONS:
            left = _comparison(cx, left, link)
        else:
            left = _logical(cx, left, link)
    return left


def _arithmetic(cx: Context, left: tree.Expression, node: ast.Binary) -> tree.Expression:
    step = tree.Step(node.operator, _right_operand(cx, left, node), node.operator_span)
    type = check_step(cx, left, step, node.operator)
    if not isinstance(left, tree.Arithmetic):
        left = tree.Arithmetic(left, [], type=type, span=step.span)
    left.steps.append(step)
    left.type, left.span = type, step.span
    return left


def _right_operand(cx: Context, left: tree.Expression, node: ast.Binary) -> tree.Expression:
    # The commonest operand of all can take its type at once, with no unknown to solve.
    if isinstance(node.right, ast.IntLiteral) and node.operator not in _SHIFTS:
        type = head(left.type)
        if is_number(type):
            return expressions.check(cx, node.right, Expected(type))
    return expressions.check(cx, node.right)


def check_step(cx: Context, left: tree.Expression, step: tree.Step, written: str) -> Type:
    """The type of `left` with the step applied. `written` is the operator as the user wrote it."""
    if step.operator in _SHIFTS:
        require_integer(cx, step.operand.type, step.span, "a shift count is an integer")
    elif not unify(step.operand.type, left.type):
        report_operands(cx, written, step.span, left, step.operand)
        return ERROR
    elif step.operand.type is ERROR:
        return ERROR
    return _require(cx, left.type, _ARITHMETIC[step.operator], written, step.span)


def _comparison(cx: Context, left: tree.Expression, node: ast.Binary) -> tree.Expression:
    operator, span = node.operator, node.operator_span
    right = _right_operand(cx, left, node)
    if not unify(right.type, left.type):
        report_operands(cx, operator, span, left, right)
    elif not is_number(head(left.type)):
        bound = _COMPARISONS[operator]
        cx.require(left.type, bound, span, f"`{operator}` needs a type that is `{bound}`")
    return tree.Compare(operator, left, right, type=BOOL, span=span)


def _logical(cx: Context, left: tree.Expression, node: ast.Binary) -> tree.Expression:
    if not (isinstance(left, tree.Logical) and left.operator == node.operator):
        left = expressions.coerce(cx, left, node.left.span, Expected(BOOL))
        left = tree.Logical(node.operator, [left], type=BOOL, span=node.operator_span)
    left.operands.append(expressions.check_condition(cx, node.right))
    return left


def require_integer(cx: Context, type: Type, span: Span, need: str) -> None:
    def check(whole: Type) -> None:
        if not is_integer(whole):
            help = "convert it with `int(x)`" if isinstance(whole, FloatType) else None
            cx.report.error(span, f"{need}, not {quote(whole)}", help)

    assume_int(type)
    cx.when_whole(type, span, check)


def _require(cx: Context, type: Type, operands: _Operands, operator: str, span: Span) -> Type:
    """`type`, or `ERROR` if the operator is already known not to take it."""
    type = head(type)
    if operands.include(type):
        return type
    cx.when_whole(type, span, partial(_check_operand, cx, operands, operator, span))
    return type if type.is_open else ERROR


def _check_operand(cx: Context, operands: _Operands, operator: str, span: Span, type: Type) -> None:
    if operands.include(type):
        return
    help = None
    if isinstance(type, TypeParameter):
        if is_number(type):
            help = "`Num` gives only `+ - * /` and the comparisons"
        elif operands is not _NEGATABLE and operator[0] in "+-*/":
            help = f"give the type parameter a bound: `{type}: Num`"
    elif type is BOOL and operands is _INTEGERS:
        help = "for `bool`, write `&&`, `||`, `!=` or `!`"
    elif isinstance(type, ArrayType) and operator[0] == "+":
        help = "`a.extend(b)` adds the elements of one array to another"
    cx.report.error(span, f"`{operator}` takes {operands.description}, not {quote(type)}", help)
