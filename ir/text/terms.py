"""Reads types and constants, which declarations and instructions share."""

from __future__ import annotations

import math
import re
from collections.abc import Mapping
from typing import Final

from toyc.ir.errors import TacError
from toyc.ir.floats import parse_f32
from toyc.ir.position import Position
from toyc.ir.text import spelling
from toyc.ir.text.line import Line
from toyc.ir.types import (
    F32,
    FLOAT,
    INT,
    PRIMITIVE_TYPES,
    PTR,
    STRING,
    U64,
    UNIT,
    ArrayType,
    FloatType,
    FunctionType,
    IntType,
    TupleType,
    Type,
)
from toyc.ir.values import FALSE, NOTHING, TRUE, Const, undefined

Types = Mapping[str, Type]

_DEEPEST_TYPE: Final = 2500
_LONGEST_INTEGER: Final = 40

_NUMBER: Final = re.compile(r"(-?[0-9]++)((?:\.[0-9]++)?(?:e[+-]?[0-9]{1,4})?)(\w*+)")
_NOT_FINITE: Final = re.compile(r"(-?inf|nan)(\.f32)?(?!\w)")
_NAMED_CONSTANTS: Final = {"true": TRUE, "false": FALSE, "null": Const(PTR, 0)}

CONSTANT_WORDS: Final = frozenset((*_NAMED_CONSTANTS, "inf", "nan", "undef"))


def read_type(line: Line, types: Types) -> Type:
    start = line.here
    try:
        return _nested_type(line, types, 0)
    except RecursionError:
        raise TacError("this type is nested too deeply", start) from None


def _nested_type(line: Line, types: Types, depth: int) -> Type:
    start = line.here
    if depth > _DEEPEST_TYPE:
        raise RecursionError

    def part() -> Type:
        return _nested_type(line, types, depth + 1)

    if line.accept("["):
        element = part()
        line.expect("]")
        return ArrayType(element)
    if line.accept("("):
        items = line.listed(part, ")")
        if len(items) == 1:
            raise TacError("there is no tuple of one", start)
        return TupleType(items) if items else UNIT
    if line.accept("fn("):
        parameters = line.listed(part, ")")
        return FunctionType(parameters, part() if line.accept("->") else UNIT)
    return named_type(line.dotted("a type"), types, start)


def named_type(name: str, types: Types, position: Position) -> Type:
    if name not in types:
        raise TacError(f"there is no type `{name}`", position)
    return types[name]


def read_constant(line: Line, types: Types) -> Const:
    start = line.here
    if number := line.match(_NUMBER):
        return _number(number, start)
    if line.sees('"'):
        return _string(line.quoted(spelling.QUOTED_STRING), start)
    if special := line.match(_NOT_FINITE):
        return Const(F32 if special[2] else FLOAT, float(special[1]))
    if line.accept("()"):
        return NOTHING
    if line.accept_word("undef"):
        return undefined(read_type(line, types))
    if (word := line.peek_word()) not in _NAMED_CONSTANTS:
        raise line.expected("an operand")
    line.expect(word)
    return _NAMED_CONSTANTS[word]


def _number(number: re.Match[str], position: Position) -> Const:
    whole, fraction, suffix = number.groups()
    type = PRIMITIVE_TYPES.get(suffix) if suffix else FLOAT if fraction else INT
    if isinstance(type, FloatType):
        real = parse_f32(whole + fraction) if type == F32 else float(whole + fraction)
        if math.isfinite(real):
            return Const(type, real)
    elif type and isinstance(limits := U64 if type == PTR else type, IntType) and not fraction:
        if len(whole) <= _LONGEST_INTEGER and limits.least <= int(whole) <= limits.greatest:
            return Const(type, int(whole))
    else:
        raise TacError(f"`{suffix}` cannot follow this number", position)
    raise TacError(f"this number does not fit in {type}", position)


def _string(text: str, position: Position) -> Const:
    try:
        return Const(STRING, text.encode(errors="surrogateescape"))
    except UnicodeEncodeError:
        raise TacError("a string cannot hold a surrogate", position) from None
