"""A C signature as LLVM must be told it, and the moving of values into and out of its arguments."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from llvmlite import ir

from toyc.backend.c_abi.conventions import classify
from toyc.backend.c_abi.passing import ByAddress, InParts, OnStack, Passing, Scalar, signature_of
from toyc.backend.codegen.function_builder import LlvmFunctionBuilder, Place
from toyc.backend.codegen.llvm import (
    I1,
    POINTER,
    VOID,
    Leaves,
    LlvmType,
    LlvmValue,
    WrittenType,
    memory_type,
    register_type,
)
from toyc.backend.codegen.program import Program
from toyc.backend.plan.layout import Layout
from toyc.backend.targets import Target
from toyc.ir.foreign import seen
from toyc.ir.types import BOOL, FunctionType, IntType, Type


class Slot(NamedTuple):
    """One of LLVM's parameters, or its result."""

    type: LlvmType
    attributes: Sequence[str] = ()


class Crossing(NamedTuple):
    """One argument or result."""

    layout: Layout
    passing: Passing
    slots: Sequence[Slot]

    def to_slots(self, fb: LlvmFunctionBuilder, value: Leaves) -> Leaves:
        if isinstance(self.passing, Scalar):
            return [fb.converted(value[0], self.slots[0].type, self.passing.leaf)]
        copy = fb.scratch(self.layout.size)
        fb.store(Place(copy, self.layout, ""), value)
        if not isinstance(self.passing, InParts):
            return [copy]
        pairs = zip(self.passing.parts, self.slots, strict=True)
        return [fb.read(fb.offset(copy, part.offset), slot.type, 1, "") for part, slot in pairs]

    def from_slots(self, fb: LlvmFunctionBuilder, values: Leaves) -> Leaves:
        if isinstance(self.passing, Scalar):
            leaf = self.passing.leaf
            return [fb.converted(values[0], register_type(leaf), leaf)]
        if not isinstance(self.passing, InParts):
            return fb.load(Place(values[0], self.layout, ""))
        copy = fb.scratch(self.layout.size)
        for part, value in zip(self.passing.parts, values, strict=True):
            fb.write(fb.offset(copy, part.offset), value, 1, "")
        return fb.load(Place(copy, self.layout, ""))


class CSignature:
    def __init__(self, program: Program, type: FunctionType, fixed: int | None = None) -> None:
        signature = signature_of(type, program.layouts, fixed)
        arguments, result = classify(signature, program.target)
        self.parameters = [
            Crossing(value.layout, passing, _slots(of, value.layout, passing, program.target))
            for of, value, passing in zip(
                type.parameters, signature.parameters, arguments, strict=True
            )
        ]
        self.result: Crossing | None = None
        self.result_room: list[Slot] = []
        """The first parameter, if the result is written to the caller's memory."""
        self.returned = Slot(VOID)
        if signature.result and result:
            layout = signature.result.layout
            slots = _slots(type.result, layout, result, program.target)
            self.result = Crossing(layout, result, slots)
            if isinstance(result, ByAddress):
                self.result_room = [Slot(POINTER, [f"sret([{layout.size} x i8])"])]
            else:
                packed = Slot(ir.LiteralStructType([each.type for each in slots]))
                self.returned = packed if slots[1:] else slots[0]
        named = [*self.result_room, *(s for each in self.parameters[:fixed] for s in each.slots)]
        self.llvm = ir.FunctionType(
            self.returned.type, [each.type for each in named], var_arg=fixed is not None
        )

    @property
    def slots(self) -> list[Slot]:
        return [*self.result_room, *(slot for each in self.parameters for slot in each.slots)]

    def received(self, fb: LlvmFunctionBuilder, given: Iterator[LlvmValue]) -> list[Leaves]:
        return [each.from_slots(fb, [*islice(given, len(each.slots))]) for each in self.parameters]


def _slots(type: Type, layout: Layout, passing: Passing, target: Target) -> list[Slot]:
    match passing:
        case Scalar(leaf):
            passed = I1 if leaf.kind == "bool" else memory_type(leaf)
            return [Slot(passed, _extension(seen(type), leaf.size, target))]
        case InParts(parts):
            # For s390x, LLVM asks to be told of each narrow integer whether it is widened.
            is_asked = target.arch == "s390x"
            return [
                Slot(WrittenType(type), ["noext"] if is_asked and type[0] == "i" else [])
                for _, type in parts
            ]
        case OnStack(alignment):
            return [Slot(POINTER, [f"byval([{layout.size} x i8]) align {alignment}"])]
    return [Slot(POINTER)]


def _extension(type: Type, size: int, target: Target) -> list[str]:
    """C expects narrow integers to arrive widened."""
    if type == BOOL:
        return ["zeroext"]
    if not isinstance(type, IntType) or size == 8:
        return []
    as_signed = type.signed or (size == 4 and target.conventions.sign_extends_u32)
    return ["signext" if as_signed else "zeroext"]
