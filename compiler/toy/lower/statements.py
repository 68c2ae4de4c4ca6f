"""Lowers blocks, declarations, assignments and jumps."""

from __future__ import annotations

from collections.abc import Callable

from toyc.compiler.toy.lower import (
    arithmetic,
    expressions,
    formatting,
    functions,
    loops,
    patterns,
    places,
)
from toyc.compiler.toy.lower.frame import Frame
from toyc.compiler.toy.typed import tree
from toyc.compiler.toy.typed.walk import bound_by
from toyc.ir import opcodes as op
from toyc.ir import types as tac
from toyc.ir.values import NOTHING, Value, undefined

Deliver = Callable[[Frame, tree.Expression], None]
"""Lowers an expression and does something with its value: drops, stores or returns it."""


def block(frame: Frame, node: tree.Block, deliver: Deliver) -> None:
    builder = frame.builder
    frame.scopes.append(node.span)
    for statement in node.statements:
        if not builder.reachable:
            break
        frame.at(statement.span)
        _statement(frame, statement)
    if node.value and builder.reachable:
        deliver(frame, node.value)
    else:
        # What leaves the block stands at its closing brace, for a debugger to step to.
        frame.at(node.span._replace(start=max(0, node.span.end - 1)))
        if node.diverges:
            builder.emit(op.UNREACHABLE)
    frame.scopes.pop()


def _statement(frame: Frame, node: tree.Statement) -> None:
    match node:
        case tree.Evaluate(value):
            expressions.discard(frame, value)
        case tree.Declare(binder, value):
            _declare(frame, binder, value)
        case tree.Assign(target, value):
            _assign(frame, target, value)
        case tree.Update(place, step):
            _update(frame, place, step)
        case tree.While():
            loops.while_(frame, node)
        case tree.ForRange():
            loops.for_range(frame, node)
        case tree.ForEach():
            loops.for_each(frame, node)
        case tree.Return(value):
            if value:
                functions.give(frame, value)
            frame.builder.give(NOTHING)
        case tree.Break():
            frame.builder.jump(frame.loops[-1].done)
        case tree.Continue():
            frame.builder.jump(frame.loops[-1].next)
        case _:
            raise NotImplementedError(node)


def _declare(frame: Frame, binder: tree.Pattern, value: tree.Expression | None) -> None:
    scope = frame.scopes[-1]
    match binder, value:
        case tree.Bind(variable), None:
            frame.declare(variable, scope)
            if frame.has_cell(variable):
                places.define(frame, variable, undefined(frame.lower(variable.type)), scope)
        case tree.Bind(variable), tree.Expression():
            into = places.plain_home(frame, variable, scope)
            places.define(frame, variable, expressions.value(frame, value, into), scope)
        # A function that a later element calls must find no part of a global tuple set.
        case tree.TuplePattern(binders), tree.MakeTuple(elements) if not any(
            variable.is_global for variable in bound_by(binder)
        ):
            for each, element in zip(binders, elements, strict=True):
                _declare(frame, each, element)
        case _, tree.Expression():
            patterns.bind(frame, binder, expressions.value(frame, value), scope)


def _assign(frame: Frame, target: tree.Target, value: tree.Expression) -> None:
    if target is None:
        expressions.discard(frame, value)
    elif isinstance(target, list):
        _assign_parts(frame, target, _evaluate_parts(frame, target, value))
    else:
        place = places.locate(frame, target, before=value)
        places.store(frame, place, expressions.value(frame, value, place.variable))


def _evaluate_parts(frame: Frame, target: tree.Target, node: tree.Expression) -> patterns.Subject:
    """The right side of a tuple assignment, which is only built if it is assigned whole."""
    if isinstance(target, list) and isinstance(node, tree.MakeTuple):
        return [_evaluate_parts(frame, *pair) for pair in zip(target, node.elements, strict=True)]
    return frame.snapshot(expressions.value(frame, node))


def _assign_parts(frame: Frame, target: tree.Target, whole: patterns.Subject) -> None:
    if isinstance(target, list):
        for index, part in enumerate(target):
            if part is not None:
                _assign_parts(frame, part, patterns.element(frame, whole, index))
    elif target is not None:
        places.store(frame, places.locate(frame, target), patterns.built(frame, whole))


def _update(frame: Frame, target: tree.Expression, step: tree.Step) -> None:
    place = places.locate(frame, target, before=step.operand)
    checked = places.checked(frame, place)
    old = expressions.held(frame, places.load(frame, checked), step.operand)
    new: Value
    if old.type == tac.STRING:
        new = formatting.append(frame, old, step, place.variable)
    else:
        new = arithmetic.apply(frame, old, step, place.variable)
    must_check_again = frame.unit.effects.may_change_containers(step.operand)
    places.store(frame, place if must_check_again else checked, new)
