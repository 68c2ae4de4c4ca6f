"""Typing rules, from which the table of opcodes is built.

A rule looks at an instruction's operands and gives the type of its result, or raises `TacError`.
The builder and the parser use it to type the result, and the verifier to check it.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from toyc.ir import foreign
from toyc.ir.errors import TacError
from toyc.ir.module import Extern, Function, Global, Instr
from toyc.ir.system import SystemFunction
from toyc.ir.types import (
    BOOL,
    INT,
    PTR,
    STRING,
    UNIT,
    ArrayType,
    CIntType,
    ClassType,
    EnumType,
    FloatType,
    FunctionType,
    IntType,
    Path,
    RecordType,
    StructType,
    TupleType,
    Type,
    Variant,
)

Rule = Callable[[Instr], Type]

_Kind = TypeVar("_Kind")


class Family(NamedTuple):
    """A set of types that an operand may have."""

    description: str
    classes: tuple[type[Type], ...] = ()
    members: tuple[Type, ...] = ()

    def holds(self, candidate: Type) -> bool:
        return isinstance(candidate, self.classes) or candidate in self.members

    def __str__(self) -> str:
        return self.description


ANY = Family("a value", (Type,))
INTEGER = Family("an integer", (IntType,))
FLOATING = Family("a float", (FloatType,))
NUMBER = Family("a number", (IntType, FloatType))
BITS = Family("an integer or a bool", (IntType,), (BOOL,))
NUMBER_OR_BOOL = Family("a number or a bool", (IntType, FloatType), (BOOL,))
SCALAR = Family("a number, a bool or a string", (IntType, FloatType), (BOOL, STRING))
COMPARABLE = Family(
    "a number, bool, string, ptr, object or array",
    (IntType, FloatType, ClassType, ArrayType),
    (BOOL, STRING, PTR),
)
ARRAY = Family("an array", (ArrayType,))

Wanted = Type | Family


def _refuse(instr: Instr, why: str) -> TacError:
    return TacError(f"`{instr.op.name}` {why}", instr.position)


def _expect(instr: Instr, wanted: Sequence[Wanted]) -> None:
    if len(instr.args) != len(wanted):
        plural = "" if len(wanted) == 1 else "s"
        raise _refuse(instr, f"takes {len(wanted)} operand{plural}, not {len(instr.args)}")
    for value, want in zip(instr.args, wanted, strict=True):
        found = value.type
        if found is not want and not (
            want.holds(found) if isinstance(want, Family) else found == want
        ):
            raise _refuse(instr, f"takes {want} where it is given {found}")


def _first(instr: Instr) -> Type:
    if not instr.args:
        raise _refuse(instr, "needs an operand")
    return instr.args[0].type


def _first_of(instr: Instr, kind: type[_Kind], description: str) -> _Kind:
    if not isinstance(found := _first(instr), kind):
        raise _refuse(instr, f"takes {description} where it is given {found}")
    return found


def _subject(instr: Instr, kind: type[_Kind], description: str) -> _Kind:
    if not isinstance(instr.subject, kind):
        raise _refuse(instr, f"must name {description}")
    return instr.subject


def _follow(instr: Instr, whole: Type, path: Path) -> Type:
    """The type of the part of a value that a path leads to."""
    for index in path:
        if not isinstance(whole, TupleType | StructType) or index >= len(whole.fields):
            raise _refuse(instr, f"names a field that {whole} does not have")
        whole = whole.fields[index].type
    return whole


# ---- Rules with parameters


def takes(*operands: Wanted, gives: Type = UNIT) -> Rule:
    def rule(instr: Instr) -> Type:
        _expect(instr, operands)
        return gives

    return rule


def takes_many(each: Wanted, gives: Type = UNIT) -> Rule:
    def rule(instr: Instr) -> Type:
        _expect(instr, [each] * len(instr.args))
        return gives

    return rule


def unary(operand: Family, *others: Wanted) -> Rule:
    """The result has the first operand's type."""

    def rule(instr: Instr) -> Type:
        _expect(instr, (operand, *others))
        return instr.args[0].type

    return rule


def binary(operands: Family, gives: Type | None = None) -> Rule:
    """Two operands of one type, which is also the result's unless `gives` says otherwise."""

    def rule(instr: Instr) -> Type:
        first = _first(instr)
        _expect(instr, (operands, first))
        return gives or first

    return rule


def conversion(source: Family, target: Family, gives: Type | None = None) -> Rule:
    def rule(instr: Instr) -> Type:
        _expect(instr, (source,))
        if not target.holds(named := _subject(instr, Type, "a type")):
            raise _refuse(instr, f"converts to {target}, not to {named}")
        return gives or named

    return rule


def construction(kind: type[RecordType], description: str) -> Rule:
    def rule(instr: Instr) -> Type:
        record = _subject(instr, kind, description)
        _expect(instr, [field.type for field in record.fields])
        return record

    return rule


Place = Callable[[Instr], tuple[list[Wanted], Type]]
"""Gives the operands that say where a place is, and the type of what it holds."""


def load(place: Place) -> Rule:
    def rule(instr: Instr) -> Type:
        operands, held = place(instr)
        _expect(instr, operands)
        return held

    return rule


def store(place: Place) -> Rule:
    def rule(instr: Instr) -> Type:
        operands, held = place(instr)
        _expect(instr, [*operands, held])
        return UNIT

    return rule


# ---- Places


def in_array(instr: Instr) -> tuple[list[Wanted], Type]:
    array = _first_of(instr, ArrayType, "an array")
    return [array, INT], _follow(instr, array.element, instr.path)


