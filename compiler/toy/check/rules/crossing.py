"""Which types cross to C, in which direction, and what to write in place of one that cannot."""

from __future__ import annotations

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from toyc.compiler.toy.check.infer.unification import is_number
from toyc.compiler.toy.check.messages.wording import quote
from toyc.compiler.toy.check.resolve.library import is_prelude_enum
from toyc.compiler.toy.typed.types import (
    BOOL,
    PTR,
    STRING,
    UNIT,
    ArrayType,
    CIntegerType,
    EnumType,
    FunctionType,
    MapType,
    RecordType,
    TupleType,
    Type,
    is_class,
    is_extern_record,
    seen,
)


class Callee(Enum):
    C = "a C function"
    EXPORT = "an exported function"
    CALLBACK = "a callback"
    POINTER = "a function from C"


class Role(Enum):
    ARGUMENT = auto()
    RESULT = auto()


class Refusal(NamedTuple):
    message: str
    help: str


_SCALARS = "numbers, `bool`, `ptr`"
_TEXTS = "`string`, `Option[string]`"


def refusals(type: Type, callee: Callee, role: Role) -> Iterator[Refusal]:
    """For one parameter or result."""
    if type.is_open or _crosses(type, callee, role):
        return
    if isinstance(type, FunctionType) and role is Role.ARGUMENT and _is_first_order(type):
        pointed_to = Callee.CALLBACK if callee is Callee.C else Callee.POINTER
        for parameter in type.parameters:
            yield from refusals(parameter, pointed_to, Role.ARGUMENT)
        yield from refusals(type.result, pointed_to, Role.RESULT)
        return
    verb = "take" if role is Role.ARGUMENT else "return"
    yield Refusal(f"{callee.value} cannot {verb} {quote(type)}", _advice(type, callee, role))


def refusal_of_field(type: Type) -> Refusal | None:
    while isinstance(type, TupleType) and len(set(type.arguments)) == 1:
        type = type.arguments[0]
    if type.is_open or _is_data(type):
        return None
    help = f"it can hold {_SCALARS}, extern structs, and tuples of one of these"
    if isinstance(type, TupleType) and type.arguments:
        help = "a tuple stands for an array, so its elements have one type; use an `extern struct`"
    elif _is_text(type):
        help = "write `ptr` for a `char *`, and read it with `c.text`"
    elif isinstance(type, ArrayType):
        help = "write a tuple, such as `(u8, u8, u8, u8)`, for an array, and `ptr` for a pointer"
    elif isinstance(type, FunctionType) or (is_class(type) and is_extern_record(type)):
        help = "write `ptr` for a pointer"
    elif isinstance(type, RecordType):
        help = _make_it_extern(type.declaration.name, "struct")
    return Refusal(f"an extern struct or class cannot hold {quote(type)}", help)


def _is_data(type: Type) -> bool:
    is_scalar = is_number(seen(type)) or type is BOOL or type is PTR
    return is_scalar or (is_extern_record(type) and not is_class(type))


def _is_text(type: Type) -> bool:
    return type is STRING or (is_prelude_enum(type, "Option") and type.arguments == (STRING,))


def _is_first_order(type: FunctionType) -> bool:
    return not any(isinstance(each, FunctionType) for each in type.parameters)


def _crosses(type: Type, callee: Callee, role: Role) -> bool:
    if role is Role.RESULT:
        return _is_data(type) or type == UNIT or (_is_text(type) and callee is not Callee.CALLBACK)
    match type:
        case ArrayType(CIntegerType()):
            return callee is Callee.C
        case ArrayType(element):
            return element is STRING or (_is_data(element) and callee is not Callee.CALLBACK)
    return _is_data(type) or _is_text(type) or is_extern_record(type)


def _advice(type: Type, callee: Callee, role: Role) -> str:
    match type:
        case RecordType(record) if not record.is_extern and not record.module.is_library:
            return _make_it_extern(record.name, "class" if record.is_class else "struct")
        case RecordType(record) if record.is_extern:
            return "return `ptr`, and read an `extern struct` through it with `c.read`"
        case _ if _is_text(type):
            return "nobody would free it: return a `ptr`, such as one from C's `strdup`"
        case ArrayType() if role is Role.RESULT:
            if callee in (Callee.C, Callee.POINTER):
                return "return `ptr`, and read the elements with `c.read` or `c.bytes`"
            return "let the caller pass an array, and fill that"
        case ArrayType() if callee is Callee.CALLBACK:
            return "C passes no length: take `ptr`, and read the elements with `c.read`"
        case ArrayType(CIntegerType()):
            return "write an array of integers of a fixed width, such as `[int]` or `[i32]`"
        case ArrayType(RecordType(record)) if not (record.is_extern or record.module.is_library):
            return _make_it_extern(record.name, "struct")
        case ArrayType():
            return f"an array that crosses holds {_SCALARS}, `string` or extern structs"
        case MapType():
            return "pass its keys and its values as two arrays"
        case TupleType([_, *_]):
            return "write an `extern struct` with these fields"
        case FunctionType():
            return "write `ptr` for this function pointer"
        case EnumType() if is_prelude_enum(type, "Option"):
            return "only `Option[string]` may be null; for another pointer write `ptr`"
        case EnumType():
            return "C has numbers for these: write `i32`, and convert with a `match`"
    if role is Role.RESULT:
        return f"it can return {_SCALARS}, {_TEXTS}, extern structs or nothing"
    return f"it can take {_SCALARS}, {_TEXTS}, extern structs and classes, arrays and functions"


def _make_it_extern(name: str, kind: str) -> str:
    return f"give it C's layout: declare it as `extern {kind} {name}`"
