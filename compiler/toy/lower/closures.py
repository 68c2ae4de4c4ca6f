"""Lowers functions as values.

A lambda is lifted to a function whose first parameters are what it captures: a copy of each
variable that never changes afterwards, and the cell of each that may.
"""

from __future__ import annotations

from toyc.compiler.toy.lower import calls, functions
from toyc.compiler.toy.lower.function_builder import FunctionBuilder
from toyc.compiler.toy.typed import tree
from toyc.compiler.toy.typed import types as toy
from toyc.ir import opcodes as op
from toyc.ir import types as tac
from toyc.ir.builder import Builder
from toyc.ir.module import Function
from toyc.ir.values import Value, Var


def lambda_(fb: FunctionBuilder, node: tree.Lambda, into: Var | None) -> Value:
    lifted, captured = lift_lambda(fb, node), [fb.homes[each] for each in node.captures]
    return fb.at(node.span).emit(op.CLOSURE, *captured, subject=lifted, into=into)


def lift_lambda(fb: FunctionBuilder, node: tree.Lambda) -> Function:
    inner = _lift(fb, node, node.itself.name if node.itself else "lambda")
    lifted = inner.builder.function
    lifted.params = [
        inner.declare(each, node.body.span) for each in (*node.captures, *node.parameters)
    ]
    fb.unit.lambdas.append(lambda: _write_lambda(inner, node))
    return lifted


def _write_lambda(fb: FunctionBuilder, node: tree.Lambda) -> None:
    """A local `def` cannot capture itself, so it makes its closure again."""
    builder, lifted, count = fb.builder, fb.builder.function, len(node.captures)
    if node.itself is None:
        functions.write_body(fb, node.body)
        return
    if node.itself.is_captured:
        home = fb.declare(node.itself, node.body.span)
        builder.emit(op.CLOSURE, *lifted.params[:count], subject=lifted, into=home)
    entry = functions.TailCallEntry(fb, fb.block("again"), lifted.params[count:])
    fb.itself = node.itself, entry
    functions.write_body(fb, node.body)
    builder.place_after_entry(entry.top)


def function_value(fb: FunctionBuilder, node: tree.FunctionValue, into: Var | None) -> Value:
    if node.function.is_extern or node.function.module.is_library:
        function = _wrapper(fb, node)
    else:
        type_arguments = fb.all_concrete(node.type_arguments)
        function = functions.instance(fb.unit, node.function, type_arguments)
    return fb.at(node.span).emit(op.CLOSURE, subject=function, into=into)


def _wrapper(fb: FunctionBuilder, node: tree.FunctionValue) -> Function:
    """A call from where the user names the function, so that its panics are reported there."""
    inner = _lift(fb, node, node.function.name)
    wrapper = inner.builder.function
    parameters = _signature(fb, node).parameters
    for declared, type in zip(node.function.parameters, parameters, strict=True):
        wrapper.add_param(type, declared.name)
    type_arguments = fb.all_concrete(node.type_arguments)
    inner.builder.emit_return(calls.call(inner, node.function, type_arguments, wrapper.params))
    return wrapper


def _lift(fb: FunctionBuilder, node: tree.Expression, name: str) -> FunctionBuilder:
    """The builder of a new function that stands where `node` does."""
    type = fb.concrete(node.type)
    assert isinstance(type, toy.FunctionType)
    lifted = fb.unit.lift(fb.builder.function, name, type, False, node.span.position)
    return FunctionBuilder(fb.unit, Builder(lifted), fb.enclosing, fb.given)


def _signature(fb: FunctionBuilder, node: tree.Expression) -> tac.FunctionType:
    signature = fb.lower(node.type)
    assert isinstance(signature, tac.FunctionType)
    return signature
