"""Lowers interfaces. Each becomes an enum with a variant for every type that is converted to it.

A method call goes to a dispatcher, which tests the variant and calls that type's method. A new
variant or a new dispatcher reaches more methods, and those may convert more types, so the bodies
of dispatchers are written last of all.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial

from toyc.compiler.toy.lower import expressions, functions
from toyc.compiler.toy.lower.function_builder import FunctionBuilder
from toyc.compiler.toy.lower.queries import query
from toyc.compiler.toy.lower.unit import Dispatcher, Unit
from toyc.compiler.toy.typed import declarations as source
from toyc.compiler.toy.typed import tree
from toyc.compiler.toy.typed import types as toy
from toyc.ir import opcodes as op
from toyc.ir import types as tac
from toyc.ir.builder import Builder
from toyc.ir.module import Function
from toyc.ir.values import Value, Var


def conversion(fb: FunctionBuilder, node: tree.ToInterface, into: Var | None) -> Value:
    return wrap(fb, node, expressions.value(fb, node.operand), into)


def wrap(
    fb: FunctionBuilder, node: tree.ToInterface, content: Value, into: Var | None = None
) -> Value:
    """Convert the value of the node's operand."""
    interface, type = fb.concrete(node.type), fb.concrete(node.operand.type)
    if type == interface:
        return content
    variant = _variant_holding(fb.unit, interface, type)
    return fb.at(node.span).emit(op.VARIANT, content, subject=variant, into=into)


@query
def _variant_holding(unit: Unit, interface: toy.Type, type: toy.Type) -> tac.Variant:
    uses, held = unit.interfaces[interface], unit.types.lower(type)
    uses.variants[type] = unit.types.enum(interface).add_variant(held.name, [held])
    for each in uses.dispatchers:
        each.targets.append(each.target_for(type))
    return uses.variants[type]


def call(fb: FunctionBuilder, node: tree.InterfaceCall, into: Var | None) -> Value:
    arguments = expressions.values(fb, node.arguments)
    callee = _method_of(fb.unit, node.method, fb.concrete(node.arguments[0].type))
    fb.at(node.span)
    return fb.call(op.CALL, *arguments, subject=callee, into=into)


@query
def _method_of(unit: Unit, method: source.Function, receiver: toy.Type) -> Function:
    """What a call of an interface's method goes to, for a receiver of this type."""
    if isinstance(receiver, toy.RecordType | toy.EnumType):
        own = receiver.declaration.functions[method.name]
        return functions.instance(unit, own, receiver.arguments)
    # Several parameters may be called `_`.
    parameters = {
        f"_{index}" if each.name == "_" else each.name: unit.types.lower(each.type)
        for index, each in enumerate(method.parameters)
    }
    name, result = unit.types.name(method.module, method.full_name), unit.types.lower(method.result)
    return dispatcher(unit, name, receiver, parameters, result, partial(_method_of, unit, method))


def dispatcher(
    unit: Unit,
    name: str,
    interface: toy.Type,
    parameters: Mapping[str, tac.Type],
    result: tac.Type,
    target_for: Callable[[toy.Type], Function],
) -> Function:
    """A new function `name`, which dispatches on its parameter `self`."""
    made = functions.generated(unit, name, parameters, result)
    uses = unit.interfaces[interface]
    targets = [target_for(type) for type in uses.variants]
    uses.dispatchers.append(Dispatcher(made, list(parameters).index("self"), target_for, targets))
    return made


def dispatchers(unit: Unit) -> list[Dispatcher]:
    return [each for uses in unit.interfaces.values() for each in uses.dispatchers]


def write_dispatcher(dispatcher: Dispatcher) -> None:
    function, receiver, _, targets = dispatcher
    builder = Builder(function)
    arguments: list[Value] = list(function.params)
    whole = arguments[receiver]
    for variant in builder.each_variant(whole):
        [arguments[receiver]] = builder.payloads(whole, variant)
        builder.emit_return(builder.emit(op.CALL, *arguments, subject=targets[variant.tag]))
