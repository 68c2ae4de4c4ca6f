"""How a target holds each type: as a flat list of scalars, its leaves.

In registers a value is its leaves, so building a struct or reading its field costs nothing. In
memory the leaves lie in order, aligned as in C, and the collector needs only the offsets of those
that are references.

Code for a value grows with its leaves, and LLVM's time with their square. So a wide value is kept
in a box on the heap that never changes, and its one leaf is a reference to that. No type is too
large to lay out.

An extern struct or class is laid out exactly as in C, so it is never boxed, nor is a tuple in it.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import zip_longest
from typing import Literal, NamedTuple

from toyc.backend.targets import Target
from toyc.ir.analysis.graphs import strongly_connected
from toyc.ir.foreign import c_fields, extern_records, is_data, seen
from toyc.ir.type_graph import types_within
from toyc.ir.types import (
    BOOL,
    C_LONG,
    PTR,
    STRING,
    ArrayType,
    CIntType,
    ClassType,
    EnumType,
    FloatType,
    IntType,
    NamedType,
    Path,
    RecordType,
    StructType,
    TupleType,
    Type,
    Variant,
)

WIDEST_VALUE = 64
"""In leaves. The fields of a wider tuple, struct or variant are boxed."""

WIDEST_OBJECT = 2000
"""In leaves, so that any object or box fits in one of the collector's pages."""

MOST_NUMBERED_VARIANTS = 1000
"""A variant that is a small number in place of a pointer must be below every object's address."""


class Leaf(NamedTuple):
    kind: Literal["integer", "bool", "float", "pointer", "reference"]
    size: int
    never_null: bool = False
    readable: int = 0
    """How many bytes behind a reference can always be read."""
    extension: Literal["", "sext", "zext"] = ""
    """For a C integer that is narrower in memory than the 64 bits that it has in a register."""

    @property
    def in_register(self) -> Leaf:
        return Leaf("integer", 8) if self.extension else self


class Route(NamedTuple):
    """Where a part of a value lies."""

    leaves: range
    """Among those of the last box, or of the value itself."""
    boxes: tuple[tuple[int, Layout], ...] = ()
    """Those on the way: the leaf that refers to each, and its contents."""

    def then(self, inner: Route) -> Route:
        """The route to a part of this part."""
        start = self.leaves.start
        if not inner.boxes:
            return Route(range(start + inner.leaves.start, start + inner.leaves.stop), self.boxes)
        (leaf, contents), *deeper = inner.boxes
        return Route(inner.leaves, (*self.boxes, (start + leaf, contents), *deeper))


@dataclass(frozen=True)
class Layout:
    leaves: tuple[Leaf, ...]
    offsets: tuple[int, ...]
    size: int
    alignment: int
    parts: tuple[Route, ...] = ()
    """For a record, where each field is."""
    tiers: tuple[tuple[Layout, ...], ...] = ()
    """For a wide record: the boxes that hold its fields, then any that hold those boxes."""

    @cached_property
    def reference_offsets(self) -> tuple[int, ...]:
        pairs = zip(self.leaves, self.offsets, strict=True)
        return tuple(offset for leaf, offset in pairs if leaf.kind == "reference")


class Tagged(NamedTuple):
    """Slots that the variants share, then a tag. References share only with references."""

    slots: tuple[tuple[int, ...], ...]
    """For each variant, the slot of each leaf of its payload."""


class Nullable(NamedTuple):
    """Like `Option`: just the payload, with null in one of its references for the other variant."""

    full_tag: int
    telltale: int
    """The leaf that is null."""


class Boxed(NamedTuple):
    """An enum that holds itself: a reference to a box that never changes.

    With a tag, a variant without a payload has a static box. Where only one variant has a payload,
    its box needs no tag, and each other variant is its own tag plus one, in place of an address.
    """

    tag: Leaf | None


EnumForm = Tagged | Nullable | Boxed


