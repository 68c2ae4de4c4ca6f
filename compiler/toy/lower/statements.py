"""Lowers blocks, declarations, assignments and jumps."""

from __future__ import annotations

from collections.abc import Callable

from toyc.compiler.toy.lower import (
    arithmetic,
    cleanups,
    expressions,
    foreign,
    formatting,
    functions,
    loops,
    patterns,
    places,
)
from toyc.compiler.toy.lower.function_builder import FunctionBuilder
from toyc.compiler.toy.typed import tree
from toyc.compiler.toy.typed.declarations import Function, Variable
from toyc.compiler.toy.typed.walk import bound_by
from toyc.compiler.unhandled import unhandled
from toyc.ir import opcodes as op
from toyc.ir import types as tac
from toyc.ir.values import NOTHING, Value, undefined

Deliver = Callable[[FunctionBuilder, tree.Expression], None]
"""Lowers an expression and does something with its value: drops, stores or returns it."""


def block(fb: FunctionBuilder, node: tree.Block, deliver: Deliver) -> None:
    builder = fb.builder
    fb.scopes.append(node.span)
    outer_cleanups, kept = len(fb.cleanups), _keeper(fb, node)
    outer_retained = len(fb.retained)
    fb.retain_declared(node.span)
    for statement in node.statements:
        if not builder.reachable:
            break
        fb.at(statement.span)
        _statement(fb, statement)
        fb.retain_declared(node.span)
    if fb.retained and fb.enclosing and _is_top_level(fb.enclosing, node):
        foreign.retain_for_good(fb)
    if kept and node.value:
        expressions.assign(fb, fb.homes[kept.variable], node.value)
    while len(fb.cleanups) > outer_cleanups:
        cleanups.close(fb)
    if node.value and builder.reachable:
        deliver(fb, kept or node.value)
    else:
        # What leaves the block stands at its closing brace, for a debugger to step to.
        fb.at(node.span._replace(start=max(0, node.span.end - 1)))
        if node.diverges:
            builder.emit(op.UNREACHABLE)
    fb.scopes.pop()
    del fb.retained[outer_retained:]


def _is_top_level(function: Function, node: tree.Block) -> bool:
    module = function.module
    return not module.is_library and function is module.top_level and node is function.body


def _keeper(fb: FunctionBuilder, node: tree.Block) -> tree.Read | None:
    """A variable for a block's value to wait in, if the block defers something."""
    if not (node.value and any(isinstance(each, tree.Defer) for each in node.statements)):
        return None
    kept = Variable("kept", node.value.type, node.value.span)
    home = fb.homes[kept] = fb.temporary(fb.lower(kept.type), kept.name)
    fb.builder.assign(home, undefined(home.type))
    return tree.Read(kept, type=kept.type, span=kept.span)


def _statement(fb: FunctionBuilder, node: tree.Statement) -> None:
    match node:
        case tree.Evaluate(value):
            expressions.discard(fb, value)
        case tree.Declare(binder, value):
            _declare(fb, binder, value)
        case tree.LetElse():
            _let_else(fb, node)
        case tree.Defer(body):
            cleanups.defer(fb, body)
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
            cleanups.emit_return(fb, NOTHING)
        case tree.Break():
            cleanups.jump(fb, fb.loops[-1].done)
        case tree.Continue():
            cleanups.jump(fb, fb.loops[-1].next)
        case _:
            raise unhandled(node)


def _declare(fb: FunctionBuilder, binder: tree.Pattern, value: tree.Expression | None) -> None:
    scope = fb.scopes[-1]
    match binder, value:
        case tree.Bind(variable), None:
            # Paths that meet in a `defer` part again, but the verifier cannot know which.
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


def _let_else(fb: FunctionBuilder, node: tree.LetElse) -> None:
    builder, scope = fb.builder, fb.scopes[-1]
    # A function that the `else` calls must find no global set, so they are locals at first.
    globals = [variable for variable in bound_by(node.pattern) if variable.is_global]
    for variable in globals:
        fb.declare(variable, scope)
    fits, otherwise = fb.block("fits"), fb.block("else")
    patterns.require_match(fb, node.value, node.pattern, scope, otherwise)
    builder.jump(fits)
    homes = [fb.homes.pop(variable) for variable in globals]
    builder.enter(otherwise)
    expressions.discard(fb, node.otherwise)
    builder.enter(fits)
    for variable, home in zip(globals, homes, strict=True):
        places.define(fb, variable, home, scope)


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
