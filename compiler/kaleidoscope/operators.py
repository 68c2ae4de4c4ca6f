"""The part of the syntax that a program can change: which operators are binary, and how tightly.

A fixed grammar cannot know that. So `mark_roles` settles it in the tokens before they are parsed,
the grammar reads `a + b * c` as a flat list, and `group` makes the tree.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from toyc.compiler.kaleidoscope import ast
from toyc.compiler.parsing.tokens import Token
from toyc.compiler.source import Span

LOWEST_PRECEDENCE, DEFAULT_PRECEDENCE, HIGHEST_PRECEDENCE = 1, 30, 100
_BUILT_IN_PRECEDENCES = {"=": 2, "<": 10, "+": 20, "-": 20, "*": 40, "/": 40, "%": 40}


class Infix(NamedTuple):
    """A binary operator, as it is defined at the place where it stands."""

    name: ast.Name
    precedence: int
    assigns: bool


@dataclass(slots=True)
class Operators:
    """What the definitions so far have made of them."""

    precedences: dict[str, int] = field(default_factory=_BUILT_IN_PRECEDENCES.copy)
    equals_assigns: bool = True


def mark_roles(tokens: list[Token], operators: Operators) -> Iterator[Token]:
    """Give a kind of its own to each token that carries an expression on.

    Nothing need stand between two expressions, so `f (x)` and `a -b` could each be two. They are
    one, since an expression reaches as far as it can: their tokens become `call(` and INFIX. An
    infix `=` gets the kind `=`, which `for` and `var` also ask for.
    """
    precedences = operators.precedences
    in_prototype = after_operand = False
    previous = ""
    for index, token in enumerate(tokens):
        kind, span, symbol = token.kind, token.span, token.span.text
        if kind == "OP" and previous == "binary":
            precedences[symbol] = _declared_precedence(tokens[index + 1])
            operators.equals_assigns &= symbol != "="
        elif kind == "OP" and after_operand and symbol in precedences:
            name = ast.Name(span, f"binary{symbol}")
            infix = Infix(name, precedences[symbol], symbol == "=" and operators.equals_assigns)
            token = Token("=" if symbol == "=" else "INFIX", span, infix)
        elif kind == "(" and previous == "NAME":
            token = Token("call(", span)
        yield token
        previous = kind
        after_operand = kind in ("NAME", "NUMBER", ")") and not in_prototype
        in_prototype = kind in ("def", "extern") or (in_prototype and kind != ")")


def _declared_precedence(token: Token) -> int:
    """The checker reports one that is out of range."""
    if isinstance(token.value, float):
        return int(min(token.value, HIGHEST_PRECEDENCE))
    return DEFAULT_PRECEDENCE


def group(_: Span, links: list[tuple[ast.Expr, Infix]], last: ast.Expr) -> ast.Expr:
    """The tree of operands that each have an operator after them, and one more operand."""
    waiting: list[tuple[ast.Expr, Infix]] = []
    for operand, infix in links:
        # An equal precedence on the left goes first, except before an assignment.
        while waiting and waiting[-1][1].precedence >= infix.precedence + infix.assigns:
            operand = _apply(*waiting.pop(), operand)
        waiting.append((operand, infix))
    while waiting:
        last = _apply(*waiting.pop(), last)
    return last


def _apply(left: ast.Expr, infix: Infix, right: ast.Expr) -> ast.Expr:
    span = left.span.to(right.span)
    if infix.assigns:
        return ast.Assign(span, left, right)
    return ast.Binary(span, left, infix.name, right)
