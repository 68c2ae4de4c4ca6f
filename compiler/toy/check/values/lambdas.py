"""Lambdas, and the `def`s inside blocks, which are lambdas that have a name."""

from __future__ import annotations

from toyc.compiler.source import Span
from toyc.compiler.toy.check.context import Context, Expected, Frame, declared_result
from toyc.compiler.toy.check.control import patterns, statements
from toyc.compiler.toy.check.infer.unification import ERROR, TypeVariable, head, poison, unify
from toyc.compiler.toy.check.messages.wording import count, quote
from toyc.compiler.toy.check.resolve.namespace import Binding
from toyc.compiler.toy.check.values import expressions
from toyc.compiler.toy.syntax import ast
from toyc.compiler.toy.typed import tree
from toyc.compiler.toy.typed.declarations import Variable
from toyc.compiler.toy.typed.types import FunctionType, Type


def check_lambda(cx: Context, node: ast.Lambda, expected: Expected | None) -> tree.Expression:
    keyword = Span(node.span.source, node.span.start, node.span.start + len("fn"))
    *guides, result_guide = _guides(cx, node, keyword, expected)
    types = [
        _given_type(cx, p.type, guide, p.span, f"the type of {quote(p.binder.span.text)}")
        for p, guide in zip(node.parameters, guides, strict=True)
    ]
    result_type = _given_type(cx, node.result, result_guide, keyword, "this lambda's result type")
    if node.result:
        result = Expected(result_type, node.result.span, "the result type is declared here")
    elif expected and result_guide:
        result = expected.part(result_type)
    else:
        result = Expected(result_type, keyword, "this lambda has already returned that type")

    cx.frames.append(Frame(result))
    with cx.scopes:
        opening: list[tree.Statement] = []
        parameters = [
            _parameter(cx, parameter.binder, type, opening)
            for parameter, type in zip(node.parameters, types, strict=True)
        ]
        if isinstance(node.body, ast.Block):
            body = statements.check_body(cx, node.body, "this lambda", keyword)
        else:
            value = expressions.check(cx, node.body, result)
            body = statements.make_block(cx, [], value, node.body.span)
    body.statements[:0] = opening
    captures = list(cx.frames.pop().captures)
    type = ERROR if result_guide is ERROR else FunctionType(types, result_type)
    return tree.Lambda(parameters, body, captures, type=type, span=keyword)


def check_local_function(cx: Context, node: ast.Function, itself: Variable) -> tree.Expression:
    type, signature, span = itself.type, node.signature, itself.span
    assert isinstance(type, FunctionType) and isinstance(node.body, ast.Block)
    cx.frames.append(Frame(declared_result(type.result, signature)))
    with cx.scopes:
        pairs = zip(signature.parameters, type.parameters, strict=True)
        parameters = [_parameter(cx, each.name, its_type, []) for each, its_type in pairs]
        body = statements.check_body(cx, node.body, f"`{itself.name}`", span)
    used = cx.frames.pop().captures
    itself.is_captured = itself in used
    captures = [variable for variable in used if variable is not itself]
    return tree.Lambda(parameters, body, captures, itself, type=type, span=span)


def _guides(
    cx: Context, node: ast.Lambda, keyword: Span, expected: Expected | None
) -> list[Type | None]:
    """What the expected type says of each parameter, and then of the result."""
    wanted = head(expected.type) if expected else None
    if expected and isinstance(wanted, FunctionType):
        if len(wanted.parameters) == len(node.parameters):
            return list(wanted.arguments)
        takes_tuple = len(wanted.parameters) == 1 < len(head(wanted.parameters[0]).arguments)
        cx.report.error(
            keyword,
            f"expected a function of {count(len(wanted.parameters), 'parameter')}, "
            f"found a lambda of {len(node.parameters)}",
            "to take a tuple apart, write `fn((a, b))`" if takes_tuple else None,
            expected.notes,
        )
        poison(wanted)
        wanted = ERROR
    return [ERROR if wanted is ERROR else None] * (len(node.parameters) + 1)


def _given_type(
    cx: Context, written: ast.TypeExpr | None, guide: Type | None, span: Span, what: str
) -> Type:
    if written is None:
        return guide or cx.unknown(span, what)
    type = cx.types.read(written)
    if guide:
        unify(type, guide)  # If they differ, the lambda as a whole is reported.
    return type


def _parameter(
    cx: Context, binder: ast.Binder, type: Type, opening: list[tree.Statement]
) -> Variable:
    """The variable that receives an argument. What takes a tuple apart is added to `opening`."""
    span = binder.span
    if isinstance(binder, ast.TupleBinder) and isinstance(head(type), TypeVariable):
        help = "write its type, as in `fn((a, b): (int, int))`"
        cx.report.error(span, "the type of this tuple must be known here", help)
        unify(type, ERROR)
    pattern = patterns.declare_binder(cx, binder, type, "parameter")
    if isinstance(pattern, tree.Bind):
        return pattern.variable
    variable = Variable("_", type, span)
    cx.scopes.record(Binding(variable, "parameter", len(cx.frames) - 1))
    if isinstance(pattern, tree.TuplePattern):
        opening.append(tree.Declare(pattern, tree.Read(variable, type=type, span=span), span=span))
    return variable
