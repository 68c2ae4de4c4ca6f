"""The operands of instructions: variables and constants."""

from __future__ import annotations

from typing import Final, NamedTuple

from toyc.ir.position import Position
from toyc.ir.types import BOOL, INT, STRING, UNIT, FloatType, Type


class Origin(NamedTuple):
    """The source variable that a TAC variable stands for. Only a debugger needs it."""

    name: str
    declared: Position
    last_line: int
    """Where its scope ends."""
    in_cell: bool = False
    """Whether the TAC variable is an object, whose one field is the source variable."""


class Var:
    """A local variable. In SSA form, one instruction or parameter defines it."""

    __slots__ = ("name", "origin", "stem", "type")

    def __init__(self, name: str, type: Type, stem: str, origin: Origin | None) -> None:
        self.name = name
        self.type: Final = type
        self.stem: Final = stem
        """The name that was asked for, which is empty for a temporary."""
        self.origin: Final = origin

    def __repr__(self) -> str:
        return self.name


Scalar = int | float | bool | bytes | tuple[()]
"""A constant's value. A string is `bytes`, a `ptr` an `int`, and an `f32` an exact `float`."""


class Const:
    """A constant. With the value None it is `undef`, which nothing that runs ever looks at."""

    __slots__ = ("_key", "type", "value")

    def __init__(self, type: Type, value: Scalar | None) -> None:
        self.type: Final = type
        self.value: Final = value
        # Python holds 0.0 equal to -0.0, and NaN unequal to itself.
        self._key: Final = (type.name, value.hex() if isinstance(value, float) else value)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Const) and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key)

    def __repr__(self) -> str:
        return f"{self.type}({self.value!r})"


Value = Var | Const

TRUE: Final = Const(BOOL, True)
FALSE: Final = Const(BOOL, False)
NOTHING: Final = Const(UNIT, ())


def integer(value: int) -> Const:
    return Const(INT, value)


def zero(type: Type) -> Const:
    """Of a number's type."""
    return Const(type, 0.0 if isinstance(type, FloatType) else 0)


def string(text: str) -> Const:
    return Const(STRING, text.encode())


def undefined(type: Type) -> Const:
    return Const(type, None)
