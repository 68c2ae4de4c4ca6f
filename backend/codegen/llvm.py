"""Small additions to `llvmlite.ir`, which lags behind the LLVM that it wraps."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

from llvmlite import ir

from toyc.backend.plan.layout import Leaf

# llvmlite has no type annotations. These at least tell the reader what is meant.
LlvmValue: TypeAlias = Any
LlvmType: TypeAlias = Any
LlvmBlock: TypeAlias = Any
LlvmFunction: TypeAlias = Any
Metadata: TypeAlias = Any

Leaves: TypeAlias = Sequence[LlvmValue]
"""A TAC value in registers."""

VOID, POINTER = ir.VoidType(), ir.PointerType()
I1, I8, I32, I64 = ir.IntType(1), ir.IntType(8), ir.IntType(32), ir.IntType(64)
FLOAT, DOUBLE = ir.FloatType(), ir.DoubleType()
NULL = ir.Constant(POINTER, None)


# llvmlite fills its table of escapes at the first use, and another target's thread could find it
# half full. So that use is made here, which only one thread runs.
str(ir.Constant(ir.ArrayType(I8, 1), bytearray(1)))


def register_type(leaf: Leaf) -> LlvmType:
    match leaf.kind:
        case "integer":
            return ir.IntType(8 * leaf.in_register.size)
        case "bool":
            return I1
        case "float":
            return DOUBLE if leaf.size == 8 else FLOAT
        case _:
            return POINTER


def memory_type(leaf: Leaf) -> LlvmType:
    return ir.IntType(8 * leaf.size) if leaf.kind in ("integer", "bool") else register_type(leaf)


def zero(leaf: Leaf) -> LlvmValue:
    return ir.Constant(register_type(leaf), None)


def is_constant(value: LlvmValue) -> bool:
    return isinstance(value, ir.Constant)


def address_of(symbol: LlvmValue) -> LlvmValue:
    """A function or global as a constant opaque pointer, where llvmlite would give a typed one."""
    return ir.FormattedConstant(POINTER, symbol.get_reference())


def add_attributes(attributes: set[str], names: Iterable[str]) -> None:
    """llvmlite's own `add` refuses the attributes that it has not heard of."""
    set.update(attributes, names)


def as_text(module: ir.Module) -> str:
    """llvmlite quotes every name. Few need it, and people read this text."""
    return re.sub(r'(?<=[%@])"([A-Za-z_.][\w.-]*)"', r"\1", str(module), flags=re.ASCII)


class Callee:
    """An address with the signature to call it by. llvmlite cannot call an opaque pointer."""

    def __init__(self, address: LlvmValue, function_type: LlvmType) -> None:
        self.get_reference = address.get_reference
        self.function_type = function_type


class WrittenType(ir.Type):  # type: ignore[misc]
    """A type that is known only by its text."""

    def __init__(self, text: str) -> None:
        self._text = text

    def _to_string(self) -> str:
        return self._text

    def __eq__(self, other: object) -> bool:
        return str(other) == self._text

    def __hash__(self) -> int:
        return hash(self._text)


class Lines:
    """Instructions that are written straight as text, and stand in a block as if they were one.

    Checks are half of all the code, and llvmlite takes some 20 microseconds for an instruction.
    """

    def __init__(self, builder: ir.IRBuilder, *lines: str) -> None:
        """A line that ends in a colon is a label."""
        place = builder.debug_metadata
        end = f", !dbg {place.get_reference()}\n" if place else "\n"
        self._text = "".join([f"{s}\n" if s[-1] == ":" else f"  {s}{end}" for s in lines]).strip()
        builder.block.instructions.append(self)
        builder.position_at_end(builder.block)

    def __str__(self) -> str:
        return self._text


class Register:
    """A value that `Lines` define."""

    __slots__ = ("_reference", "type")

    def __init__(self, type: LlvmType, reference: str) -> None:
        self.type, self._reference = type, reference

    def get_reference(self) -> str:
        return self._reference
