"""The types of TAC values. None of them has a size or a layout: those belong to a target."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Final, NamedTuple


class Type:
    """A type is known by its name, which is how TAC text writes it."""

    __slots__ = ("name",)

    def __init__(self, name: str) -> None:
        self.name: Final = name

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Type) and self.name == other.name)

    def __hash__(self) -> int:
        return hash(self.name)

    def __repr__(self) -> str:
        return self.name


class IntType(Type):
    __slots__ = ("bits", "greatest", "least", "signed")

    def __init__(self, name: str, bits: int, signed: bool) -> None:
        super().__init__(name)
        self.bits: Final = bits
        self.signed: Final = signed
        self.least: Final = -(1 << bits - 1) if signed else 0
        self.greatest: Final = self.least + (1 << bits) - 1


class FloatType(Type):
    __slots__ = ("bits",)

    def __init__(self, name: str, bits: int) -> None:
        super().__init__(name)
        self.bits: Final = bits


class CIntType(Type):
    """An integer that is as wide as the target's C has it. No value has this type.

    It stands only where C looks: in the signatures of externs and exports, and in extern records.
    """

    __slots__ = ("seen_as",)

    def __init__(self, name: str, seen_as: IntType) -> None:
        super().__init__(name)
        self.seen_as: Final = seen_as


class ArrayType(Type):
    """A reference to a growable sequence."""

    __slots__ = ("element",)

    def __init__(self, element: Type) -> None:
        super().__init__(f"[{element}]")
        self.element: Final = element


class FunctionType(Type):
    """A closure: a function with some of its first arguments already given."""

    __slots__ = ("parameters", "result")

    def __init__(self, parameters: Iterable[Type], result: Type) -> None:
        self.parameters: Final = tuple(parameters)
        self.result: Final = result
        super().__init__(f"fn({_listed(self.parameters)}) -> {result}")


class Field(NamedTuple):
    name: str
    type: Type


class RecordType(Type):
    """A type with fields. Those of a named type are set once it exists, so it may hold itself."""

    __slots__ = ("c_fields", "fields")

    def __init__(self, name: str, fields: Iterable[Field] = ()) -> None:
        super().__init__(name)
        self.fields = tuple(fields)
        self.c_fields: tuple[Type, ...] = ()
        """For an extern struct or class, which has C's layout: its fields' types as C sees them."""


class TupleType(RecordType):
    """A value whose fields are named 0, 1 and so on."""

    __slots__ = ()

    def __init__(self, items: Sequence[Type]) -> None:
        fields = (Field(str(index), item) for index, item in enumerate(items))
        super().__init__(f"({_listed(items)})", fields)


class StructType(RecordType):
    """A value with named fields."""

    __slots__ = ()


class ClassType(RecordType):
    """A reference to an object with named fields."""

    __slots__ = ()


class EnumType(Type):
    """A value that is one of several variants. It may hold itself."""

    __slots__ = ("variants",)

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.variants: list[Variant] = []

    def add_variant(self, name: str, payload: Iterable[Type] = ()) -> Variant:
        variant = Variant(self, len(self.variants), name, tuple(payload))
        self.variants.append(variant)
        return variant


class Variant(NamedTuple):
    enum: EnumType
    tag: int
    name: str
    payload: tuple[Type, ...]


NamedType = StructType | ClassType | EnumType

Path = tuple[int, ...]
"""Field numbers that lead from a record into the tuples and structs that it holds."""


def _listed(types: Iterable[Type]) -> str:
    return ", ".join(each.name for each in types)


INT: Final = IntType("int", 64, signed=True)
I32: Final = IntType("i32", 32, signed=True)
I16: Final = IntType("i16", 16, signed=True)
I8: Final = IntType("i8", 8, signed=True)
U64: Final = IntType("u64", 64, signed=False)
U32: Final = IntType("u32", 32, signed=False)
U16: Final = IntType("u16", 16, signed=False)
U8: Final = IntType("u8", 8, signed=False)
FLOAT: Final = FloatType("float", 64)
F32: Final = FloatType("f32", 32)
BOOL: Final = Type("bool")
STRING: Final = Type("string")
PTR: Final = Type("ptr")
UNIT: Final = TupleType(())
BYTES: Final = ArrayType(U8)
C_LONG: Final = CIntType("c_long", INT)
C_ULONG: Final = CIntType("c_ulong", U64)
C_SIZE: Final = CIntType("c_size", U64)

C_INTEGERS: Final[dict[str, Type]] = {each.name: each for each in (C_LONG, C_ULONG, C_SIZE)}

PRIMITIVE_TYPES: Final[dict[str, Type]] = {
    each.name: each
    for each in (INT, I32, I16, I8, U64, U32, U16, U8, FLOAT, F32, BOOL, STRING, PTR)
}
