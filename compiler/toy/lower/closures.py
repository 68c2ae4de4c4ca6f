"""Lowers functions as values.

A lambda is lifted to a function whose first parameters are what it captures: a copy of each
variable that never changes afterwards, and the cell of each that may.
"""

from __future__ import annotations

from toyc.compiler.toy.lower import calls, functions
from toyc.compiler.toy.lower.frame import Frame
from toyc.compiler.toy.typed import tree
from toyc.ir import opcodes as op
from toyc.ir import types as tac
from toyc.ir.builder import Builder
from toyc.ir.module import Function
from toyc.ir.values import Value, Var


def lambda_(frame: Frame, node: tree.Lambda, into: Var | None) -> Value:
    inner = _lift(frame, node, "lambda")
    lifted = inner.builder.function
    lifted.params = [
        inner.declare(each, node.body.span) for each in (*node.captures, *node.parameters)
    ]
    frame.unit.pending.append(lambda: functions.write_body(inner, node.body))
    captured = [frame.homes[each] for each in node.captures]
    return frame.at(node.span).emit(op.CLOSURE, *captured, subject=lifted, into=into)


def function_value(frame: Frame, node: tree.FunctionValue, into: Var | None) -> Value:
    if node.function.is_extern or node.function.module.is_library:
        function = _wrapper(frame, node)
    else:
        type_arguments = frame.all_concrete(node.type_arguments)
        function = functions.instance(frame.unit, node.function, type_arguments)
    return frame.at(node.span).emit(op.CLOSURE, subject=function, into=into)


def _wrapper(frame: Frame, node: tree.FunctionValue) -> Function:
    """A call from where the user names the function, so that its panics are reported there."""
    inner = _lift(frame, node, node.function.name)
    wrapper = inner.builder.function
    parameters = _signature(frame, node).parameters
    for declared, type in zip(node.function.parameters, parameters, strict=True):
        wrapper.add_param(type, declared.name)
    type_arguments = frame.all_concrete(node.type_arguments)
    inner.builder.give(calls.call(inner, node.function, type_arguments, wrapper.params))
    return wrapper


def _lift(frame: Frame, node: tree.Expression, name: str) -> Frame:
    """The frame of a new function that stands where `node` does."""
    outer, result = frame.builder.function, _signature(frame, node).result
    lifted = frame.unit.module.add_function(f"{outer.name}.{name}", result, node.span.position)
    return Frame(frame.unit, Builder(lifted), frame.enclosing, frame.given)


def _signature(frame: Frame, node: tree.Expression) -> tac.FunctionType:
    signature = frame.lower(node.type)
    assert isinstance(signature, tac.FunctionType)
    return signature
