"""The ways in which a value can travel between a caller and a function of C's."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from toyc.backend.plan.layout import Layout, Layouts, Leaf
from toyc.ir.foreign import is_buffer, is_extern_struct
from toyc.ir.types import C_SIZE, UNIT, FunctionType, Type


class CValue(NamedTuple):
    layout: Layout
    is_struct: bool

    @property
    def size(self) -> int:
        return self.layout.size

    @property
    def leaves(self) -> Sequence[Leaf]:
        """Its scalars, with nested structs and arrays flattened."""
        return self.layout.leaves


class Signature(NamedTuple):
    parameters: Sequence[CValue]
    result: CValue | None
    fixed: int | None
    """For a variadic function: how many of the parameters come before its `...`."""


class Scalar(NamedTuple):
    """As it is. LLVM does the rest."""

    leaf: Leaf


class Part(NamedTuple):
    offset: int
    type: str
    """As LLVM writes it. It may reach beyond the struct's end."""


class InParts(NamedTuple):
    """A struct's bytes, taken for values of other types, which LLVM then places as scalars."""

    parts: Sequence[Part]


class ByAddress:
    """An argument is a copy that the caller makes. For a result, the caller passes room first."""


class OnStack(NamedTuple):
    """A copy among the stack's arguments: LLVM's `byval`."""

    alignment: int


Passing = Scalar | InParts | ByAddress | OnStack


def signature_of(type: FunctionType, layouts: Layouts, fixed: int | None = None) -> Signature:
    def value(of: Type) -> CValue:
        return CValue(layouts.in_c(of), is_extern_struct(of))

    result = None if type.result == UNIT else value(type.result)
    return Signature([*map(value, type.parameters)], result, fixed)


def with_counts(type: FunctionType) -> FunctionType:
    """For a function that C calls: the elements of an array are followed by their count."""
    spread = ([each, C_SIZE] if is_buffer(each) else [each] for each in type.parameters)
    return FunctionType(chain.from_iterable(spread), type.result)


def whole(type: str) -> InParts:
    return InParts([Part(0, type)])


def integer(size: int) -> str:
    return f"i{8 * size}"


def type_of(leaf: Leaf) -> str:
    """In memory, where a `bool` is a byte."""
    if leaf.kind == "float":
        return "double" if leaf.size == 8 else "float"
    return "ptr" if leaf.kind == "pointer" else integer(leaf.size)


def words(size: int, word: int) -> InParts:
    """LLVM keeps an array's words together, and aligns them as the ABI asks."""
    return whole(f"[{-(-size // word)} x {integer(word)}]")
