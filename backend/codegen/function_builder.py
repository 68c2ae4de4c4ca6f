"""The state of the function being written, and the steps that all emitters are made of."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from itertools import count, groupby
from typing import TYPE_CHECKING, NamedTuple

from llvmlite import ir

from toyc.backend.codegen import abi, roots
from toyc.backend.codegen.llvm import (
    I1,
    I8,
    I64,
    NULL,
    POINTER,
    VOID,
    Leaves,
    Lines,
    LlvmBlock,
    LlvmFunction,
    LlvmType,
    LlvmValue,
    Register,
    memory_type,
    register_type,
    zero,
)
from toyc.backend.codegen.program import Program
from toyc.backend.plan.layout import Layout, Leaf, align
from toyc.ir.module import Instr
from toyc.ir.position import Position
from toyc.ir.types import PTR, IntType
from toyc.ir.values import Const, Value

if TYPE_CHECKING:
    from toyc.backend.codegen.trail import Trail

Emitter = Callable[["LlvmFunctionBuilder", Instr], Leaves]
"""Writes one instruction, and gives its result."""

_MOST_SLOTS_CLEARED_SINGLY = 3


class Place(NamedTuple):
    """A value in memory."""

    address: LlvmValue
    layout: Layout
    region: str
    """Names the kind of memory, for alias analysis. C's has no name, and may be unaligned."""

    def region_of(self, leaf: int) -> str:
        return self.region and f"{self.region}/{leaf}"


