"""Allocating an object: a bump of its shape's pointer, and a call only when that has run out."""

from __future__ import annotations

from toyc.backend.codegen.function_builder import LlvmFunctionBuilder, Place
from toyc.backend.codegen.llvm import Leaves, LlvmValue
from toyc.backend.codegen.statics import cell_size
from toyc.backend.plan.layout import Layout


def take_cell(fb: LlvmFunctionBuilder, shape: LlvmValue, size: int) -> LlvmValue:
    """A cell is not zeroed, so the caller fills it before anything else may collect."""
    if fb.runs_once:
        return fb.call_runtime("toy_take_cell", shape)
    builder = fb.builder
    cell = fb.read_pointer(shape, "allocator")
    limit = fb.read_pointer(fb.offset(shape, fb.layouts.pointer_size), "allocator")
    usual = builder.block
    with fb.when(builder.icmp_unsigned("==", cell, limit), "refill"):
        refilled = fb.call_runtime("toy_allocate", shape), builder.block
    cell = fb.merge((cell, usual), refilled)
    fb.write_pointer(shape, fb.offset(cell, size), "allocator")
    return cell


def allocate(fb: LlvmFunctionBuilder, contents: Layout, region: str, values: Leaves) -> LlvmValue:
    """A new object that holds the values."""
    cell = take_cell(fb, fb.statics.record_shape(contents, region), cell_size(contents))
    fb.store(Place(cell, contents, region), values)
    return cell
