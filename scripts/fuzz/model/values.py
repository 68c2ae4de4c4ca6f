"""Values at run time, how they compare, and the ways in which a run stops early.

An integer, `float` or `bool` is Python's own, a string is `bytes`, a tuple a `tuple`, an array a
`list` and a function a callable. An interface value is the value that it holds.
"""

from __future__ import annotations

import operator
from dataclasses import dataclass, field
from typing import Any, Final

from fuzz.model.tree import Node
from fuzz.model.types import OPTION, Declaration

ORDERS: Final = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


class Panic(Exception):
    def __init__(self, message: str | bytes, culprit: Node | None = None) -> None:
        self.message = message.encode() if isinstance(message, str) else message
        """As much of the message as the language lays down."""
        self.culprit = culprit


class Exit(Exception):
    def __init__(self, status: int) -> None:
        self.status = status & 0xFF


class Unfit(Exception):
    """The program is no use as a test: it runs too long, or the language leaves its result open."""


class Single(float):
    """An `f32`."""


@dataclass(frozen=True, slots=True)
class Record:
    """A struct, or a variant of an enum."""

    declaration: Declaration
    case: str
    fields: tuple[Any, ...] = ()


@dataclass(eq=False, slots=True)
class Object:
    declaration: Declaration
    fields: list[Any]


@dataclass(eq=False, slots=True)
class Map:
    entries: dict[Any, Any] = field(default_factory=dict)
    changes: int = 0
    """How often a key has been added or removed."""

    def __getitem__(self, key: Any) -> Any:
        if key not in self.entries:
            raise Panic("key not found")
        return self.entries[key]

    def __setitem__(self, key: Any, value: Any) -> None:
        self.changes += key not in self.entries
        self.entries[key] = value


def checked_index(index: int, length: int) -> int:
    if not 0 <= index < length:
        raise Panic(f"index {index} out of bounds for length {length}")
    return index


def sliced(whole: Any, start: int, end: int) -> Any:
    if not 0 <= start <= end <= len(whole):
        raise Panic("slice")
    return whole[start:end]


def equal(a: Any, b: Any) -> bool:
    """Python's own `==` would take a NaN inside a container as equal to itself."""
    match a:
        case list() | tuple():
            return len(a) == len(b) and all(map(equal, a, b))
        case Record():
            return a.case == b.case and equal(a.fields, b.fields)
        case Map():
            return a.entries.keys() == b.entries.keys() and all(
                equal(value, b[key]) for key, value in a.entries.items()
            )
    return bool(a == b)


def _rank(value: Record) -> int:
    names = ["Some", "None"] if value.declaration is OPTION else list(value.declaration.cases)
    return names.index(value.case)


def in_order(order: str, a: Any, b: Any) -> bool:
    if isinstance(a, Record):
        return in_order(order, (_rank(a), *a.fields), (_rank(b), *b.fields))
    if not isinstance(a, list | tuple):
        return bool(ORDERS[order](a, b))
    for one, other in zip(a, b, strict=False):
        if not equal(one, other):
            return in_order(order, one, other)
    return bool(ORDERS[order](len(a), len(b)))
