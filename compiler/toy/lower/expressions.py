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
from toyc.compiler.toy.lower.frame import Frame
from toyc.compiler.toy.typed import tree
from toyc.ir import types as tac
from toyc.ir.values import NOTHING, Const, Value, Var


def value(frame: Frame, node: tree.Expression, into: Var | None = None) -> Value:
    """Evaluate an expression.

    `into` offers a variable for the result. It is written last or not at all, so the expression
    may read it, and the caller must look at what it is given.
    """
    if into and into.type == tac.UNIT:
        into = None
    match node:
        case tree.Constant(literal):
            type = frame.lower(node.type)
            return Const(type, float(literal) if isinstance(type, tac.FloatType) else literal)
        case tree.Read(variable) if not (variable.is_global or variable.is_captured):
            return frame.homes[variable]
        case tree.Read() | tree.Member() | tree.Index():
            return places.load(frame, places.locate(frame, node), into)
        case tree.Arithmetic() if frame.lower(node.type) != tac.STRING:
            return arithmetic.chain(frame, node, into)
        case tree.Arithmetic() | tree.Format():
            return formatting.join(frame, node, into)
        case tree.Compare():
            return comparing.comparison(frame, node, into)
        case tree.Call():
            return calls.direct(frame, node, into)
        case tree.BuiltinCall():
            return calls.builtin(frame, node, into)
        case tree.ValueCall():
            return calls.indirect(frame, node, into)
        case tree.InterfaceCall():
            return interfaces.call(frame, node, into)
        case tree.Unary():
            return arithmetic.unary(frame, node, into)
        case tree.Convert():
            return arithmetic.conversion(frame, node, into)
        case tree.Logical():
            return conditionals.logical(frame, node, into)
        case tree.Try():
            return conditionals.try_(frame, node, into)
        case tree.Block() | tree.If() | tree.Match():
            return _merged(frame, node, into)
        case tree.Lambda():
            return closures.lambda_(frame, node, into)
        case tree.FunctionValue():
            return closures.function_value(frame, node, into)
        case tree.ToInterface():
            return interfaces.conversion(frame, node, into)
    return aggregates.make(frame, node, into)


def assign(frame: Frame, variable: Var, node: tree.Expression) -> None:
    result = value(frame, node, variable)
    if result is not variable:
        frame.at(node.span).assign(variable, result)


def discard(frame: Frame, node: tree.Expression) -> None:
    if isinstance(node, tree.Block | tree.If | tree.Match):
        follow(frame, node, discard)
    else:
        value(frame, node)


def values(
    frame: Frame, nodes: Sequence[tree.Expression], before: tree.Expression | None = None
) -> list[Value]:
    """Evaluate operands from left to right. Each keeps its value until `before` has run too."""
    results = []
    last_to_assign = None
    for index, node in enumerate(nodes):
        result = value(frame, node)
        if frame.may_change(result):
            if last_to_assign is None:
                last_to_assign = _last_to_assign(frame, [*nodes, before], after=index)
            if index < last_to_assign:
                result = frame.snapshot(result)
        results.append(result)
    return results


def held(frame: Frame, operand: Value, before: tree.Expression | None) -> Value:
    """An operand that keeps its value while `before` runs."""
    if before and frame.may_change(operand) and frame.unit.effects.may_assign(before):
        return frame.snapshot(operand)
    return operand


def _last_to_assign(frame: Frame, nodes: Sequence[tree.Expression | None], after: int) -> int:
    for index in range(len(nodes) - 1, after, -1):
        if (node := nodes[index]) and frame.unit.effects.may_assign(node):
            return index
    return after


def _merged(frame: Frame, node: tree.Block | tree.If | tree.Match, into: Var | None) -> Value:
    """Every path through the expression leaves its value in one variable."""
    type = frame.lower(node.type)
    if type == tac.UNIT:
        discard(frame, node)
        return NOTHING
    result = into or frame.temporary(type)
    follow(frame, node, lambda frame, last: assign(frame, result, last))
    return result


def follow(
    frame: Frame, node: tree.Block | tree.If | tree.Match, deliver: statements.Deliver
) -> None:
    """Lower the control flow, and deliver the expression in which each of its paths ends."""
    match node:
        case tree.Block():
            statements.block(frame, node, deliver)
        case tree.If():
            conditionals.if_(frame, node, deliver)
        case tree.Match():
            patterns.match_(frame, node, deliver)