def in_object(instr: Instr) -> tuple[list[Wanted], Type]:
    owner = _first_of(instr, ClassType, "an object")
    if not instr.path or instr.path[0] >= len(owner.fields):
        raise _refuse(instr, f"must name a field of {owner}")
    return [owner], _follow(instr, owner.fields[instr.path[0]].type, instr.path[1:])


def in_global(instr: Instr) -> tuple[list[Wanted], Type]:
    return [], _follow(instr, _subject(instr, Global, "a global").type, instr.path)


def in_value(instr: Instr) -> tuple[list[Wanted], Type]:
    if not instr.path:
        raise _refuse(instr, "must name a field")
    whole = _first(instr)
    return [whole], _follow(instr, whole, instr.path)


# ---- Rules of single opcodes


def phi(instr: Instr) -> Type:
    first = _first(instr)
    _expect(instr, [first] * len(instr.blocks))
    return first


def convert(instr: Instr) -> Type:
    source, target = _first(instr), _subject(instr, Type, "a type")
    if isinstance(target, FloatType):
        _expect(instr, (NUMBER,))
    elif isinstance(target, IntType) or target == PTR:
        _expect(instr, (BITS,))
    else:
        raise _refuse(instr, f"cannot turn {source} into {target}")
    return target


def bit_cast(instr: Instr) -> Type:
    source, target = _first(instr), _subject(instr, Type, "a type")
    _expect(instr, (NUMBER,))
    match source, target:
        case (IntType(bits=one), FloatType(bits=other)) | (
            FloatType(bits=one),
            IntType(bits=other),
        ):
            if one == other:
                return target
    raise _refuse(instr, f"needs a float and an integer of one width, not {source} and {target}")


def make_tuple(instr: Instr) -> Type:
    if len(instr.args) < 2:
        raise _refuse(instr, "takes two operands or more")
    return TupleType([value.type for value in instr.args])


def replace_field(instr: Instr) -> Type:
    store(in_value)(instr)
    return instr.args[0].type


def make_variant(instr: Instr) -> EnumType:
    variant = _subject(instr, Variant, "a variant")
    _expect(instr, variant.payload)
    return variant.enum


def is_variant(instr: Instr) -> Type:
    _expect(instr, (_subject(instr, Variant, "a variant").enum,))
    return BOOL


def payload(instr: Instr) -> Type:
    variant = _subject(instr, Variant, "a variant")
    _expect(instr, (variant.enum,))
    if len(instr.path) != 1 or instr.path[0] >= len(variant.payload):
        raise _refuse(instr, f"must name one of the values that {variant.name} holds")
    return variant.payload[instr.path[0]]


def make_array(instr: Instr) -> Type:
    element = _subject(instr, Type, "the type of the elements")
    _expect(instr, [element] * len(instr.args))
    return ArrayType(element)


def reserve(instr: Instr) -> Type:
    _expect(instr, (INT,))
    return ArrayType(_subject(instr, Type, "the type of the elements"))


def fill(instr: Instr) -> Type:
    _expect(instr, (INT, ANY))
    return ArrayType(instr.args[1].type)


def push(instr: Instr) -> Type:
    array = _first_of(instr, ArrayType, "an array")
    _expect(instr, (array, array.element))
    return UNIT


def check_init(instr: Instr) -> Type:
    _subject(instr, Global, "a global")
    _expect(instr, ())
    return UNIT


def init_global(instr: Instr) -> Type:
    _expect(instr, (_subject(instr, Global, "a global").type,))
    return UNIT


def call(instr: Instr) -> Type:
    callee = _subject(instr, Function, "a function")
    _expect(instr, [param.type for param in callee.params])
    return callee.result


def call_c(instr: Instr) -> Type:
    signature = _subject(instr, Extern, "an extern").type
    _expect(instr, [*map(foreign.seen, signature.parameters)])
    return foreign.seen(signature.result)


def c_pointer(instr: Instr) -> Type:
    if not _subject(instr, Function, "a function").c_type:
        raise _refuse(instr, "must name an `export func` or a `callback func`")
    _expect(instr, ())
    return PTR


def c_read(instr: Instr) -> Type:
    _expect(instr, (PTR, INT))
    return _in_c_memory(instr, _subject(instr, Type, "a type"))


def c_write(instr: Instr) -> Type:
    _expect(instr, (PTR, INT, ANY))
    _in_c_memory(instr, instr.args[2].type)
    return UNIT


def c_size_of(instr: Instr) -> Type:
    _expect(instr, ())
    if not foreign.is_extern_class(type := _subject(instr, Type, "a type")):
        _in_c_memory(instr, type)
    return INT


def _in_c_memory(instr: Instr, type: Type) -> Type:
    most = foreign.MOST_SCALARS_IN_A_TUPLE
    is_wide = isinstance(type, TupleType) and foreign.has_more_scalars(type, most)
    if is_wide or not foreign.is_data(type):
        raise _refuse(instr, f"cannot share {type} with C")
    return type


def check_c(instr: Instr) -> Type:
    _expect(instr, (_subject(instr, CIntType, "one of C's integer types").seen_as,))
    return UNIT


def system(instr: Instr) -> Type:
    function = _subject(instr, SystemFunction, "a system function")
    _expect(instr, function.parameters)
    return function.result


def closure(instr: Instr) -> Type:
    callee = _subject(instr, Function, "a function")
    parameters = [param.type for param in callee.params]
    _expect(instr, parameters[: len(instr.args)])
    return FunctionType(parameters[len(instr.args) :], callee.result)


def apply(instr: Instr) -> Type:
    signature = _first_of(instr, FunctionType, "a closure")
    _expect(instr, (signature, *signature.parameters))
    return signature.result
