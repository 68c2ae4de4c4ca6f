"""Calls of what no library declares: `print` and its kin, and conversions."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from toyc.compiler.diagnostics import Edit, Fix
from toyc.compiler.source import Span
from toyc.compiler.toy.check.context import Context, Expected
from toyc.compiler.toy.check.infer.unification import assume_int, is_integer, is_number
from toyc.compiler.toy.check.messages.wording import quote
from toyc.compiler.toy.check.values.arguments import abandon, check_positional
from toyc.compiler.toy.syntax import ast
from toyc.compiler.toy.typed import tree
from toyc.compiler.toy.typed.types import (
    BOOL,
    INT,
    PTR,
    STRING,
    U8,
    U64,
    UNIT,
    ArrayType,
    FloatType,
    Type,
    TypeParameter,
    seen,
)

_CANNOT_CONVERT_NUM = "`Num` gives no conversions"


def check_builtin(
    cx: Context, call: ast.Call, builtin: tree.BuiltinName, name: ast.Name
) -> tree.Expression:
    needs: Sequence[Expected | None]
    result: Type = UNIT
    match builtin:
        case "print" | "eprint" | "write":
            needs = [None] * len(call.arguments)
        case "str":
            needs, result = [None], STRING
        case "assert":
            needs = [Expected(BOOL), Expected(STRING)][: max(len(call.arguments), 1)]
        case "panic":
            needs, result = [Expected(STRING)], cx.never(name.span)
        case "exit":
            needs, result = [Expected(INT)], cx.never(name.span)
    arguments = check_positional(cx, call, name, needs)
    return tree.BuiltinCall(builtin, arguments, type=result, span=name.span)


def check_conversion(cx: Context, call: ast.Call, type: Type, name: ast.Name) -> tree.Expression:
    span = name.span
    only = ast.ungrouped(call.arguments[0].value) if len(call.arguments) == 1 else None
    if type is PTR:
        if not isinstance(only, ast.IntLiteral) or only.value or call.arguments[0].name:
            cx.report.error(span, "the only pointer that can be written is the null one, `ptr(0)`")
        return tree.Constant(0, type=PTR, span=span)
    if type is STRING:
        need = Expected(ArrayType(U8), span, "this copies bytes; `str(x)` gives any value's text")
        (operand,) = check_positional(cx, call, name, [need])
    elif is_integer(type) or isinstance(type, FloatType):
        is_lone_u64 = type is U64 and isinstance(only, ast.IntLiteral) and not only.has_minus
        (operand,) = check_positional(cx, call, name, [Expected(U64) if is_lone_u64 else None])
        assume_int(operand.type)
        cx.when_whole(operand.type, span, partial(_check_operand, cx, type, span))
    else:
        help = "compare instead, as in `n != 0`" if type is BOOL else None
        if type.has_c_integer:
            ours = str(seen(type))
            help = Fix(f"write `{ours}(...)`, which is what TOY sees of it", Edit(ours))
        elif is_number(type):
            help = _CANNOT_CONVERT_NUM
        cx.report.error(span, f"nothing converts to `{type}`", help)
        return abandon(cx, call)
    return tree.Convert(operand, type=type, span=span)


def _check_operand(cx: Context, target: Type, span: Span, type: Type) -> None:
    if is_integer(type) or isinstance(type, FloatType) or (type is BOOL and is_integer(target)):
        return
    help = None
    if type is STRING:
        help = f"parse it with `{'to_int' if is_integer(target) else 'to_float'}()`"
    elif type is BOOL:
        help = f"go by way of an integer: `{target}(int(x))`"
    elif isinstance(type, TypeParameter) and is_number(type):
        help = _CANNOT_CONVERT_NUM
    cx.report.error(span, f"cannot convert {quote(type)} to `{target}`", help)
