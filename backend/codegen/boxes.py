"""Building, reading and changing records whose fields may lie in boxes.

A box never changes, so values share it freely, and setting a field copies each box on the way.
For a record without boxes, none of this writes any code.
"""

from __future__ import annotations

from itertools import islice

from toyc.backend.codegen.allocation import allocate, take_cell
from toyc.backend.codegen.frame import Frame, Place
from toyc.backend.codegen.layout import Layout, Route
from toyc.backend.codegen.llvm import Leaves, LlvmValue
from toyc.backend.codegen.statics import cell_size

_REGION = "box"


def pack(frame: Frame, layout: Layout, fields: Leaves) -> Leaves:
    """A record's leaves, from those of its fields."""
    for tier in layout.tiers:
        waiting = iter(fields)
        fields = [
            frame.keep(allocate(frame, box, _REGION, [*islice(waiting, len(box.leaves))]))
            for box in tier
        ]
    return fields


def extract(frame: Frame, whole: Leaves, route: Route) -> Leaves:
    if not route.boxes:
        return whole[route.leaves.start : route.leaves.stop]
    return _load_in_box(frame, whole[route.boxes[0][0]], route)


def insert(frame: Frame, whole: Leaves, route: Route, part: Leaves) -> Leaves:
    start = route.leaves.start
    if route.boxes:
        start = route.boxes[0][0]
        part = [_changed_box(frame, whole[start], route, part)]
    return [*whole[:start], *part, *whole[start + len(part) :]]


def load(frame: Frame, place: Place, route: Route) -> Leaves:
    if not route.boxes:
        return frame.load(place, route.leaves)
    return _load_in_box(frame, _first_box(frame, place, route), route)


def store(frame: Frame, place: Place, route: Route, part: Leaves) -> None:
    if route.boxes:
        changed = _changed_box(frame, _first_box(frame, place, route), route, part)
        frame.store(place, [changed], route.boxes[0][0])
    else:
        frame.store(place, part, route.leaves.start)


def _first_box(frame: Frame, place: Place, route: Route) -> LlvmValue:
    leaf = route.boxes[0][0]
    return frame.load(place, range(leaf, leaf + 1))[0]


def _inside(box: LlvmValue, route: Route) -> tuple[Place, Route]:
    """The route's first box, and the rest of the way from there."""
    return Place(box, route.boxes[0][1], _REGION), Route(route.leaves, route.boxes[1:])


def _load_in_box(frame: Frame, box: LlvmValue, route: Route) -> Leaves:
    return load(frame, *_inside(box, route))


def _changed_box(frame: Frame, box: LlvmValue, route: Route, part: Leaves) -> LlvmValue:
    contents = route.boxes[0][1]
    copy = take_cell(frame, frame.statics.record_shape(contents, _REGION), cell_size(contents))
    frame.copy_bytes(copy, box, contents.size)
    store(frame, *_inside(frame.keep(copy), route), part)
    return copy