def align(offset: int, alignment: int) -> int:
    return -(-offset // alignment) * alignment


def single(leaf: Leaf) -> Layout:
    return Layout((leaf,), (0,), leaf.size, leaf.size)


def in_sequence(parts: Iterable[Layout]) -> Layout:
    leaves: list[Leaf] = []
    offsets: list[int] = []
    routes = []
    size, alignment = 0, 1
    for part in parts:
        size = align(size, part.alignment)
        routes.append(Route(range(len(leaves), len(leaves) + len(part.leaves))))
        leaves += part.leaves
        offsets += (size + offset for offset in part.offsets)
        size += part.size
        alignment = max(alignment, part.alignment)
    return Layout(tuple(leaves), tuple(offsets), align(size, alignment), alignment, tuple(routes))


def _in_boxes(parts: Iterable[Layout]) -> tuple[Layout, ...]:
    """The parts in order, in as few boxes as will hold them."""
    groups: list[list[Layout]] = []
    room = -1
    for part in parts:
        if len(part.leaves) > room:
            groups.append([])
            room = WIDEST_OBJECT
        groups[-1].append(part)
        room -= len(part.leaves)
    return tuple(map(in_sequence, groups))


class Layouts:
    """The layouts of one program's types on one target."""

    def __init__(self, named_types: Sequence[NamedType], target: Target) -> None:
        self.pointer_size = target.pointer_size
        self._target = target
        self._boxed = _enums_to_box(named_types)
        self._never_boxed = set(types_within(extern_records(named_types)))
        self._values: dict[Type, Layout] = {}
        self._contents: dict[Type, Layout] = {}
        self._payloads: dict[Variant, Layout] = {}
        self._forms: dict[EnumType, EnumForm] = {}

    def of(self, type: Type) -> Layout:
        """A value of the type, which for a class is a reference."""
        if (known := self._values.get(type)) is not None:
            return known
        # Inner types first, in a loop: a chain of structs may be longer than Python's stack.
        for (each,) in strongly_connected([type], self._not_yet_laid_out):
            self._values[each] = self._lay_out(each)
        return self._values[type]

    def record(self, types: Iterable[Type], on_heap: bool) -> Layout:
        """Values side by side, or in boxes if they are too wide for that."""
        return self._pack([*map(self.of, types)], WIDEST_OBJECT if on_heap else WIDEST_VALUE)

    def contents(self, record: RecordType) -> Layout:
        """The fields of a tuple, struct or object."""
        if record not in self._contents:
            types = (field.type for field in record.fields)
            on_heap = isinstance(record, ClassType) or record in self._never_boxed
            self._contents[record] = (
                in_sequence(map(self.in_c, record.c_fields))
                if record.c_fields
                else self.record(types, on_heap)
            )
        return self._contents[record]

    def in_c(self, type: Type) -> Layout:
        """How C holds a type that crosses. What is not data is a pointer."""
        if isinstance(type, TupleType):
            return in_sequence(map(self.in_c, c_fields(type)))
        if isinstance(type, CIntType) and (size := self._target.size_of(type)) < 8:
            return single(Leaf("integer", size, extension="sext" if type is C_LONG else "zext"))
        layout = self.of(seen(type) if is_data(type) else PTR)
        largest = self._target.conventions.largest_alignment
        return replace(layout, alignment=min(layout.alignment, largest))

    def payload(self, variant: Variant) -> Layout:
        if variant not in self._payloads:
            self._payloads[variant] = self.record(variant.payload, variant.enum in self._boxed)
        return self._payloads[variant]

    def form(self, enum: EnumType) -> EnumForm:
        self.of(enum)
        return self._forms[enum]

    def follow(self, whole: Type, path: Path) -> Route:
        """Where a path leads in a value, or in an object's contents."""
        route = Route(range(len(self.of(whole).leaves)))
        for index in path:
            assert isinstance(whole, RecordType)
            route = route.then(self.contents(whole).parts[index])
            whole = whole.fields[index].type
        return route

    def _pack(self, parts: Sequence[Layout], widest: int) -> Layout:
        if sum(len(part.leaves) for part in parts) <= widest:
            return in_sequence(parts)
        boxes = _in_boxes(parts)
        outer = self._pack([self._reference()] * len(boxes), widest)
        routes = (
            to_box.then(Route(part.leaves, ((0, box),)))
            for to_box, box in zip(outer.parts, boxes, strict=True)
            for part in box.parts
        )
        return replace(outer, parts=tuple(routes), tiers=(boxes, *outer.tiers))

    def _not_yet_laid_out(self, type: Type) -> list[Type]:
        return [each for each in _held_inline(type, self._boxed) if each not in self._values]

    def _reference(self, readable: int = 0) -> Layout:
        return single(Leaf("reference", self.pointer_size, never_null=True, readable=readable))

    def _lay_out(self, type: Type) -> Layout:
        match type:
            case IntType():
                return single(Leaf("integer", type.bits // 8))
            case FloatType():
                return single(Leaf("float", type.bits // 8))
            case TupleType() | StructType():
                return self.contents(type)
            case EnumType():
                self._forms[type], layout = self._lay_out_enum(type)
                return layout
            case ArrayType():
                return self._reference(readable=16 + self.pointer_size)
            case ClassType():
                return self._reference()
        if type == BOOL:
            return single(Leaf("bool", 1))
        if type == PTR:
            return single(Leaf("pointer", self.pointer_size))
        return self._reference(readable=8 + self.pointer_size if type == STRING else 0)

    def _lay_out_enum(self, enum: EnumType) -> tuple[EnumForm, Layout]:
        count = len(enum.variants)
        tag = Leaf("integer", 1 if count <= 256 else 4)
        full = [variant for variant in enum.variants if variant.payload]
        if enum in self._boxed:
            untagged = len(full) == 1 and count <= MOST_NUMBERED_VARIANTS
            return Boxed(None if untagged else tag), self._reference()

        payloads = [*map(self.payload, enum.variants)]
        if count == 2 and len(full) == 1:
            payload = payloads[full[0].tag]
            for index, leaf in enumerate(payload.leaves):
                if leaf.never_null:
                    leaves = tuple(x._replace(never_null=False, readable=0) for x in payload.leaves)
                    layout = Layout(leaves, payload.offsets, payload.size, payload.alignment)
                    return Nullable(full[0].tag, index), layout
        form, slots = _share_slots([[leaf.in_register for leaf in p.leaves] for p in payloads])
        return form, in_sequence(map(single, (*slots, tag)))


def _share_slots(payloads: Sequence[Sequence[Leaf]]) -> tuple[Tagged, list[Leaf]]:
    """The variants' nth references share a slot, and so do their nth widest scalars."""
    slots: list[Leaf] = []
    chosen = [[0] * len(leaves) for leaves in payloads]
    for references in (True, False):
        queues = [
            sorted(
                (-leaf.size, index, leaf.kind, tag)
                for index, leaf in enumerate(leaves)
                if (leaf.kind == "reference") == references
            )
            for tag, leaves in enumerate(payloads)
        ]
        for row in zip_longest(*queues):
            sharers = [each for each in row if each]
            for _, index, _, tag in sharers:
                chosen[tag][index] = len(slots)
            wanted = {Leaf(kind, -negated_size) for negated_size, _, kind, _ in sharers}
            widest = max(leaf.size for leaf in wanted)
            slots.append(wanted.pop() if len(wanted) == 1 else Leaf("integer", widest))
    return Tagged(tuple(map(tuple, chosen))), slots


def _held_inline(type: Type, boxed: set[Type]) -> list[Type]:
    if isinstance(type, TupleType | StructType):
        return [field.type for field in type.fields]
    if isinstance(type, EnumType) and type not in boxed:
        return [held for variant in type.variants for held in variant.payload]
    return []


def _enums_to_box(named_types: Sequence[NamedType]) -> set[Type]:
    """Break each cycle at its enum with the most variants, which spares `Option[Tree]` a box.

    The choice rests on the cycle alone, so every partition that sees the type makes the same one.
    """
    boxed: set[Type] = set()
    suspects: list[Type] = list(named_types)
    while suspects:
        groups = strongly_connected(suspects, lambda each: _held_inline(each, boxed))
        suspects = []
        for group in groups:
            if len(group) > 1 or group[0] in _held_inline(group[0], boxed):
                enums = [each for each in group if isinstance(each, EnumType)]
                boxed.add(
                    max(enums, key=lambda enum: (len(enum.variants), -len(enum.name), enum.name))
                )
                suspects += group
    return boxed
