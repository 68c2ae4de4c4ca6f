"""Generates the hash function of each type that is a map's key.

It mixes as the `hash` instruction does for strings, with each scalar in the key as one word.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Final

from toyc.compiler.toy.lower import arithmetic, functions
from toyc.compiler.toy.lower.function_builder import FunctionBuilder
from toyc.compiler.toy.lower.queries import query
from toyc.compiler.toy.lower.types import part_types
from toyc.compiler.toy.lower.unit import Unit
from toyc.compiler.toy.typed import types as toy
from toyc.ir import opcodes as op
from toyc.ir import types as tac
from toyc.ir.builder import Builder
from toyc.ir.module import Function
from toyc.ir.values import Const, Value, Var, integer

_MULTIPLIER: Final = 0x9E3779B97F4A7C15


def hash_of(fb: FunctionBuilder, type: toy.Type, key: Value, into: Var | None = None) -> Value:
    if type is toy.STRING:
        return fb.builder.emit(op.HASH, key, into=into)
    return fb.builder.emit(op.CALL, key, subject=_hasher(fb.unit, type), into=into)


@query
def _hasher(unit: Unit, type: toy.Type) -> Function:
    parameters = {"key": unit.types.lower(type)}
    return functions.helper(unit, "hash", type, parameters, tac.U64, _write_hash)


def _write_hash(fb: FunctionBuilder, type: toy.Type, parameters: Sequence[Var]) -> None:
    builder = fb.builder
    [key] = parameters
    if isinstance(type, toy.EnumType):
        for variant in builder.each_variant(key):
            payload = builder.payloads(key, variant)
            _give_hash(fb, variant.tag, type.payload_types(variant.tag), payload)
    elif isinstance(type, toy.BasicType):
        _give_hash(fb, 0, [type], [key])
    else:
        _give_hash(fb, 0, part_types(type), builder.fields(key))


def _give_hash(
    fb: FunctionBuilder, tag: int, types: Iterable[toy.Type], parts: Iterable[Value]
) -> None:
    builder = fb.builder
    # The tag is spread out first, or `A(1)` and `B(0)` would collide.
    state: Value = Const(tac.U64, tag * _MULTIPLIER % 2**64)
    for type, part in zip(types, parts, strict=True):
        if type is toy.BOOL or isinstance(type, toy.IntegerType):
            word = arithmetic.convert(builder, part, tac.U64)
        else:
            word = hash_of(fb, type, part)
        state = _mix(builder, builder.emit(op.XOR, state, word), 32)
    builder.emit_return(_mix(builder, state, 29))


def _mix(builder: Builder, state: Value, shift: int) -> Value:
    product = builder.emit(op.MUL, state, Const(tac.U64, _MULTIPLIER))
    return builder.emit(op.XOR, product, builder.emit(op.SHR, product, integer(shift)))
