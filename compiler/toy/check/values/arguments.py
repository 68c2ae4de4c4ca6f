"""Checking the arguments of a call against what it takes."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from toyc.compiler.diagnostics import Edit, Fix
from toyc.compiler.source import Span
from toyc.compiler.toy.check.context import ANYTHING, Context, Expected, broken
from toyc.compiler.toy.check.infer.unification import TypeVariable, head, poison, unify
from toyc.compiler.toy.check.messages.wording import count, note_at
from toyc.compiler.toy.check.values import expressions
from toyc.compiler.toy.syntax import ast
from toyc.compiler.toy.typed import tree
from toyc.compiler.toy.typed.types import InterfaceType, Substitution, Type, substitute
from toyc.ir.position import LIBRARY_FOLDER


def expect_result(result: Type, expected: Expected | None) -> Expected | None:
    """Let what is expected of a call settle its type arguments. Gives `expected` if it did.

    An interface settles nothing, since the result may be any type that converts to it. If the
    two types differ, that is reported when the call has been checked.
    """
    if expected is None or not result.is_open:
        return None
    wanted = head(expected.type)
    if isinstance(wanted, InterfaceType) or not unify(result, wanted):
        return None
    return None if isinstance(wanted, TypeVariable) or not expected.origin else expected


def expect_arguments(
    call: ast.Call,
    name: ast.Name,
    declared: Iterable[tuple[Type, Span]],
    given: Substitution,
    settled_by: Expected | None,
) -> list[Expected]:
    """What each parameter or field needs at this call, and the best place to blame for that."""
    needs: list[Expected] = []
    for type, span in declared:
        wanted = substitute(type, given)
        if type.is_generic and settled_by:
            needs.append(settled_by.part(wanted))
        elif span.source.name.startswith(LIBRARY_FOLDER):
            needs.append(Expected(wanted, name.span, "this takes that type"))
        else:
            needs.append(Expected(wanted, span, "it is declared here"))
        if type.is_generic and not settled_by and len(needs) <= len(call.arguments):
            argument = call.arguments[len(needs) - 1]
            if not _is_lambda(argument.value):
                settled_by = Expected(wanted, argument.span, "this argument settles the type")
    return needs


def _is_lambda(value: ast.Expr) -> bool:
    return isinstance(ast.ungrouped(value), ast.Lambda)


def check_in_order(
    cx: Context, values: Sequence[ast.Expr], needs: Sequence[Expected | None]
) -> list[tree.Expression]:
    """Lambdas are checked last, when the other arguments have settled their parameters' types."""
    checked: list[tree.Expression | None] = [
        None if _is_lambda(value) else expressions.check(cx, value, need)
        for value, need in zip(values, needs, strict=True)
    ]
    return [
        done or expressions.check(cx, value, need)
        for done, value, need in zip(checked, values, needs, strict=True)
    ]


def check_positional(
    cx: Context,
    call: ast.Call,
    name: ast.Name,
    needs: Sequence[Expected | None],
    declared_at: Span | None = None,
) -> list[tree.Expression]:
    """One argument for each of `needs`. Where the call has too few or too many, they are broken."""
    if len(call.arguments) != len(needs):
        cx.report.error(
            name.span,
            f"{_callee(name)} takes {count(len(needs), 'argument')}, not {len(call.arguments)}",
            notes=note_at(declared_at, "it is declared here"),
        )
    elif named := [(each.name, each.value) for each in call.arguments if each.name]:
        label, value = named[0]
        removal = Edit("", label.span._replace(end=value.span.start))
        message = "only a call that builds a struct or a class names its arguments"
        cx.report.error(label.span, message, Fix(f"leave out `{label.text}:`", removal))
    else:
        return check_in_order(cx, [argument.value for argument in call.arguments], needs)
    for need in needs:
        if need:
            poison(need.type)
    return [abandon(cx, call)] * len(needs)


def _callee(name: ast.Name) -> str:
    return f"`{name.text}`" if name.text else "this function"


def abandon(cx: Context, call: ast.Call) -> tree.Expression:
    """Look for errors in the arguments of a call that is itself in error."""
    for argument in call.arguments:
        expressions.check(cx, argument.value, ANYTHING)
    return broken(call.span)
