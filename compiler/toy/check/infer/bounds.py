"""Which types meet which bounds."""

from __future__ import annotations

from collections.abc import Sequence

from toyc.compiler.toy.check.infer import limits
from toyc.compiler.toy.check.infer.unification import is_integer, is_number
from toyc.compiler.toy.typed.declarations import Interface
from toyc.compiler.toy.typed.types import (
    BOOL,
    PTR,
    STRING,
    ArrayType,
    Bound,
    EnumType,
    FunctionType,
    InterfaceType,
    RecordType,
    TupleType,
    Type,
    TypeParameter,
    contents,
    is_class,
    is_extern_record,
)
from toyc.ir.analysis.graphs import strongly_connected
from toyc.ir.foreign import MOST_SCALARS_IN_A_TUPLE

BUILT_IN_BOUNDS: dict[str, Bound] = {"Eq": "Eq", "Key": "Key", "Ord": "Ord", "Num": "Num"}
LIBRARY_BOUNDS: dict[str, Bound] = {"Integer": "Integer", "CData": "CData", "CSized": "CSized"}

_GIVES: dict[Bound, tuple[Bound, ...]] = {
    "Key": ("Eq",),
    "Ord": ("Eq",),
    "Num": ("Eq", "Ord"),
    "Integer": ("Eq", "Key", "Ord", "Num"),
}

_MET_BY: dict[Bound, str] = {
    "Eq": "functions and interfaces cannot be compared, nor can what holds one by content",
    "Key": "a key is an integer, a `bool`, a `string`, `()`, or a tuple, struct or enum of these",
    "Ord": "numbers, `bool` and `string` are ordered, as are tuples, arrays, structs and enums "
    "of these",
    "Num": "only integers and floats are `Num`",
    "Integer": "only the integer types are `Integer`",
    "CData": "C's memory holds numbers, `bool`, `ptr`, extern structs, and tuples of one such "
    f"type with up to {MOST_SCALARS_IN_A_TUPLE} scalars; `c.text` reads a string",
    "CSized": "C knows the size of what its memory holds, and of extern classes",
}


def bound_name(bound: Bound) -> str:
    return bound.name if isinstance(bound, Interface) else bound


def declares(type: Type, interface: Interface) -> bool:
    match type:
        case RecordType(declaration) | EnumType(declaration):
            return interface in declaration.interfaces
        case InterfaceType(declaration):
            return declaration is interface
        case TypeParameter():
            return interface in type.bounds
    return False


class Bounds:
    """Answers questions about bounds, and remembers the types that passed."""

    def __init__(self) -> None:
        self._met: dict[Bound, set[Type]] = {}

    def culprit(self, type: Type, bound: Bound) -> Type | None:
        """The part of `type`, or all of it, that keeps it from meeting `bound`."""
        met = self._met.setdefault(bound, set())
        if type in met:
            return None
        seen = {type}
        waiting = [type]
        while waiting:
            part = limits.check_size(waiting.pop())
            if part.is_open:
                continue
            needed = _depends_on(part, bound)
            if needed is None:
                return part
            for inner in needed:
                if inner not in seen and inner not in met:
                    seen.add(inner)
                    waiting.append(inner)
            if len(seen) > limits.INSTANCES:
                raise limits.TypeTooLargeError
        met |= seen
        return None


def _depends_on(type: Type, bound: Bound) -> Sequence[Type] | None:
    """The types that must meet `bound` for `type` to meet it, or None if it never does."""
    if isinstance(bound, Interface):
        return () if declares(type, bound) else None
    if isinstance(type, TypeParameter):
        given = any(own == bound or bound in _GIVES.get(own, ()) for own in type.bounds)
        return () if given else None
    match bound:
        case "Eq" if not isinstance(type, (FunctionType, InterfaceType)):
            return () if is_class(type) else contents(type)
        case "Key" if isinstance(type, (TupleType, RecordType, EnumType)) and not is_class(type):
            return contents(type)
        case "Ord" if isinstance(type, (RecordType, EnumType)) and not is_class(type):
            return contents(type)
        case "Ord" if isinstance(type, (TupleType, ArrayType)):
            return type.arguments or None
        case "Key" | "Ord" if type is BOOL or type is STRING:
            return ()
        case "Key" | "Integer" if is_integer(type):
            return ()
        case "Ord" | "Num" if is_number(type):
            return ()
        case "CSized":
            return () if is_extern_record(type) or not Bounds().culprit(type, "CData") else None
        case "CData" if isinstance(type, TupleType):
            is_array = len(set(type.arguments)) == 1
            fits = is_array and scalars_in(type) <= MOST_SCALARS_IN_A_TUPLE
            return type.arguments if fits else None
        case "CData" if is_extern_record(type):
            return None if is_class(type) else ()
        case "CData" if is_number(type) or type is BOOL or type is PTR:
            return ()
    return None


def scalars_in(type: Type) -> int:
    """A struct that holds itself, which is reported elsewhere, counts for none."""
    counts: dict[Type, int] = {}

    def parts(whole: Type) -> Sequence[Type]:
        return contents(whole) if isinstance(whole, TupleType) or is_extern_record(whole) else ()

    for group in strongly_connected([type], parts):
        for each in group:
            counts[each] = sum(counts.get(part, 0) for part in parts(each)) if parts(each) else 1
    return counts[type]


def advice(culprit: Type, bound: Bound) -> str | None:
    """What to tell someone whose type does not meet a bound because of `culprit`."""
    if isinstance(culprit, TypeParameter) and bound not in LIBRARY_BOUNDS:
        return f"give the type parameter that bound: `{culprit}: {bound_name(bound)}`"
    if not isinstance(bound, Interface):
        return _MET_BY[bound]
    if isinstance(culprit, (RecordType, EnumType)) and not culprit.declaration.module.is_library:
        name = culprit.declaration.name
        return f"a type must declare its interfaces, as in `{name}: {bound.name} {{ ... }}`"
    return None
