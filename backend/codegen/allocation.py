"""Allocating an object: a bump of its shape's pointer, and a call only when that has run out."""

from __future__ import annotations

from toyc.backend.codegen.frame import Frame, Place
from toyc.backend.codegen.layout import Layout
from toyc.backend.codegen.llvm import Leaves, LlvmValue
from toyc.backend.codegen.statics import cell_size


def take_cell(frame: Frame, shape: LlvmValue, size: int) -> LlvmValue:
    """A cell is not zeroed, so the caller fills it before anything else may collect."""
    if frame.runs_once:
        return frame.call_runtime("toy_take_cell", shape)
    builder = frame.builder
    cell = frame.read_pointer(shape, "allocator")
    limit = frame.read_pointer(frame.offset(shape, frame.layouts.pointer_size), "allocator")
    usual = builder.block
    with frame.when(builder.icmp_unsigned("==", cell, limit), "refill"):
        refilled = frame.call_runtime("toy_allocate", shape), builder.block
    cell = frame.merge((cell, usual), refilled)
    frame.write_pointer(shape, frame.offset(cell, size), "allocator")
    return cell


def allocate(frame: Frame, contents: Layout, region: str, values: Leaves) -> LlvmValue:
    """A new object that holds the values."""
    cell = take_cell(frame, frame.statics.record_shape(contents, region), cell_size(contents))
    frame.store(Place(cell, contents, region), values)
    return cell
