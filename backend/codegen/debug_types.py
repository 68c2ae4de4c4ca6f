"""TAC's types as DWARF's, so that a debugger can print values."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from llvmlite import ir

from toyc.backend.codegen import abi
from toyc.backend.codegen.llvm import Metadata
from toyc.backend.codegen.program import Program
from toyc.backend.plan.layout import Layout, Tagged
from toyc.ir.foreign import seen, written_fields
from toyc.ir.types import (
    BOOL,
    I32,
    INT,
    STRING,
    U32,
    ArrayType,
    CIntType,
    ClassType,
    EnumType,
    FloatType,
    IntType,
    RecordType,
    Type,
)

Member = tuple[str, Metadata, int, int]
"""A name, a type, and an offset and size in bytes."""

_DEEPEST = 40
"""Fields are not described below this depth, which keeps the recursion here shallow."""


class DebugTypes:
    def __init__(self, program: Program) -> None:
        self._llvm = program.llvm
        self._layouts = program.layouts
        self._known: dict[tuple[Type, bool], Metadata] = {}
        self._open: list[Type] = []

    def of(self, type: Type, plain_strings: bool = False) -> Metadata:
        """With `plain_strings`, for a local's copy, where each string points to its bytes."""
        key = (type, plain_strings)
        if key not in self._known:
            if type in self._open or len(self._open) > _DEEPEST:
                return self._opaque(type)
            self._open.append(type)
            self._known[key] = self._describe(type, plain_strings)
            self._open.pop()
        return self._known[key]

    def _describe(self, type: Type, plain_strings: bool) -> Metadata:
        size, pointer_size = self._layouts.of(type).size, self._layouts.pointer_size
        match type:
            case IntType():
                return self._basic(type.name, size, "signed" if type.signed else "unsigned")
            case FloatType():
                return self._basic(type.name, size, "float")
            case ClassType():
                return self._pointer(self._record(type, plain_strings=False))
            case RecordType():
                return self._record(type, plain_strings)
            case EnumType():
                return self._enum(type)
            case ArrayType():
                members = [
                    ("length", self.of(INT), abi.ARRAY_LENGTH, 8),
                    ("items", self._pointer(self.of(type.element)), abi.ARRAY_ITEMS, pointer_size),
                ]
                return self._pointer(self._struct(type.name, abi.ARRAY_HEADER_SIZE, members))
        if type == BOOL:
            return self._basic(type.name, size, "boolean")
        if type != STRING:
            return self._pointer(None)
        text = self._pointer(self._basic("char", 1, "signed_char"))
        if plain_strings:
            return self._derived("typedef", name="string", baseType=text)
        members = [
            ("size", self.of(INT), abi.STRING_SIZE, 8),
            ("bytes", text, abi.STRING_BYTES, pointer_size),
        ]
        return self._pointer(self._struct("string", abi.STRING_BYTES + pointer_size, members))

    def _record(self, type: RecordType, plain_strings: bool) -> Metadata:
        """A record that is one box is a pointer. One that needs more is not described."""
        layout = self._layouts.contents(type)
        if not layout.tiers:
            return self._fields(type, layout, plain_strings)
        if len(layout.tiers[0]) > 1:
            return self._struct(type.name, layout.size, [])
        return self._pointer(self._fields(type, layout.tiers[0][0], plain_strings=False))

    def _fields(self, type: RecordType, layout: Layout, plain_strings: bool) -> Metadata:
        members = [
            (
                f"_{name}" if name.isdigit() else name,
                self.of(held, plain_strings),
                layout.offsets[route.leaves.start],
                self._layouts.of(held).size,
            )
            for (name, held), route in zip(self._stored_fields(type), layout.parts, strict=True)
            if route.leaves
        ]
        return self._struct(type.name, layout.size, members)

    def _stored_fields(self, type: RecordType) -> Iterator[tuple[str, Type]]:
        for name, held in written_fields(type):
            if isinstance(held, CIntType) and self._layouts.in_c(held).size < 8:
                yield name, I32 if held.seen_as.signed else U32
            else:
                yield name, seen(held) if type.c_fields else held

    def _enum(self, type: EnumType) -> Metadata:
        """Which variant it is. What the variant holds is not described."""
        if not isinstance(self._layouts.form(type), Tagged):
            return self._opaque(type)
        layout = self._layouts.of(type)
        tag_size = layout.leaves[-1].size
        names = [
            self._llvm.add_debug_info("DIEnumerator", {"name": variant.name, "value": variant.tag})
            for variant in type.variants
        ]
        tag = self._composite("enumeration_type", type.name, tag_size, names)
        if len(layout.leaves) == 1:
            return tag
        return self._struct(
            type.name, layout.size, [("variant", tag, layout.offsets[-1], tag_size)]
        )

    def _opaque(self, type: Type) -> Metadata:
        layout = self._layouts.of(type)
        if len(layout.leaves) == 1 and layout.leaves[0].kind == "reference":
            return self._pointer(None)
        return self._struct(type.name, layout.size, [])

    def _basic(self, name: str, size: int, encoding: str) -> Metadata:
        fields = {"name": name, "size": 8 * size, "encoding": ir.DIToken(f"DW_ATE_{encoding}")}
        return self._llvm.add_debug_info("DIBasicType", fields)

    def _derived(self, tag: str, **fields: Any) -> Metadata:
        return self._llvm.add_debug_info("DIDerivedType", {"tag": _tag(tag), **fields})

    def _pointer(self, target: Metadata | None) -> Metadata:
        return self._derived("pointer_type", baseType=target, size=8 * self._layouts.pointer_size)

    def _struct(self, name: str, size: int, members: Iterable[Member]) -> Metadata:
        elements = [
            self._derived("member", name=field, baseType=type, offset=8 * offset, size=8 * width)
            for field, type, offset, width in members
        ]
        return self._composite("structure_type", name, size, elements)

    def _composite(self, tag: str, name: str, size: int, elements: list[Metadata]) -> Metadata:
        fields = {"tag": _tag(tag), "name": name, "size": 8 * size, "elements": elements}
        return self._llvm.add_debug_info("DICompositeType", fields)


def _tag(name: str) -> Metadata:
    return ir.DIToken(f"DW_TAG_{name}")
