"""Types that are not known yet, and finding them by making two types equal."""

from __future__ import annotations

from collections.abc import Iterator
from enum import IntEnum

from toyc.compiler.source import Span
from toyc.compiler.toy.check.infer import limits
from toyc.compiler.toy.typed.types import (
    FLOAT,
    INT,
    UNIT,
    BasicType,
    CompoundType,
    FloatType,
    IntegerType,
    Type,
    TypeParameter,
)

ERROR = BasicType("_")
"""The type of what has already been reported. It fits everything, so one fault gives one error."""
# It stays open for good, so no rule that waits for a whole type ever sees it.
ERROR.is_open = True


class Kind(IntEnum):
    """What an unknown type may become. Where two meet, the later in this list wins."""

    ANY = 0
    NEVER = 1
    """Of something that gives no value, such as `panic(...)`."""
    INTEGER_LITERAL = 2
    FLOAT_LITERAL = 3


_DEFAULTS = {Kind.NEVER: UNIT, Kind.INTEGER_LITERAL: INT, Kind.FLOAT_LITERAL: FLOAT}


class TypeVariable(Type):
    is_open = True

    def __init__(self, kind: Kind, span: Span, what: str = "") -> None:
        self.kind = kind
        self.span = span
        self.what = what
        """What it is the type of, for the error if nothing settles it."""
        self.found: Type | None = None

    @property
    def is_literal(self) -> bool:
        return self.kind >= Kind.INTEGER_LITERAL

    @property
    def default(self) -> Type | None:
        """What it is if nothing requires otherwise."""
        return _DEFAULTS.get(self.kind)

    def settle(self) -> None:
        self.found = self.default

    def admits(self, type: Type) -> bool:
        if self.kind is Kind.INTEGER_LITERAL:
            return is_number(type)
        return self.kind is not Kind.FLOAT_LITERAL or isinstance(type, FloatType)

    def __str__(self) -> str:
        return str(self.default) if self.is_literal else "_"


def is_integer(type: Type) -> bool:
    return isinstance(type, IntegerType) or (
        isinstance(type, TypeParameter) and "Integer" in type.bounds
    )


def is_number(type: Type) -> bool:
    if isinstance(type, TypeParameter):
        return "Num" in type.bounds or "Integer" in type.bounds
    return isinstance(type, (IntegerType, FloatType))


def head(type: Type) -> Type:
    """`type`, with its outermost part as far as that is known."""
    if not type.is_open:
        return type
    end = _follow(type)
    while isinstance(type, TypeVariable) and type.found is not None:
        type.found, type = end, type.found
    return end


def _follow(type: Type) -> Type:
    while isinstance(type, TypeVariable) and type.found is not None:
        type = type.found
    return type


def resolve(type: Type, depth: int = 0) -> Type:
    """`type`, with all that is known about it filled in."""
    if not type.is_open:
        return type
    type = head(type)
    if not (type.is_open and type.arguments):
        return type
    if depth > limits.TYPE_DEPTH:
        raise limits.TypeTooLargeError
    arguments = []
    size = 0
    for argument in type.arguments:
        arguments.append(resolve(argument, depth + 1))
        size += arguments[-1].size
        if size > limits.TYPE_SIZE:
            raise limits.TypeTooLargeError
    return limits.check_size(type.with_arguments(arguments))


def open_parts(type: Type) -> Iterator[Type]:
    """Each `TypeVariable` and `ERROR` that `type` still holds."""
    waiting = [type]
    for _ in range(2 * limits.TYPE_SIZE):
        if not waiting:
            return
        part = _follow(waiting.pop())
        if part.is_open and part.arguments:
            waiting += part.arguments
        elif part.is_open:
            yield part
    raise limits.TypeTooLargeError


def assume_int(type: Type) -> None:
    """Where several types would do, what never gives a value counts as an `int`."""
    if isinstance(type := head(type), TypeVariable) and type.kind is Kind.NEVER:
        type.found = INT


def poison(type: Type) -> None:
    """Excuse whatever is unknown in `type`, since an error has cut it off from what settles it."""
    for part in open_parts(type):
        if isinstance(part, TypeVariable) and not part.is_literal:
            part.found = ERROR


def unify(actual: Type, expected: Type) -> bool:
    """Make the two types equal. If that cannot be done, change nothing."""
    actual, expected = head(actual), head(expected)
    if actual is expected:
        return True
    changed: list[TypeVariable] = []
    if _unify_all([(actual, expected)], changed):
        return True
    for unknown in changed:
        unknown.found = None
    return False


def _unify_all(pairs: list[tuple[Type, Type]], changed: list[TypeVariable]) -> bool:
    for _ in range(2 * limits.TYPE_SIZE):
        if not pairs:
            return True
        one, other = pairs.pop()
        one, other = _follow(one), _follow(other)
        if one is other:
            continue
        if isinstance(other, TypeVariable) and not (
            isinstance(one, TypeVariable) and one.kind <= other.kind
        ):
            one, other = other, one
        if isinstance(one, TypeVariable):
            if not _can_become(one, other):
                return False
            one.found = other
            changed.append(one)
        elif one is ERROR or other is ERROR:
            pairs += [(part, ERROR) for part in one.arguments + other.arguments]
        elif (
            isinstance(one, CompoundType)
            and isinstance(other, CompoundType)
            and one.head is other.head
            and len(one.arguments) == len(other.arguments)
        ):
            pairs += zip(one.arguments, other.arguments, strict=True)
        else:
            return False
    raise limits.TypeTooLargeError


def _can_become(unknown: TypeVariable, type: Type) -> bool:
    if type is ERROR or isinstance(type, TypeVariable):
        return True
    return unknown.admits(type) and not (type.is_open and unknown in open_parts(type))
