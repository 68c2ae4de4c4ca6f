"""Generates the hash function of each type that is a map's key.

A key's scalars, and the tags of its variants, are mixed into one state in turn. Were the parts
hashed each on its own, some could be made to cancel whatever the process's secret.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from toyc.compiler.toy.lower import arithmetic, functions
from toyc.compiler.toy.lower.function_builder import FunctionBuilder
from toyc.compiler.toy.lower.queries import query
from toyc.compiler.toy.lower.types import part_types
from toyc.compiler.toy.lower.unit import Unit
from toyc.compiler.toy.typed import types as toy
from toyc.ir import opcodes as op
from toyc.ir import types as tac
from toyc.ir.module import Function
from toyc.ir.values import Const, Value, Var, integer


def hash_of(fb: FunctionBuilder, type: toy.Type, key: Value) -> Value:
    return _mixed(fb, Const(tac.U64, 0), type, key)


def _mixed(fb: FunctionBuilder, state: Value, type: toy.Type, key: Value) -> Value:
    builder = fb.builder
    if type is toy.STRING:
        return builder.emit(op.MIX_SLICE, key, integer(0), builder.emit(op.SIZE, key), state)
    if type is toy.BOOL or isinstance(type, toy.IntegerType):
        return builder.emit(op.MIX, state, arithmetic.convert(builder, key, tac.U64))
    return builder.emit(op.CALL, state, key, subject=_mixer(fb.unit, type))


@query
def _mixer(unit: Unit, type: toy.Type) -> Function:
    parameters = {"state": tac.U64, "key": unit.types.lower(type)}
    return functions.helper(unit, "mix", type, parameters, tac.U64, _write_mixer)


def _write_mixer(fb: FunctionBuilder, type: toy.Type, parameters: Sequence[Var]) -> None:
    builder = fb.builder
    state, key = parameters
    if isinstance(type, toy.EnumType):
        for variant in builder.each_variant(key):
            tagged = builder.emit(op.MIX, state, Const(tac.U64, variant.tag))
            _give(fb, tagged, type.payload_types(variant.tag), builder.payloads(key, variant))
    else:
        _give(fb, state, part_types(type), builder.fields(key))


def _give(
    fb: FunctionBuilder, state: Value, types: Iterable[toy.Type], parts: Iterable[Value]
) -> None:
    for type, part in zip(types, parts, strict=True):
        state = _mixed(fb, state, type, part)
    fb.builder.emit_return(state)
