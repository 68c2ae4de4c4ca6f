"""Which types cross between TAC and C, and what each side sees of them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Final, TypeGuard

from toyc.ir.types import (
    BOOL,
    F32,
    FLOAT,
    I32,
    PTR,
    STRING,
    UNIT,
    ArrayType,
    CIntType,
    ClassType,
    EnumType,
    Field,
    FloatType,
    FunctionType,
    IntType,
    RecordType,
    StructType,
    TupleType,
    Type,
    Variant,
)

MOST_SCALARS: Final = 2000
"""In an extern struct or class."""
MOST_SCALARS_IN_A_TUPLE: Final = 64
"""In one that is read or written through a pointer. A wider one has no layout of C's."""

STRINGS: Final = ArrayType(STRING)


def seen(type: Type) -> Type:
    """The type of the values that stand for C's of this type."""
    match type:
        case CIntType():
            return type.seen_as
        case FunctionType():
            return PTR
        case TupleType():
            return TupleType([seen(each.type) for each in type.fields])
    return type


def promoted(type: Type) -> Type:
    """What C makes of an argument that stands for `...`."""
    if type == BOOL or (isinstance(type, IntType) and type.bits < I32.bits):
        return I32
    return FLOAT if type == F32 else type


def set_c_fields(record: RecordType, fields: Iterable[Field]) -> None:
    """Make a struct or a class an extern one."""
    written = [*fields]
    record.c_fields = tuple(each.type for each in written)
    record.fields = tuple(Field(name, seen(type)) for name, type in written)


def c_fields(record: RecordType) -> tuple[Type, ...]:
    return record.c_fields or tuple(each.type for each in record.fields)


def written_fields(record: RecordType) -> list[Field]:
    return [*map(Field, (each.name for each in record.fields), c_fields(record))]


def is_extern_struct(type: Type) -> TypeGuard[StructType]:
    return isinstance(type, StructType) and bool(type.c_fields)


def is_extern_class(type: Type) -> TypeGuard[ClassType]:
    return isinstance(type, ClassType) and bool(type.c_fields)


def extern_records(types: Iterable[Type]) -> list[StructType | ClassType]:
    return [each for each in types if is_extern_struct(each) or is_extern_class(each)]


def string_variant(type: Type) -> Variant | None:
    """For an enum like `Option[string]`, which is a `char *` that may be null: its full variant."""
    variants = type.variants if isinstance(type, EnumType) else []
    full = [each for each in variants if each.payload]
    is_like = len(variants) == 2 and [each.payload for each in full] == [(STRING,)]
    return full[0] if is_like else None


def is_text(type: Type) -> bool:
    return type == STRING or string_variant(type) is not None


def is_data(type: Type) -> bool:
    """Whether both sides hold it in memory alike. A tuple is one of C's arrays."""
    if isinstance(type, TupleType):
        parts = set(c_fields(type))
        return len(parts) == 1 and is_data(*parts)
    is_number = isinstance(type, IntType | FloatType | CIntType)
    return is_number or type in (BOOL, PTR) or is_extern_struct(type)


def is_buffer(type: Type) -> TypeGuard[ArrayType]:
    """Whether it is an array whose own elements C is shown."""
    element = type.element if isinstance(type, ArrayType) else UNIT
    return is_data(element) and not isinstance(element, TupleType | CIntType)


def has_more_scalars(type: Type, most: int) -> bool:
    waiting = [type]
    while waiting and most >= 0:
        if isinstance(part := waiting.pop(), RecordType):
            waiting += c_fields(part)
        else:
            most -= 1
    return most < 0


def faults_of_signature(signature: FunctionType) -> Iterator[str]:
    for type in signature.parameters:
        if isinstance(type, FunctionType):
            yield from faults_of_signature(type)
        elif not (_is_result(type) or is_buffer(type) or type == STRINGS or is_extern_class(type)):
            yield f"cannot pass {type} to C"
    if signature.result != UNIT and not _is_result(signature.result):
        yield f"cannot get {signature.result} from C"


def _is_result(type: Type) -> bool:
    return is_text(type) or (is_data(type) and not isinstance(type, TupleType))


def faults_of_record(record: RecordType) -> Iterator[str]:
    for type in record.c_fields:
        if not is_data(type):
            yield f"the extern type {record} cannot hold {type}"
    if record.c_fields and has_more_scalars(record, MOST_SCALARS):
        yield f"the extern type {record} holds over {MOST_SCALARS:,} scalars"
