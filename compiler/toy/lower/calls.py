"""Lowers calls: of functions, externs, closures and the built-ins that the checker knows."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from toyc.compiler.toy.lower import (
    comparing,
    expressions,
    foreign,
    formatting,
    functions,
    primitives,
    showing,
)
from toyc.compiler.toy.lower.constants import as_literal
from toyc.compiler.toy.lower.function_builder import FunctionBuilder
from toyc.compiler.toy.typed import declarations as source
from toyc.compiler.toy.typed import tree
from toyc.compiler.toy.typed import types as toy
from toyc.ir import opcodes as op
from toyc.ir.rules import SCALAR
from toyc.ir.values import NOTHING, Value, Var, string, undefined

_OUTPUT: Final = {"print": op.PRINT, "eprint": op.EPRINT, "write": op.WRITE}
_ENDINGS: Final = {"panic": op.PANIC, "exit": op.EXIT}


def direct(fb: FunctionBuilder, node: tree.Call, into: Var | None) -> Value:
    if literal := as_literal(node):
        return expressions.value(fb, literal)
    if node.function.is_extern and node.function.c_type:
        return foreign.call(fb, node, into)
    arguments = expressions.values(fb, node.arguments)
    fb.at(node.span)
    return call(fb, node.function, fb.all_concrete(node.type_arguments), arguments, into)


def call(
    fb: FunctionBuilder,
    function: source.Function,
    type_arguments: tuple[toy.Type, ...],
    arguments: Sequence[Value],
    into: Var | None = None,
) -> Value:
    if use := primitives.behind(function, type_arguments):
        return primitives.emit(fb, use, arguments, into)
    if function.is_extern:
        return foreign.call_with(fb, function, (), arguments, into)
    callee = functions.instance(fb.unit, function, type_arguments)
    return fb.call(op.CALL, *arguments, subject=callee, into=into)


def indirect(fb: FunctionBuilder, node: tree.ValueCall, into: Var | None) -> Value:
    operands = expressions.values(fb, [node.callee, *node.arguments])
    fb.at(node.span)
    return fb.call(op.APPLY, *operands, subject=None, into=into)


def builtin(fb: FunctionBuilder, node: tree.BuiltinCall, into: Var | None) -> Value:
    if node.name == "assert":
        _assert(fb, node)
        return NOTHING
    arguments = expressions.values(fb, node.arguments)
    types = [fb.concrete(each.type) for each in node.arguments]
    builder = fb.at(node.span)
    if node.name in _OUTPUT:
        scalars = [
            each if SCALAR.holds(each.type) else showing.text(fb, type, each)
            for each, type in zip(arguments, types, strict=True)
        ]
        return builder.emit(_OUTPUT[node.name], *scalars)
    if node.name in _ENDINGS:
        builder.emit(_ENDINGS[node.name], *arguments)
        return undefined(fb.lower(node.type))
    return showing.text(fb, types[0], arguments[0], into)


def _assert(fb: FunctionBuilder, node: tree.BuiltinCall) -> None:
    """A failed comparison shows its operands, on lines of their own."""
    condition, message = node.arguments[0], next(iter(node.arguments[1:]), None)
    shown: list[tuple[str, Value]] = []
    if compared := tree.shown_comparison(node):
        type = fb.concrete(compared.left.type)
        left, right = expressions.values(fb, (compared.left, compared.right), before=message)
        fb.at(compared.span)
        holds = comparing.compare(fb, compared.operator, type, left, right)
        shown = [("\n  left: ", left), ("\n right: ", right)]
    else:
        holds = expressions.held(fb, expressions.value(fb, condition), message)
    pieces: list[Value] = [string("assertion failed: " if message else "assertion failed")]
    finish_message = formatting.put_off(fb, message) if message else None
    builder = fb.at(node.span)
    passed, failed = fb.block("passed"), fb.block("failed")
    builder.branch(holds, passed, failed)
    builder.enter(failed)
    pieces += [finish_message()] if finish_message else []
    fb.at(node.span)
    for label, operand in shown:
        pieces += string(label), showing.show(fb, type, operand)
    builder.emit(op.PANIC, builder.emit(op.CONCAT, *pieces) if pieces[1:] else pieces[0])
    builder.enter(passed)
