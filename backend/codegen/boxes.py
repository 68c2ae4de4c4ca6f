"""Building, reading and changing records whose fields may lie in boxes.

A box never changes, so values share it freely, and setting a field copies each box on the way.
For a record without boxes, none of this writes any code.
"""

from __future__ import annotations

from itertools import islice

from toyc.backend.codegen.allocation import allocate, take_cell
from toyc.backend.codegen.barriers import before_overwriting
from toyc.backend.codegen.function_builder import LlvmFunctionBuilder, Place
from toyc.backend.codegen.llvm import Leaves, LlvmValue
from toyc.backend.codegen.statics import cell_size
from toyc.backend.plan.layout import Layout, Route

_REGION = "box"


def pack(fb: LlvmFunctionBuilder, layout: Layout, fields: Leaves) -> Leaves:
    """A record's leaves, from those of its fields."""
    for tier in layout.tiers:
        waiting = iter(fields)
        fields = [
            fb.keep(allocate(fb, box, _REGION, [*islice(waiting, len(box.leaves))])) for box in tier
        ]
    return fields


def extract(fb: LlvmFunctionBuilder, whole: Leaves, route: Route) -> Leaves:
    if not route.boxes:
        return whole[route.leaves.start : route.leaves.stop]
    return _load_in_box(fb, whole[route.boxes[0][0]], route)


def insert(fb: LlvmFunctionBuilder, whole: Leaves, route: Route, part: Leaves) -> Leaves:
    start = route.leaves.start
    if route.boxes:
        start = route.boxes[0][0]
        part = [_changed_box(fb, whole[start], route, part)]
    return [*whole[:start], *part, *whole[start + len(part) :]]


def load(fb: LlvmFunctionBuilder, place: Place, route: Route) -> Leaves:
    if not route.boxes:
        return fb.load(place, route.leaves)
    return _load_in_box(fb, _first_box(fb, place, route), route)


def store(
    fb: LlvmFunctionBuilder, place: Place, route: Route, part: Leaves, barrier: bool = False
) -> None:
    start = route.leaves.start
    if route.boxes:
        start = route.boxes[0][0]
        part = [_changed_box(fb, _first_box(fb, place, route), route, part)]
    if barrier:
        before_overwriting(fb, place, range(start, start + len(part)))
    fb.store(place, part, start)


def _first_box(fb: LlvmFunctionBuilder, place: Place, route: Route) -> LlvmValue:
    leaf = route.boxes[0][0]
    return fb.load(place, range(leaf, leaf + 1))[0]


def _inside(box: LlvmValue, route: Route) -> tuple[Place, Route]:
    """The route's first box, and the rest of the way from there."""
    return Place(box, route.boxes[0][1], _REGION), Route(route.leaves, route.boxes[1:])


def _load_in_box(fb: LlvmFunctionBuilder, box: LlvmValue, route: Route) -> Leaves:
    return load(fb, *_inside(box, route))


def _changed_box(fb: LlvmFunctionBuilder, box: LlvmValue, route: Route, part: Leaves) -> LlvmValue:
    contents = route.boxes[0][1]
    copy = take_cell(fb, fb.statics.record_shape(contents, _REGION), cell_size(contents))
    fb.copy_bytes(copy, box, contents.size)
    store(fb, *_inside(fb.keep(copy), route), part)
    return copy
