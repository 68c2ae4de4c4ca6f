"""Lowers any expression, by handing it to the module for its kind, and keeps operands in order."""

from __future__ import annotations

from collections.abc import Sequence

from toyc.compiler.toy.lower import (
    aggregates,
    arithmetic,
    calls,
    closures,
    comparing,
    conditionals,
    formatting,
    interfaces,
    patterns,
    places,
    statements,
)
from toyc.compiler.toy.lower.function_builder import FunctionBuilder
from toyc.compiler.toy.typed import tree
from toyc.ir import types as tac
from toyc.ir.values import NOTHING, Const, Value, Var


def value(fb: FunctionBuilder, node: tree.Expression, into: Var | None = None) -> Value:
    """Evaluate an expression.

    `into` offers a variable for the result. It is written last or not at all, so the expression
    may read it, and the caller must look at what it is given.
    """
    if into and into.type == tac.UNIT:
        into = None
    match node:
        case tree.Constant(literal):
            type = fb.lower(node.type)
            return Const(type, float(literal) if isinstance(type, tac.FloatType) else literal)
        case tree.Read(variable) if not (variable.is_global or variable.is_captured):
            return fb.homes[variable]
        case tree.Read() | tree.Member() | tree.Index():
            return places.load(fb, places.locate(fb, node), into)
        case tree.Arithmetic() if fb.lower(node.type) != tac.STRING:
            return arithmetic.chain(fb, node, into)
        case tree.Arithmetic() | tree.Format():
            return formatting.join(fb, node, into)
        case tree.Compare():
            return comparing.comparison(fb, node, into)
        case tree.Call():
            return calls.direct(fb, node, into)
        case tree.BuiltinCall():
            return calls.builtin(fb, node, into)
        case tree.ValueCall():
            return calls.indirect(fb, node, into)
        case tree.InterfaceCall():
            return interfaces.call(fb, node, into)
        case tree.Unary():
            return arithmetic.unary(fb, node, into)
        case tree.Convert():
            return arithmetic.conversion(fb, node, into)
        case tree.Logical():
            return conditionals.logical(fb, node, into)
        case tree.Try():
            return conditionals.try_(fb, node, into)
        case tree.Block() | tree.If() | tree.Match():
            return _merged(fb, node, into)
        case tree.Lambda():
            return closures.lambda_(fb, node, into)
        case tree.FunctionValue():
            return closures.function_value(fb, node, into)
        case tree.ToInterface():
            return interfaces.conversion(fb, node, into)
    return aggregates.make(fb, node, into)


def assign(fb: FunctionBuilder, variable: Var, node: tree.Expression) -> None:
    result = value(fb, node, variable)
    if result is not variable:
        fb.at(node.span).assign(variable, result)


def discard(fb: FunctionBuilder, node: tree.Expression) -> None:
    if isinstance(node, tree.Block | tree.If | tree.Match):
        follow(fb, node, discard)
    else:
        value(fb, node)


def values(
    fb: FunctionBuilder, nodes: Sequence[tree.Expression], before: tree.Expression | None = None
) -> list[Value]:
    """Evaluate operands from left to right. Each keeps its value until `before` has run too."""
    results = []
    last_to_assign = None
    for index, node in enumerate(nodes):
        result = value(fb, node)
        if fb.may_change(result):
            if last_to_assign is None:
                last_to_assign = _last_to_assign(fb, [*nodes, before], after=index)
            if index < last_to_assign:
                result = fb.snapshot(result)
        results.append(result)
    return results


def held(fb: FunctionBuilder, operand: Value, before: tree.Expression | None) -> Value:
    """An operand that keeps its value while `before` runs."""
    if before and fb.may_change(operand) and fb.unit.effects.may_assign(before):
        return fb.snapshot(operand)
    return operand


def _last_to_assign(
    fb: FunctionBuilder, nodes: Sequence[tree.Expression | None], after: int
) -> int:
    for index in range(len(nodes) - 1, after, -1):
        if (node := nodes[index]) and fb.unit.effects.may_assign(node):
            return index
    return after


def _merged(
    fb: FunctionBuilder, node: tree.Block | tree.If | tree.Match, into: Var | None
) -> Value:
    """Every path through the expression leaves its value in one variable."""
    type = fb.lower(node.type)
    if type == tac.UNIT:
        discard(fb, node)
        return NOTHING
    result = into or fb.temporary(type)
    follow(fb, node, lambda fb, last: assign(fb, result, last))
    return result


def follow(
    fb: FunctionBuilder, node: tree.Block | tree.If | tree.Match, deliver: statements.Deliver
) -> None:
    """Lower the control flow, and deliver the expression in which each of its paths ends."""
    match node:
        case tree.Block():
            statements.block(fb, node, deliver)
        case tree.If():
            conditionals.if_(fb, node, deliver)
        case tree.Match():
            patterns.match_(fb, node, deliver)
