"""How types hold one another, and what makes a declaration of one ill-formed."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Final

from toyc.ir.types import (
    ArrayType,
    EnumType,
    FunctionType,
    NamedType,
    RecordType,
    StructType,
    TupleType,
    Type,
)

_LIKE_A_BUILT_IN: Final = re.compile(r"\[|\(|fn\(|[^\[(]*,")
"""Types are compared by name, so a declared one must not read like `[T]`, `(A, B)` or `A, B`."""


def parts_of(whole: Type) -> list[Type]:
    match whole:
        case ArrayType():
            return [whole.element]
        case FunctionType():
            return [*whole.parameters, whole.result]
        case RecordType():
            return [field.type for field in whole.fields]
        case EnumType():
            return [held for variant in whole.variants for held in variant.payload]
    return []


def types_within(roots: Iterable[Type]) -> list[Type]:
    """The types, and all that they are made of, each once."""
    found = list(dict.fromkeys(roots))
    seen = set(found)
    for whole in found:
        for part in parts_of(whole):
            if part not in seen:
                seen.add(part)
                found.append(part)
    return found


def faults_of(declared: Sequence[NamedType]) -> Iterator[tuple[NamedType, str]]:
    """Each ill-formed declaration, with what is wrong."""
    for each in declared:
        if _LIKE_A_BUILT_IN.match(each.name):
            yield each, f"the type name `{each}` reads like a built-in type"
        members = each.variants if isinstance(each, EnumType) else each.fields
        if len({member.name for member in members}) < len(members):
            yield each, f"two members of {each} share a name"
    if endless := _struct_that_holds_itself(declared):
        yield endless, f"struct {endless} holds itself, so it would have no end"


def _struct_that_holds_itself(declared: Sequence[NamedType]) -> StructType | None:
    """A depth-first search through the types that are stored in place: structs and tuples."""
    finished: set[Type] = set()
    path: dict[Type, Iterator[Type]] = {}
    outermost: Iterator[Type] = iter(declared)
    while True:
        part = next(next(reversed(path.values()), outermost), None)
        if part is None:
            if not path:
                return None
            finished.add(path.popitem()[0])
        elif part in path:
            # Only a name can close a cycle, so the innermost struct on the path is in it.
            return next(each for each in reversed(path) if isinstance(each, StructType))
        elif isinstance(part, StructType | TupleType) and part not in finished:
            path[part] = iter(parts_of(part))
