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
from toyc.compiler.toy.lower.function_builder import FunctionBuilder
from toyc.compiler.toy.typed import tree
from toyc.compiler.toy.typed.walk import bound_by
from toyc.ir import opcodes as op
from toyc.ir import types as tac
from toyc.ir.values import NOTHING, Value, undefined

Deliver = Callable[[FunctionBuilder, tree.Expression], None]
"""Lowers an expression and does something with its value: drops, stores or returns it."""


def block(fb: FunctionBuilder, node: tree.Block, deliver: Deliver) -> None:
    builder = fb.builder
    fb.scopes.append(node.span)
    for statement in node.statements:
        if not builder.reachable:
            break
        fb.at(statement.span)
        _statement(fb, statement)
    if node.value and builder.reachable:
        deliver(fb, node.value)
    else:
        # What leaves the block stands at its closing brace, for a debugger to step to.
        fb.at(node.span._replace(start=max(0, node.span.end - 1)))
        if node.diverges:
            builder.emit(op.UNREACHABLE)
    fb.scopes.pop()


def _statement(fb: FunctionBuilder, node: tree.Statement) -> None:
    match node:
        case tree.Evaluate(value):
            expressions.discard(fb, value)
        case tree.Declare(binder, value):
            _declare(fb, binder, value)
        case tree.Assign(target, value):
            _assign(fb, target, value)
        case tree.Update(place, step):
            _update(fb, place, step)
        case tree.While():
            loops.while_(fb, node)
        case tree.ForRange():
            loops.for_range(fb, node)
        case tree.ForEach():
            loops.for_each(fb, node)
        case tree.Return(value):
            if value:
                functions.emit_return(fb, value)
            fb.builder.emit_return(NOTHING)
        case tree.Break():
            fb.builder.jump(fb.loops[-1].done)
        case tree.Continue():
            fb.builder.jump(fb.loops[-1].next)
        case _:
            raise NotImplementedError(node)


def _declare(fb: FunctionBuilder, binder: tree.Pattern, value: tree.Expression | None) -> None:
    scope = fb.scopes[-1]
    match binder, value:
        case tree.Bind(variable), None:
            fb.declare(variable, scope)
            if fb.has_cell(variable):
                places.define(fb, variable, undefined(fb.lower(variable.type)), scope)
        case tree.Bind(variable), tree.Expression():
            into = places.plain_home(fb, variable, scope)
            places.define(fb, variable, expressions.value(fb, value, into), scope)
        # A function that a later element calls must find no part of a global tuple set.
        case tree.TuplePattern(binders), tree.MakeTuple(elements) if not any(
            variable.is_global for variable in bound_by(binder)
        ):
            for each, element in zip(binders, elements, strict=True):
                _declare(fb, each, element)
        case _, tree.Expression():
            patterns.bind(fb, binder, expressions.value(fb, value), scope)


def _assign(fb: FunctionBuilder, target: tree.Target, value: tree.Expression) -> None:
    if target is None:
        expressions.discard(fb, value)
    elif isinstance(target, list):
        _assign_parts(fb, target, _evaluate_parts(fb, target, value))
    else:
        place = places.locate(fb, target, before=value)
        places.store(fb, place, expressions.value(fb, value, place.variable))


def _evaluate_parts(
    fb: FunctionBuilder, target: tree.Target, node: tree.Expression
) -> patterns.Subject:
    """The right side of a tuple assignment, which is only built if it is assigned whole."""
    if isinstance(target, list) and isinstance(node, tree.MakeTuple):
        return [_evaluate_parts(fb, *pair) for pair in zip(target, node.elements, strict=True)]
    return fb.snapshot(expressions.value(fb, node))


def _assign_parts(fb: FunctionBuilder, target: tree.Target, whole: patterns.Subject) -> None:
    if isinstance(target, list):
        for index, part in enumerate(target):
            if part is not None:
                _assign_parts(fb, part, patterns.element(fb, whole, index))
    elif target is not None:
        places.store(fb, places.locate(fb, target), patterns.built(fb, whole))


def _update(fb: FunctionBuilder, target: tree.Expression, step: tree.Step) -> None:
    place = places.locate(fb, target, before=step.operand)
    checked = places.checked(fb, place)
    old = expressions.held(fb, places.load(fb, checked), step.operand)
    new: Value
    if old.type == tac.STRING:
        new = formatting.append(fb, old, step, place.variable)
    else:
        new = arithmetic.apply(fb, old, step, place.variable)
    must_check_again = fb.unit.effects.may_change_containers(step.operand)
    places.store(fb, place if must_check_again else checked, new)
