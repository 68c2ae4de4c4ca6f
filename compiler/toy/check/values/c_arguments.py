"""What a call of a C function asks of its arguments: callbacks, and those that stand for `...`."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from toyc.compiler.source import Span
from toyc.compiler.toy.check.context import Context
from toyc.compiler.toy.check.infer.unification import ERROR, head
from toyc.compiler.toy.check.messages.wording import note_at
from toyc.compiler.toy.check.resolve.namespace import Binding
from toyc.compiler.toy.check.rules.crossing import Callee, Role, refusals
from toyc.compiler.toy.check.values import names
from toyc.compiler.toy.syntax import ast
from toyc.compiler.toy.typed import tree
from toyc.compiler.toy.typed.declarations import Function
from toyc.compiler.toy.typed.types import FunctionType, Type


def check(
    cx: Context, function: Function, call: ast.Call, arguments: Sequence[tree.Expression]
) -> None:
    for index, (written, argument) in enumerate(zip(call.arguments, arguments, strict=False)):
        if index >= len(function.parameters):
            cx.when_whole(argument.type, written.span, partial(_check_extra, cx, written.span))
        cx.when_whole(argument.type, written.span, partial(_check_callback, cx, argument))


def _check_extra(cx: Context, span: Span, type: Type) -> None:
    for refusal in refusals(type, Callee.C, Role.ARGUMENT):
        cx.report.error(span, *refusal)


def _check_callback(cx: Context, argument: tree.Expression, type: Type) -> None:
    """A function pointer is only an address, and C may keep it for ever."""
    if not isinstance(type, FunctionType) or isinstance(argument, tree.FunctionValue):
        return
    if not isinstance(argument, tree.Lambda):
        cx.report.error(
            argument.span,
            "C cannot be given a function that is held in a value",
            "write the name of a top-level `def` here, or a lambda; "
            "that may call what a top-level variable holds",
        )
        return
    for variable in argument.captures:
        binding = cx.namespace.symbols.get(variable.name)
        if isinstance(binding, Binding) and binding.variable is variable:
            names.use_as_global(cx, binding, argument.span)
        elif head(variable.type) is not ERROR:
            cx.report.error(
                argument.span,
                f"a callback cannot capture the local variable `{variable.name}`",
                f"C keeps only a function's address: declare `{variable.name}` at the top level, "
                "or have C hand it back in an `extern class`",
                note_at(variable.span, "it is declared here"),
            )
