"""Numbers, strings and f-strings."""

from __future__ import annotations

import math
import struct
from functools import partial
from itertools import groupby

from toyc.compiler.source import Span
from toyc.compiler.toy.check.context import Context, Expected
from toyc.compiler.toy.check.infer.unification import (
    Kind,
    TypeVariable,
    head,
    is_integer,
    is_number,
    unify,
)
from toyc.compiler.toy.check.messages.wording import quote
from toyc.compiler.toy.check.values import expressions
from toyc.compiler.toy.syntax import ast
from toyc.compiler.toy.typed import tree
from toyc.compiler.toy.typed.types import BOOL, F32, INT, STRING, U8, FloatType, IntegerType, Type

_PLAIN_TYPES = {ast.ByteLiteral: U8, ast.BoolLiteral: BOOL, ast.StringLiteral: STRING}
_GREATEST_NUM = 127
"""Every number type holds the integers from 0 to this."""


def check_plain(
    _: Context, node: ast.ByteLiteral | ast.BoolLiteral | ast.StringLiteral, __: Expected | None
) -> tree.Expression:
    return tree.Constant(node.value, type=_PLAIN_TYPES[type(node)], span=node.span)


def check_number(
    cx: Context, node: ast.IntLiteral | ast.FloatLiteral, expected: Expected | None
) -> tree.Expression:
    is_whole = isinstance(node, ast.IntLiteral)
    type = head(expected.type) if expected else None
    if type is not None and (is_number(type) if is_whole else isinstance(type, FloatType)):
        constant = tree.Constant(0, type=type, span=node.span)
        _fill_in_value(cx, constant, node, type)
        return constant
    type = TypeVariable(Kind.INTEGER_LITERAL if is_whole else Kind.FLOAT_LITERAL, node.span)
    cx.open_literals.append(type)
    constant = tree.Constant(0, type=type, span=node.span)
    cx.when_whole(type, node.span, partial(_fill_in_value, cx, constant, node))
    return constant


def _fill_in_value(
    cx: Context, constant: tree.Constant, node: ast.IntLiteral | ast.FloatLiteral, type: Type
) -> None:
    if isinstance(type, FloatType):
        constant.value = _rounded(
            node.value if isinstance(node, ast.IntLiteral) else node.text, type
        )
        if math.isinf(constant.value):
            cx.report.error(node.span, f"{quote(node.span.text)} is too large for `{type}`")
    else:
        assert isinstance(node, ast.IntLiteral)
        constant.value = node.value
        check_fits(cx, node.value, type, node.span)


def check_fits(cx: Context, value: int, type: Type, span: Span) -> bool:
    if isinstance(type, IntegerType):
        if type.least <= value <= type.greatest:
            return True
        help = f"`{type}` holds {type.least} to {type.greatest}"
    else:
        if 0 <= value <= _GREATEST_NUM:
            return True
        help = f"`{type}` may be any number type, so its literals go from 0 to {_GREATEST_NUM}"
    cx.report.error(span, f"{quote(span.text)} does not fit `{type}`", help)
    return False


def _rounded(exact: int | str, type: FloatType) -> float:
    """The nearest value of the type, which may be infinite."""
    try:
        double = float(exact)
        if type is not F32 or double == 0 or math.isinf(double):
            return double
        from decimal import Decimal  # Slow to import, and few programs need it.

        # Rounding twice goes wrong if the first lands on a tie of the second. A double whose
        # last bit is set is never such a tie, so an inexact one is moved to its odd neighbour.
        if Decimal(exact) != Decimal(double) and struct.pack("<d", double)[0] % 2 == 0:
            above = Decimal(exact) > Decimal(double)
            double = math.nextafter(double, math.inf if above else -math.inf)
        return float(struct.unpack("<f", struct.pack("<f", double))[0])
    except OverflowError:
        return math.inf


def check_format(cx: Context, node: ast.FormatString, _: Expected | None) -> tree.Expression:
    parts: list[bytes | tree.Hole] = []
    for is_hole, run in groupby(node.parts, lambda part: isinstance(part, ast.Hole)):
        if is_hole:
            parts += [_hole(cx, part) for part in run if isinstance(part, ast.Hole)]
        else:
            parts.append(b"".join(part.value for part in run if not isinstance(part, ast.Hole)))
    return tree.Format(parts, type=STRING, span=node.span)


def _hole(cx: Context, node: ast.Hole) -> tree.Hole:
    value = expressions.check(cx, node.value)
    spec = node.spec
    if spec is None:
        return tree.Hole(value)
    type = head(value.type)
    if spec.kind in ("f", "e") and isinstance(type, TypeVariable) and type.is_literal:
        cx.open_literals.append(TypeVariable(Kind.FLOAT_LITERAL, node.value.span))
        unify(type, cx.open_literals[-1])
    cx.when_whole(type, node.span, partial(_check_spec, cx, spec))
    width, precision = (_size(cx, each, spec.span) for each in (spec.width, spec.precision))
    return tree.Hole(value, spec.align, spec.zero, width, spec.grouped, precision, spec.kind)


def _size(cx: Context, written: int | ast.Expr | None, span: Span) -> tree.Expression | None:
    if isinstance(written, int):
        return tree.Constant(written, type=INT, span=span)
    return expressions.check(cx, written, Expected(INT)) if written else None


def _check_spec(cx: Context, spec: ast.FormatSpec, type: Type) -> None:
    if spec.kind in ("f", "e") and not isinstance(type, FloatType):
        help = "convert it with `float(x)`" if is_integer(type) else None
        cx.report.error(
            spec.span, f"the format `{spec.kind}` takes a float, not {quote(type)}", help
        )
    elif spec.kind in ("x", "b") and not is_integer(type):
        cx.report.error(spec.span, f"the format `{spec.kind}` takes an integer, not {quote(type)}")
    elif spec.grouped and not is_number(type):
        cx.report.error(spec.span, f"grouping with `,` takes a number, not {quote(type)}")
    elif spec.zero and not is_number(type):
        cx.report.error(spec.span, f"padding with `0` takes a number, not {quote(type)}")
