"""Calls: telling their kinds apart, and those of functions, methods and values."""

from __future__ import annotations

from toyc.compiler.diagnostics import Edit, Fix
from toyc.compiler.toy.check.context import Context, Expected
from toyc.compiler.toy.check.infer.unification import ERROR, head, poison, unify
from toyc.compiler.toy.check.messages.wording import quote
from toyc.compiler.toy.check.resolve.namespace import (
    AliasMember,
    Builtin,
    Symbol,
    Variants,
    aliased,
    describe,
)
from toyc.compiler.toy.check.values import (
    access,
    builtin_calls,
    construction,
    expressions,
    names,
)
from toyc.compiler.toy.check.values.arguments import (
    abandon,
    check_positional,
    expect_arguments,
    expect_result,
)
from toyc.compiler.toy.syntax import ast
from toyc.compiler.toy.typed import tree
from toyc.compiler.toy.typed.declarations import Alias, Enum, Function, Interface, Record
from toyc.compiler.toy.typed.types import BasicType, FunctionType, bind, substitute


def check_call(cx: Context, call: ast.Call, expected: Expected | None) -> tree.Expression:
    cx.calls_seen += 1
    callee = ast.ungrouped(call.callee)
    if isinstance(callee, (ast.Name, ast.Member)):
        name = callee.name if isinstance(callee, ast.Member) else callee
        if (symbol := names.resolve_path(cx, callee)) is not None:
            return _call_symbol(cx, call, symbol, name, expected)
    if isinstance(call.callee, ast.Member):
        return _call_member(cx, call, call.callee, expected)
    value = expressions.check(cx, callee)
    return _call_value(cx, call, value, ast.Name(callee.span, ""), expected)


def _call_symbol(
    cx: Context, call: ast.Call, symbol: Symbol, name: ast.Name, expected: Expected | None
) -> tree.Expression:
    alias = None
    if isinstance(symbol, AliasMember):
        alias, symbol = symbol.alias, symbol.member
    elif isinstance(symbol, Alias):
        alias, symbol = symbol, aliased(symbol)
    match symbol:
        case Function():
            return _call_function(cx, call, symbol, name, None, expected, alias)
        case Builtin():
            return builtin_calls.check_builtin(cx, call, symbol.name, name)
        case Record():
            return construction.check_record(cx, call, symbol, name, expected, alias)
        case Variants():
            return construction.check_variant(cx, call, symbol, name, expected, alias)
        case BasicType() if symbol is not ERROR:
            return builtin_calls.check_conversion(cx, call, symbol, name)
        case Enum() | Interface():
            help = None
            if isinstance(symbol, Enum):
                help = f"name one of its variants, as in `{name.text}.{symbol.variants[0].name}`"
            message = f"`{name.text}` is {describe(symbol)}, so it cannot be called"
            cx.report.error(name.span, message, help)
            return abandon(cx, call)
    return _call_value(cx, call, names.as_value(cx, symbol, name), name, expected)


def _call_member(
    cx: Context, call: ast.Call, member: ast.Member, expected: Expected | None
) -> tree.Expression:
    name = member.name
    receiver = expressions.check(cx, member.base)
    type = cx.known(receiver.type, member.base.span, f"find its method `{name.text}`")
    function = access.find_method(cx, type, name.text)
    if function and function.is_method:
        cx.session.note_use(name, function)
        return _call_function(cx, call, function, name, receiver, expected)
    if field := access.find_field(cx, receiver, type, name):
        return _call_value(cx, call, field, name, expected)
    if function is None:
        access.report_no_member(cx, type, name, "method")
    elif not isinstance(function.owner, Interface):  # That was reported at the interface.
        cx.report.error(
            name.span,
            f"`{name.text}` has no `self`, so it is called on the type",
            Fix(f"write `{function.full_name}(...)`", Edit(function.full_name, member.span)),
        )
    return abandon(cx, call)


def _call_function(
    cx: Context,
    call: ast.Call,
    function: Function,
    name: ast.Name,
    receiver: tree.Expression | None,
    expected: Expected | None,
    alias: Alias | None = None,
) -> tree.Expression:
    cx.session.mentioned.add(function)
    # A receiver's type has met the bounds of its declaration where that type came from.
    shared = len(function.owner.type_parameters) if receiver and function.owner else 0
    type_arguments = head(receiver.type).arguments[:shared] if receiver else ()
    type_arguments += cx.instantiate(function.name, function.type_parameters[shared:], name.span)
    cx.settle_by_alias(type_arguments, alias, name.span)
    given = bind(function.type_parameters, type_arguments)

    parameters = function.parameters[1:] if receiver else function.parameters
    if receiver and function.owner is None:
        wanted = substitute(function.parameters[0].type, given)
        if not unify(receiver.type, wanted):
            message = f"`{name.text}` is a method of {quote(wanted)}, not of {quote(receiver.type)}"
            cx.report.error(name.span, message)
            poison(wanted)
    result = substitute(function.result, given)
    settled_by = expect_result(result, expected)
    if receiver and isinstance(call.callee, ast.Member):
        settled_by = Expected(receiver.type, call.callee.base.span, "expected by the type of this")
    needs = expect_arguments(call, name, [(p.type, p.span) for p in parameters], given, settled_by)
    extras = [None] * (len(call.arguments) - len(needs)) if function.is_variadic else []
    arguments = check_positional(cx, call, name, [*needs, *extras], function.span)
    if function.is_extern and function.c_type:
        from toyc.compiler.toy.check.values import c_arguments

        c_arguments.check(cx, function, call, arguments)
    if receiver:
        arguments.insert(0, receiver)
    if isinstance(function.owner, Interface):
        return tree.InterfaceCall(function, arguments, type=result, span=name.span)
    return tree.Call(function, type_arguments, arguments, type=result, span=name.span)


def _call_value(
    cx: Context, call: ast.Call, callee: tree.Expression, name: ast.Name, expected: Expected | None
) -> tree.Expression:
    type = cx.known(callee.type, name.span, "call it")
    if not isinstance(type, FunctionType):
        if type is not ERROR:
            cx.report.error(name.span, f"cannot call a value of the type {quote(type)}")
        return abandon(cx, call)
    expect_result(type.result, expected)
    needs = [Expected(p, name.span, "this takes that type") for p in type.parameters]
    arguments = check_positional(cx, call, name, needs)
    return tree.ValueCall(callee, arguments, type=type.result, span=name.span)
