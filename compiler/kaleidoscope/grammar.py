"""Kaleidoscope's grammar, over the tokens that `operators.mark_roles` gives."""

from __future__ import annotations

from toyc.compiler.kaleidoscope import ast
from toyc.compiler.kaleidoscope.operators import group
from toyc.compiler.parsing.grammar import Grammar
from toyc.compiler.source import Span


def kaleidoscope_grammar() -> Grammar:
    grammar = Grammar(start="file")
    rule = grammar.rule

    rule("file: item*", lambda span, items: ast.File(span, [item for item in items if item]))
    rule("item: ';'", lambda _: None)
    rule("item: 'def' prototype expr", _function)
    rule("item: 'extern' prototype", _function)
    rule("item: expr")

    rule(
        "prototype: name 'call(' parameter* ')'",
        lambda span, name, parameters: ast.Function(span, "named", name, None, parameters),
    )
    rule(
        "prototype: 'unary' prefix '(' parameter* ')'",
        lambda span, name, parameters: ast.Function(span, "unary", name, None, parameters),
    )
    rule(
        "prototype: 'binary' new_infix [number] '(' parameter* ')'",
        lambda span, *parts: ast.Function(span, "binary", *parts),
    )
    rule("parameter: name [',']")

    rule("expr: link* operand", group)
    rule("expr: link* open", group)
    rule("link: operand infix", lambda _, operand, infix: (operand, infix))

    grammar.either("operand", "number name")
    rule("operand: name 'call(' ')'", lambda span, name: ast.Call(span, name, []))
    rule("operand: name 'call(' expr/',' ')'", ast.Call)
    rule("operand: '(' expr ')'")
    rule("operand: prefix operand", ast.Unary)

    # These end in an expression, which takes every operator after it. So they can only come last.
    rule("open: 'if' expr 'then' expr 'else' expr", ast.If)
    rule("open: 'for' name '=' expr ',' expr [',' expr] 'in' expr", ast.For)
    rule("open: 'var' binding/',' 'in' expr", ast.Var)
    rule("open: prefix open", ast.Unary)
    rule("binding: name ['=' expr]", ast.Binding)

    rule("name: NAME", ast.Name)
    rule("number: NUMBER", ast.Number)
    rule("prefix: OP", lambda span, symbol: ast.Name(span, f"unary{symbol}"))
    rule("new_infix: OP", lambda span, symbol: ast.Name(span, f"binary{symbol}"))
    rule("infix: INFIX")
    rule("infix: @'='", lambda _, token: token.value)
    return grammar


def _function(span: Span, prototype: ast.Function, body: ast.Expr | None = None) -> ast.Function:
    prototype.span, prototype.body = span, body
    return prototype