class LlvmFunctionBuilder:
    def __init__(self, program: Program, function: LlvmFunction) -> None:
        self.program = program
        self.layouts = program.layouts
        self.statics = program.statics
        self.function = function
        self.builder = ir.IRBuilder(function.append_basic_block("entry"))
        self.values: dict[Value, Leaves] = {}
        self.roots_base: LlvmValue = NULL
        self.caller_site: LlvmValue = I64(0)
        self._numbers = count(1)
        self.runs_once = False
        """Whether the block being written is in no loop, and in no function that one calls."""
        self.kept_calls: set[Instr] = set()
        """Those that LLVM may not inline."""
        self.roots = roots.RootPlan()
        self.safepoint: roots.Safepoint | None = roots.Safepoint()
        """That of the instruction being written, if it may collect."""
        self.kept: list[LlvmValue] = []
        """The objects that it has made so far, which its later allocations must not free."""
        self.barriers: set[Instr] = set()
        """The stores that may need the write barrier."""
        self.trail: Trail | None = None

    # ---- Operands

    def leaves(self, value: Value) -> Leaves:
        if (known := self.values.get(value)) is None:
            assert isinstance(value, Const)
            known = self.values[value] = self._constant(value)
        return known

    def all_leaves(self, values: Iterable[Value]) -> list[LlvmValue]:
        return [leaf for value in values for leaf in self.leaves(value)]

    def scalar(self, value: Value) -> LlvmValue:
        return self.leaves(value)[0]

    def widened(self, value: Value) -> LlvmValue:
        """An integer of any type as 64 bits."""
        return self.resized(self.scalar(value), I64, is_signed(value))

    def resized(self, number: LlvmValue, type: LlvmType, signed: bool = False) -> LlvmValue:
        if number.type.width > type.width:
            return self.builder.trunc(number, type)
        return self.builder.sext(number, type) if signed else self.builder.zext(number, type)

    def _constant(self, constant: Const) -> Leaves:
        leaves = self.layouts.of(constant.type).leaves
        match constant.value:
            case None | ():
                return [
                    self.statics.nothing() if leaf.never_null else zero(leaf) for leaf in leaves
                ]
            case bytes(text):
                return [self.statics.string(text)]
            case int(address) if constant.type == PTR:
                return [self.address_constant(address)]
            case number:
                return [ir.Constant(register_type(leaves[0]), number)]

    def address_constant(self, address: int) -> LlvmValue:
        return I64(address).inttoptr(POINTER) if address else NULL

    # ---- Memory

    def offset(self, address: LlvmValue, size: int) -> LlvmValue:
        if not size:
            return address
        return self.builder.gep(address, [I64(size)], inbounds=True, source_etype=I8)

    def index(self, number: LlvmValue) -> LlvmValue:
        """For a base that may be a constant: with a wider one, FastISel makes invalid wasm."""
        return self.resized(number, ir.IntType(8 * self.layouts.pointer_size))

    def read(self, address: LlvmValue, type: LlvmType, size: int, region: str) -> LlvmValue:
        return self._placed(self.builder.load(address, typ=type), size, region)

    def write(self, address: LlvmValue, value: LlvmValue, size: int, region: str) -> None:
        self._placed(self.builder.store(value, address), size, region)

    def _placed(self, access: LlvmValue, size: int, region: str) -> LlvmValue:
        access.align = min(size, self.program.target.conventions.largest_alignment) if region else 1
        if region:
            access.set_metadata("tbaa", self.program.alias_tag(region))
        return access

    def read_pointer(self, address: LlvmValue, region: str) -> LlvmValue:
        return self.read(address, POINTER, self.layouts.pointer_size, region)

    def write_pointer(self, address: LlvmValue, pointer: LlvmValue, region: str) -> None:
        self.write(address, pointer, self.layouts.pointer_size, region)

    def read_length(self, address: LlvmValue, region: str) -> LlvmValue:
        length = self.read(address, I64, 8, region)
        length.set_metadata("range", self.program.length_range)
        return length

    def load(self, place: Place, part: range | None = None) -> Leaves:
        """The value at a place, or those of its leaves that `part` picks."""
        loaded = []
        for index in range(len(place.layout.leaves)) if part is None else part:
            leaf = place.layout.leaves[index]
            address = self.offset(place.address, place.layout.offsets[index])
            value = self.read(address, memory_type(leaf), leaf.size, place.region_of(index))
            for name, node in self.program.promises(leaf):
                value.set_metadata(name, node)
            loaded.append(self.converted(value, register_type(leaf), leaf))
        return loaded

    def store(self, place: Place, values: Leaves, first_leaf: int = 0) -> None:
        for index, value in enumerate(values, first_leaf):
            leaf = place.layout.leaves[index]
            address = self.offset(place.address, place.layout.offsets[index])
            stored = self.converted(value, memory_type(leaf), leaf)
            self.write(address, stored, leaf.size, place.region_of(index))

    def converted(self, value: LlvmValue, type: LlvmType, leaf: Leaf) -> LlvmValue:
        """Between a leaf's form in memory and that in a register."""
        differs = leaf.kind == "bool" or leaf.extension
        return self.resized(value, type, leaf.extension == "sext") if differs else value

    def scratch(self, size: int) -> LlvmValue:
        """Room in the frame. LLVM takes it out of memory only if it comes first in the function."""
        name = self.new_name("scratch")
        self.first(f"%{name} = alloca [{align(size, 16)} x i8], align 16")
        return Register(POINTER, f"%{name}")

    def first(self, *lines: str) -> None:
        """Put instructions at the very start of the function, where they have no source line."""
        place, self.builder.debug_metadata = self.builder.debug_metadata, None
        Lines(self.builder, *lines)
        self.function.blocks[0].instructions.insert(0, self.builder.block.instructions.pop())
        self.builder.position_at_end(self.builder.block)
        self.builder.debug_metadata = place

    def copy_bytes(self, target: LlvmValue, source: LlvmValue, size: int) -> None:
        self.call_intrinsic("llvm.memcpy.p0.p0.i64", VOID, target, source, I64(size), I1(False))

    # ---- Control

    def new_block(self, name: str) -> LlvmBlock:
        """It takes its place in the function when it is entered, so the IR reads top to bottom."""
        return ir.Block(self.function, name)

    def new_name(self, stem: str) -> str:
        """One for `Lines`. No name of the program's has a `-`."""
        return f"{stem}-{next(self._numbers)}"

    def enter(self, block: LlvmBlock) -> None:
        self.function.blocks.append(block)
        self.builder.position_at_end(block)

    def merge(self, *incoming: tuple[LlvmValue, LlvmBlock]) -> LlvmValue:
        phi = self.builder.phi(incoming[0][0].type)
        for value, block in incoming:
            phi.add_incoming(value, block)
        return phi

    @contextmanager
    def when(self, condition: LlvmValue, name: str) -> Iterator[None]:
        """What is written inside runs only if the condition holds."""
        taken, after = self.new_block(name), self.new_block("next")
        self.builder.cbranch(condition, taken, after)
        self.enter(taken)
        yield
        if not self.builder.block.is_terminated:
            self.builder.branch(after)
        self.enter(after)

    def site(self, position: Position) -> LlvmValue:
        return self.caller_site if position.in_library else self.statics.site(position)

    def panic_if(self, failed: LlvmValue, instr: Instr, function: str, *details: LlvmValue) -> None:
        callee, values = (
            self.program.runtime_function(function),
            (self.site(instr.position), *details),
        )
        arguments = ", ".join([f"{each.type} {each.get_reference()}" for each in values])
        panic, after = self.new_name("panic"), self.new_block(self.new_name("next"))
        Lines(
            self.builder,
            f"br i1 {failed.get_reference()}, label %{panic}, label %{after.name}",
            f"{panic}:",
            *(self.trail.before_panic(instr.position) if self.trail else ()),
            f"call void @{callee.name}({arguments})",
            "unreachable",
        )
        self.enter(after)

    def checked(self, operation: str, left: LlvmValue, right: LlvmValue, instr: Instr) -> LlvmValue:
        """Signed `add`, `sub` or `mul`, which panics if it overflows."""
        value, overflows = self.with_overflow(operation, left, right, signed=True)
        self.panic_if(overflows, instr, "toy_panic_overflow")
        return value

    def with_overflow(
        self, operation: str, left: LlvmValue, right: LlvmValue, signed: bool
    ) -> tuple[LlvmValue, LlvmValue]:
        """The low bits of an `add`, `sub` or `mul`, and whether they are not the true result."""
        type, both, sign = left.type, f"%{self.new_name(operation)}", "s" if signed else "u"
        intrinsic, pair = f"llvm.{sign}{operation}.with.overflow.{type}", f"{{{type}, i1}}"
        if intrinsic not in self.program.llvm.globals:
            self.program.c_function(
                intrinsic, ir.FunctionType(ir.LiteralStructType([type, I1]), [type, type])
            )
        operands = f"{type} {left.get_reference()}, {type} {right.get_reference()}"
        Lines(
            self.builder,
            f"{both} = call {pair} @{intrinsic}({operands})",
            f"{both}.value = extractvalue {pair} {both}, 0",
            f"{both}.overflows = extractvalue {pair} {both}, 1",
        )
        return Register(type, f"{both}.value"), Register(I1, f"{both}.overflows")

    def panic_with_text_if(self, failed: LlvmValue, instr: Instr, message: str) -> None:
        self.panic_if(failed, instr, "toy_panic", self.statics.string(message.encode()))

    # ---- Calls and roots

    def calling(self, instr: Instr) -> AbstractContextManager[None]:
        """Within this, a backtrace lists the instruction."""
        return self.trail.calling(instr.position) if self.trail else nullcontext()

    def call_runtime(self, name: str, *arguments: LlvmValue) -> LlvmValue:
        top = [self.spill()] if abi.RUNTIME_FUNCTIONS[name].collects else []
        return self.builder.call(self.program.runtime_function(name), [*top, *arguments])

    def call_intrinsic(self, name: str, result: LlvmType, *arguments: LlvmValue) -> LlvmValue:
        callee = self.program.c_function(name, ir.FunctionType(result, [a.type for a in arguments]))
        return self.builder.call(callee, arguments)

    def root_slot(self, slot: int) -> LlvmValue:
        return self.offset(self.roots_base, slot * self.layouts.pointer_size)

    def store_root(self, slot: int, reference: LlvmValue) -> None:
        self.write_pointer(self.root_slot(slot), reference, "roots")

    def store_roots(self, stores: roots.Stores) -> None:
        for variable in stores.saved:
            pairs = zip(self.values[variable], self.layouts.of(variable.type).leaves, strict=True)
            references = (value for value, leaf in pairs if leaf.kind == "reference")
            slots = roots.members(self.roots.slots[variable])
            for slot, reference in zip(slots, references, strict=True):
                self.store_root(slot, reference)
        numbered = enumerate(roots.members(stores.cleared))
        for _, run in groupby(numbered, lambda pair: pair[1] - pair[0]):
            self._clear_roots([slot for _, slot in run])

    def _clear_roots(self, neighbours: list[int]) -> None:
        if len(neighbours) <= _MOST_SLOTS_CLEARED_SINGLY:
            for slot in neighbours:
                self.store_root(slot, NULL)
            return
        first, size = self.root_slot(neighbours[0]), len(neighbours) * self.layouts.pointer_size
        self.call_intrinsic("llvm.memset.p0.i64", VOID, first, I8(0), I64(size), I1(False))

    def keep(self, reference: LlvmValue) -> LlvmValue:
        self.kept.append(reference)
        return reference

    def spill(self) -> LlvmValue:
        """Finish rooting the live references, and give the top of the root stack."""
        assert self.safepoint, "an instruction collects that was not planned to"
        top, stores = self.safepoint
        self.store_roots(stores)
        for slot, reference in enumerate(self.kept, top):
            self.store_root(slot, reference)
        return self.root_slot(top + len(self.kept))


def is_signed(value: Value) -> bool:
    return isinstance(value.type, IntType) and value.type.signed
