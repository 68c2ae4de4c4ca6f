"""Lowers the primitives of `runtime/std/primitives.toy`. Most are the opcode of the same name.

Those of `system.toy` are the system functions.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from toyc.compiler.toy.lower import comparing, hashing, library, showing
from toyc.compiler.toy.lower.constants import number
from toyc.compiler.toy.lower.function_builder import FunctionBuilder
from toyc.compiler.toy.typed import declarations as source
from toyc.compiler.toy.typed import tree
from toyc.compiler.toy.typed import types as toy
from toyc.ir import opcodes as op
from toyc.ir.system import SYSTEM_FUNCTIONS
from toyc.ir.values import NOTHING, Value, Var, undefined


class Primitive(NamedTuple):
    name: str
    type_arguments: tuple[toy.Type, ...]


def behind(function: source.Function, type_arguments: tuple[toy.Type, ...]) -> Primitive | None:
    """The primitive that a function is, or that it only passes its parameters to, as `len` does."""
    if not function.module.is_library:
        return None
    if function.is_extern:
        return Primitive(function.name, type_arguments)
    match function.body.statements:
        case [tree.Return(tree.Call() as call) | tree.Evaluate(tree.Call() as call)]:
            passed = [
                each.variable if isinstance(each, tree.Read) else None for each in call.arguments
            ]
            if call.function.is_extern and passed == function.parameters:
                given = toy.bind(function.type_parameters, type_arguments)
                types = tuple(toy.substitute(each, given) for each in call.type_arguments)
                return Primitive(call.function.name, types)
    return None


def emit(
    fb: FunctionBuilder, primitive: Primitive, arguments: Sequence[Value], into: Var | None
) -> Value:
    builder = fb.builder
    match primitive:
        case ("table_of" | "map_of", _):
            return arguments[0]
        case ("abs", [toy.IntegerType(signed=signed)]):
            return _magnitude(fb, arguments[0]) if signed else arguments[0]
        case ("reserve", [element]):
            return builder.emit(op.RESERVE, *arguments, subject=fb.lower(element), into=into)
        case ("c_size_of", [type]):
            return builder.emit(op.C_SIZE_OF, subject=fb.lower(type), into=into)
        case ("bit_cast" | "c_read" as name, [*_, target]):
            return builder.emit(op.BY_NAME[name], *arguments, subject=fb.lower(target), into=into)
        case (name, []) if name in SYSTEM_FUNCTIONS:
            return builder.emit(op.SYSTEM, *arguments, subject=SYSTEM_FUNCTIONS[name], into=into)
        case ("blank", [type]):
            return undefined(fb.lower(type))
        case ("hash", [toy.STRING]):
            return library.call(fb, "map_text.hash", *arguments, into=into)
        case ("hash", [type]):
            return hashing.hash_of(fb, type, arguments[0])
        case ("brief", [type]):
            return library.call(fb, "map_text.brief", *arguments) if type is toy.STRING else NOTHING
        case ("same_key", [toy.STRING]):
            return library.call(fb, "map_text.same", *arguments, into=into)
        case ("same_key", [type]):
            return comparing.compare(fb, "==", type, arguments[0], arguments[2])
        case ("show", [type]):
            return showing.show(fb, type, arguments[0], into)
        case ("show_into", [type]):
            showing.show_into(fb, type, *arguments)
            return NOTHING
    return builder.emit(op.BY_NAME[primitive.name], *arguments, into=into)


def _magnitude(fb: FunctionBuilder, operand: Value) -> Value:
    builder = fb.builder
    result, done = fb.temporary(operand.type), fb.block("done")
    builder.assign(result, operand)
    builder.go_on_if(builder.emit(op.LT, operand, number(operand, 0)), "negative", done)
    builder.emit(op.NEG, operand, into=result)
    builder.enter(done)
    return result
