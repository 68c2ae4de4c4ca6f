"""How a target holds each type: as a flat list of scalars, its leaves.

In registers a value is its leaves, so building a struct or reading its field costs nothing. In
memory the leaves lie in order, aligned as in C, and the collector needs only the offsets of those
that are references.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Literal, NamedTuple

from toyc.ir.analysis.graphs import strongly_connected
from toyc.ir.errors import TacError
from toyc.ir.types import (
    BOOL,
    PTR,
    STRING,
    ArrayType,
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
)

MOST_LEAVES = 2000
"""So that any object fits in one of the collector's pages."""

MOST_NUMBERED_VARIANTS = 1000
"""A variant that is a small number in place of a pointer must be below every object's address."""


class Leaf(NamedTuple):
    kind: Literal["integer", "bool", "float", "pointer", "reference"]
    size: int
    never_null: bool = False
    readable: int = 0
    """How many bytes behind a reference can always be read."""


@dataclass(frozen=True, slots=True)
class Layout:
    leaves: tuple[Leaf, ...]
    offsets: tuple[int, ...]
    size: int
    alignment: int
    part_starts: tuple[int, ...] = ()
    """For a record, the index of each field's first leaf."""
    part_offsets: tuple[int, ...] = ()

    @property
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
    starts, part_offsets = [], []
    size, alignment = 0, 1
    for part in parts:
        size = align(size, part.alignment)
        starts.append(len(leaves))
        part_offsets.append(size)
        leaves += part.leaves
        offsets += (size + offset for offset in part.offsets)
        size += part.size
        alignment = max(alignment, part.alignment)
        if len(leaves) > MOST_LEAVES:
            raise TacError(
                f"a value here is too large: it holds over {MOST_LEAVES} numbers and references"
            )
    size = align(size, alignment)
    return Layout(
        tuple(leaves), tuple(offsets), size, alignment, tuple(starts), tuple(part_offsets)
    )


class Layouts:
    """The layouts of one program's types on one target."""

    def __init__(self, named_types: Sequence[NamedType], pointer_size: int) -> None:
        self.pointer_size = pointer_size
        self._boxed = _enums_to_box(named_types)
        self._values: dict[Type, Layout] = {}
        self._contents: dict[Type, Layout] = {}
        self._forms: dict[EnumType, EnumForm] = {}

    def of(self, type: Type) -> Layout:
        """A value of the type, which for a class is a reference."""
        if (known := self._values.get(type)) is not None:
            return known
        # Inner types first, in a loop: a chain of structs may be longer than Python's stack.
        for (each,) in strongly_connected([type], self._not_yet_laid_out):
            self._values[each] = self._lay_out(each)
        return self._values[type]

    def record(self, types: Iterable[Type]) -> Layout:
        return in_sequence(map(self.of, types))

    def contents(self, record: RecordType) -> Layout:
        """The fields of a tuple, struct or object."""
        if record not in self._contents:
            self._contents[record] = self.record(field.type for field in record.fields)
        return self._contents[record]

    def form(self, enum: EnumType) -> EnumForm:
        self.of(enum)
        return self._forms[enum]

    def follow(self, whole: Type, path: Path) -> range:
        """Which leaves of a value (or of an object's contents) a path leads to."""
        start = 0
        for index in path:
            assert isinstance(whole, RecordType)
            start += self.contents(whole).part_starts[index]
            whole = whole.fields[index].type
        return range(start, start + len(self.of(whole).leaves))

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

        payloads = [self.record(variant.payload) for variant in enum.variants]
        if count == 2 and len(full) == 1:
            payload = payloads[full[0].tag]
            for index, leaf in enumerate(payload.leaves):
                if leaf.never_null:
                    leaves = tuple(Leaf(leaf.kind, leaf.size) for leaf in payload.leaves)
                    layout = Layout(leaves, payload.offsets, payload.size, payload.alignment)
                    return Nullable(full[0].tag, index), layout
        form, slots = _share_slots([payload.leaves for payload in payloads])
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
    """Break each cycle at its enum with the most variants, which spares `Option[Tree]` a box."""
    boxed: set[Type] = set()
    suspects: list[Type] = list(named_types)
    while suspects:
        groups = strongly_connected(suspects, lambda each: _held_inline(each, boxed))
        suspects = []
        for group in groups:
            if len(group) > 1 or group[0] in _held_inline(group[0], boxed):
                enums = [each for each in group if isinstance(each, EnumType)]
                boxed.add(max(enums, key=lambda enum: (len(enum.variants), -len(enum.name))))
                suspects += group
    return boxed
