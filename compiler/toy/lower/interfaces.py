"""Lowers interfaces. Each becomes an enum with a variant for every type that is converted to it.

A method call goes to a dispatcher, which tests the variant and calls that type's method. A new
variant or a new dispatcher reaches more methods, and those may convert more types, so the bodies
of dispatchers are written last of all.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping

from toyc.compiler.toy.lower import expressions, functions
from toyc.compiler.toy.lower.function_builder import FunctionBuilder
from toyc.compiler.toy.lower.unit import Dispatcher, Unit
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
    uses = fb.unit.interfaces[interface]
    if type not in uses.variants:
        enum = fb.unit.types.enum(interface)
        uses.variants[type] = enum.add_variant(content.type.name, [content.type])
        for each in uses.dispatchers:
            each.targets.append(each.target_for(type))
    return fb.at(node.span).emit(op.VARIANT, content, subject=uses.variants[type], into=into)


def call(fb: FunctionBuilder, node: tree.InterfaceCall, into: Var | None) -> Value:
    unit, method = fb.unit, node.method
    arguments = expressions.values(fb, node.arguments)

    def target_for(type: toy.Type) -> Function:
        assert isinstance(type, toy.RecordType | toy.EnumType)
        return functions.instance(unit, type.declaration.functions[method.name], type.arguments)

    receiver = fb.concrete(node.arguments[0].type)
    if isinstance(receiver, toy.InterfaceType):
        # Several parameters may be called `_`.
        parameters = {
            f"_{index}" if declared.name == "_" else declared.name: given.type
            for index, (declared, given) in enumerate(
                zip(method.parameters, arguments, strict=True)
            )
        }
        name = unit.types.name(method.module, method.full_name)
        callee = dispatcher(unit, name, receiver, parameters, fb.lower(node.type), target_for)
    else:
        callee = target_for(receiver)
    return fb.at(node.span).emit(op.CALL, *arguments, subject=callee, into=into)


def dispatcher(
    unit: Unit,
    name: str,
    interface: toy.Type,
    parameters: Mapping[str, tac.Type],
    result: tac.Type,
    target_for: Callable[[toy.Type], Function],
) -> Function:
    """The function `name`, which dispatches on its parameter `self`."""
    if known := unit.functions.get((name, (interface,))):
        return known
    made = unit.functions[name, (interface,)] = functions.generated(unit, name, parameters, result)
    uses = unit.interfaces[interface]
    targets = [target_for(type) for type in uses.variants]
    uses.dispatchers.append(Dispatcher(made, list(parameters).index("self"), target_for, targets))
    return made


def write_dispatchers(unit: Unit) -> None:
    for uses in unit.interfaces.values():
        for function, receiver, _, targets in uses.dispatchers:
            builder = Builder(function)
            arguments: list[Value] = list(function.params)
            whole = arguments[receiver]
            for variant in builder.each_variant(whole):
                [arguments[receiver]] = builder.payloads(whole, variant)
                builder.emit_return(builder.emit(op.CALL, *arguments, subject=targets[variant.tag]))
