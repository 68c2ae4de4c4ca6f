"""Types as the rows of a table, each after its parts."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

from toyc.ir.type_graph import parts_of
from toyc.ir.types import (
    C_INTEGERS,
    PRIMITIVE_TYPES,
    ArrayType,
    FunctionType,
    NamedType,
    TupleType,
    Type,
)

_CONSTRUCTORS = {ArrayType: "array", TupleType: "tuple", FunctionType: "fn"}


class TypeRows(dict[Type, int]):
    """Looking a type up gives its row. A named type is only a number, which `refer` chooses."""

    def __init__(self, refer: Callable[[NamedType], int]) -> None:
        self._refer = refer
        self.rows: list[object] = []

    def __missing__(self, key: Type) -> int:
        row: object = key.name
        if isinstance(key, NamedType):
            row = self._refer(key)
        elif constructor := _CONSTRUCTORS.get(type(key)):
            row = [constructor, *[self[part] for part in parts_of(key)]]
        self[key] = len(self.rows)
        self.rows.append(row)
        return self[key]


def read_types(rows: Iterable[Any], named: Callable[[int], Any]) -> list[Type]:
    types: list[Type] = []
    for row in rows:
        match row:
            case str():
                types.append(PRIMITIVE_TYPES.get(row) or C_INTEGERS[row])
            case int():
                types.append(named(row))
            case ["array", element]:
                types.append(ArrayType(types[element]))
            case ["tuple", *items]:
                types.append(TupleType([types[each] for each in items]))
            case ["fn", *parameters, result]:
                types.append(FunctionType([types[each] for each in parameters], types[result]))
    return types
