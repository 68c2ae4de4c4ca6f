"""TAC's types as DWARF's, so that a debugger can print values.

An enum is a struct with a variant part. Its variants share slots, so a payload's leaves lie apart,
and each type that is held inline is described for the offsets that its leaves have there.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from llvmlite import ir

from toyc.backend.codegen import abi
from toyc.backend.codegen.llvm import I64, Metadata
from toyc.backend.codegen.program import Program
from toyc.backend.plan.layout import Boxed, Layout, Leaf, Nullable, Tagged, in_sequence, single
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
    Variant,
)

_DEEPEST = 40
"""Fields are not described below this depth, since LLVM recurses over them."""


class _Placing(NamedTuple):
    """Where the leaves of a value lie, in a struct of this size."""

    offsets: tuple[int, ...]
    size: int

    def part(self, leaves: range) -> _Placing:
        return _Placing(self.offsets[leaves.start : leaves.stop], self.size)


def _as_laid_out(layout: Layout) -> _Placing:
    return _Placing(layout.offsets, layout.size)


class _Node(ir.DIValue):  # type: ignore[misc]
    """One that may lead back to itself, which llvmlite's own comparison would follow for ever."""

    __hash__ = object.__hash__
    __eq__ = object.__eq__


class DebugTypes:
    def __init__(self, program: Program) -> None:
        self._llvm = program.llvm
        self._layouts = program.layouts
        self._is_big_endian = program.target.conventions.is_big_endian
        self._known: dict[object, Metadata] = {}
        self._depth = 0
        self._hollow: deque[tuple[Metadata, Callable[[], list[Metadata]], int]] = deque()

    def of(self, type: Type, plain_strings: bool = False) -> Metadata:
        """With `plain_strings`, for a local's copy, where each string points to its bytes."""
        described = self._of(type, plain_strings)
        self._fill_structs()
        return described

    def of_cell(self, cell: Type) -> Metadata:
        """A variable that closures share is shown as its value."""
        assert isinstance(cell, ClassType)
        return self._pointer(self.of(cell.fields[0].type), "reference_type")

    def _of(self, type: Type, plain_strings: bool = False) -> Metadata:
        return self._placed(type, _as_laid_out(self._layouts.of(type)), plain_strings)

    def _placed(self, type: Type, at: _Placing, plain_strings: bool = False) -> Metadata:
        if (key := (type, at, plain_strings)) not in self._known:
            self._known[key] = self._describe(type, at, plain_strings)
        return self._known[key]

    def _describe(self, type: Type, at: _Placing, plain_strings: bool) -> Metadata:
        pointer_size = self._layouts.pointer_size
        match type:
            case IntType():
                return self._basic(type.name, at.size, "signed" if type.signed else "unsigned")
            case FloatType():
                return self._basic(type.name, at.size, "float")
            case ClassType():
                layout = self._layouts.contents(type)
                return self._pointer(self._record(type, _as_laid_out(layout), False))
            case RecordType():
                return self._record(type, at, plain_strings)
            case EnumType():
                return self._enum(type, at)
            case ArrayType(element=element):
                return self._header(
                    type.name,
                    abi.ARRAY_HEADER_SIZE,
                    ("length", abi.ARRAY_LENGTH),
                    ("items", abi.ARRAY_ITEMS, lambda: self._of(element)),
                )
        if type == BOOL:
            return self._basic(type.name, at.size, "boolean")
        if type != STRING:
            return self._pointer(None)
        char = self._basic("char", 1, "signed_char")
        if plain_strings:
            return self._derived("typedef", name="string", baseType=self._pointer(char))
        size, bytes = ("size", abi.STRING_SIZE), ("bytes", abi.STRING_BYTES, lambda: char)
        return self._header("string", abi.STRING_BYTES + pointer_size, size, bytes)

    def _header(
        self,
        name: str,
        size: int,
        count: tuple[str, int],
        items: tuple[str, int, Callable[[], Metadata]],
    ) -> Metadata:
        def members() -> list[Metadata]:
            pointer, width = self._pointer(items[2]()), self._layouts.pointer_size
            return [
                self._member(*count, self._of(INT), 8),
                self._member(*items[:2], pointer, width),
            ]

        return self._pointer(self._struct(name, size, members))

    # ---- Records

    def _record(self, type: RecordType, at: _Placing, plain_strings: bool) -> Metadata:
        layout = self._layouts.contents(type)
        return self._fields(type.name, [*self._stored_fields(type)], layout, at, plain_strings)

    def _stored_fields(self, type: RecordType) -> Iterator[tuple[str, Type]]:
        for name, held in written_fields(type):
            if isinstance(held, CIntType) and self._layouts.in_c(held).size < 8:
                yield name, I32 if held.seen_as.signed else U32
            else:
                yield name, seen(held) if type.c_fields else held

    def _fields(
        self,
        name: str,
        fields: Sequence[tuple[str, Type]],
        layout: Layout,
        at: _Placing,
        plain_strings: bool = False,
    ) -> Metadata:
        """Fields that are in one box are a pointer. Those that need more are not described."""
        if layout.tiers:
            [box, *others] = layout.tiers[0]
            if others:
                return self._struct(name, at.size, list)
            pointer = self._pointer(self._fields(name, fields, box, _as_laid_out(box)))
            if at == _as_laid_out(layout):
                return pointer
            member = self._member("box", at.offsets[0], pointer, layout.size)
            return self._struct(name, at.size, lambda: [member])

        def members() -> list[Metadata]:
            return [
                self._field(field, type, at.part(route.leaves), plain_strings)
                for (field, type), route in zip(fields, layout.parts, strict=True)
                if route.leaves
            ]

        return self._struct(name, at.size, members)

    def _field(self, name: str, type: Type, at: _Placing, plain_strings: bool) -> Metadata:
        name, layout, start = (
            f"_{name}" if name.isdigit() else name,
            self._layouts.of(type),
            at.offsets[0],
        )
        if tuple(offset - start for offset in at.offsets) == layout.offsets:
            return self._member(name, start, self._of(type, plain_strings), layout.size)
        return self._member(name, 0, self._placed(type, at, plain_strings), at.size)

    # ---- Enums

    def _enum(self, enum: EnumType, at: _Placing) -> Metadata:
        form, leaves = self._layouts.form(enum), self._layouts.of(enum).leaves
        if isinstance(form, Boxed) and form.tag:
            return self._pointer(self._box(enum, form.tag))
        if isinstance(form, Tagged) and len(leaves) == 1:
            return self._tag(enum, leaves[0])

        def in_slots(variant: Variant, slots: Iterable[int]) -> Metadata:
            pairs = zip(slots, self._layouts.payload(variant).leaves, strict=False)
            offsets = (at.offsets[n] + self._within(leaves[n], leaf) for n, leaf in pairs)
            return self._payload(variant, _Placing(tuple(offsets), at.size))

        def members() -> list[Metadata]:
            if isinstance(form, Tagged):
                tag = self._discriminant("variant", at.offsets[-1], self._tag(enum, leaves[-1]))
                cases = [(v, v.tag, in_slots(v, form.slots[v.tag])) for v in enum.variants]
                return self._variants(tag, cases, at.size)
            word = self._basic("address", self._layouts.pointer_size, "unsigned")
            if isinstance(form, Nullable):
                address = self._discriminant("address", at.offsets[form.telltale], word)
                payloads = [(v, in_slots(v, range(len(leaves)))) for v in enum.variants]
                return self._variants(
                    address, [(v, None if v.payload else 0, p) for v, p in payloads], at.size
                )
            numbered = [self._numbered_or_boxed(variant) for variant in enum.variants]
            return self._variants(self._discriminant("address", 0, word), numbered, at.size)

        return self._struct(enum.name, at.size, members)

    def _within(self, slot: Leaf, leaf: Leaf) -> int:
        return slot.size - leaf.size if self._is_big_endian else 0

    def _box(self, enum: EnumType, tag: Leaf) -> Metadata:
        """Each variant's box has a size of its own, and a debugger reads only as much."""

        def case(variant: Variant) -> tuple[Variant, int, Metadata]:
            box = in_sequence(map(single, (tag, *self._layouts.payload(variant).leaves)))
            return variant, variant.tag, self._payload(variant, _Placing(box.offsets[1:], box.size))

        def members() -> list[Metadata]:
            discriminant = self._discriminant("variant", 0, self._tag(enum, tag))
            return self._variants(discriminant, [*map(case, enum.variants)], 0)

        return self._struct(enum.name, tag.size, members)

    def _numbered_or_boxed(self, variant: Variant) -> tuple[Variant, int | None, Metadata]:
        box = in_sequence(map(single, self._layouts.payload(variant).leaves))
        payload = self._payload(variant, _as_laid_out(box))
        if variant.payload:
            return variant, None, self._pointer(payload)
        return variant, variant.tag + 1, payload

    def _payload(self, variant: Variant, at: _Placing) -> Metadata:
        fields = [(str(index), type) for index, type in enumerate(variant.payload)]
        return self._fields(variant.name, fields, self._layouts.payload(variant), at)

    def _tag(self, enum: EnumType, leaf: Leaf) -> Metadata:
        names = [self._node("DIEnumerator", name=v.name, value=v.tag) for v in enum.variants]
        return self._composite(
            "enumeration_type", name=enum.name, size=8 * leaf.size, elements=names
        )

    def _discriminant(self, name: str, offset: int, type: Metadata) -> Metadata:
        """No two enums may share one, or LLVM would write it only in the first."""
        fields = {"name": name, "baseType": type, "offset": 8 * offset}
        flags = ir.DIToken("DIFlagArtificial")
        return self._distinct("DIDerivedType", tag=_tag("member"), **fields, flags=flags)

    def _variants(
        self,
        discriminant: Metadata,
        cases: Iterable[tuple[Variant, int | None, Metadata]],
        size: int,
    ) -> list[Metadata]:
        """A case without a number is the one for any other."""
        members = [
            self._member(variant.name, 0, type, 0, extraData=None if n is None else I64(n))
            for variant, n, type in cases
        ]
        part = {"size": 8 * size, "elements": members, "discriminator": discriminant}
        return [self._composite("variant_part", **part)]

    # ---- Nodes

    def _node(self, kind: str, **fields: Any) -> Metadata:
        return self._llvm.add_debug_info(kind, fields)

    def _distinct(self, kind: str, **fields: Any) -> Metadata:
        return _Node(self._llvm, True, kind, fields.items(), str(len(self._llvm.metadata)))

    def _basic(self, name: str, size: int, encoding: str) -> Metadata:
        token = ir.DIToken(f"DW_ATE_{encoding}")
        return self._node("DIBasicType", name=name, size=8 * size, encoding=token)

    def _derived(self, tag: str, **fields: Any) -> Metadata:
        return self._node("DIDerivedType", tag=_tag(tag), **fields)

    def _composite(self, tag: str, **fields: Any) -> Metadata:
        return self._node("DICompositeType", tag=_tag(tag), **fields)

    def _pointer(self, target: Metadata | None, tag: str = "pointer_type") -> Metadata:
        return self._derived(tag, baseType=target, size=8 * self._layouts.pointer_size)

    def _member(self, name: str, offset: int, type: Metadata, size: int, **more: Any) -> Metadata:
        fields = {"name": name, "baseType": type, "offset": 8 * offset, "size": 8 * size}
        return self._derived("member", **fields, **more)

    def _struct(self, name: str, size: int, members: Callable[[], list[Metadata]]) -> Metadata:
        """Its members are described later, since they may lead back to it."""
        tag = _tag("structure_type")
        struct = self._distinct("DICompositeType", tag=tag, name=name, size=8 * size)
        if self._depth < _DEEPEST:
            self._hollow.append((struct, members, self._depth + 1))
        return struct

    def _fill_structs(self) -> None:
        while self._hollow:
            struct, members, self._depth = self._hollow.popleft()
            struct.operands += (("elements", self._llvm.add_metadata(members())),)
        self._depth = 0


def _tag(name: str) -> Metadata:
    return ir.DIToken(f"DW_TAG_{name}")
