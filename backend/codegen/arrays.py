"""Arrays. The runtime grows them and makes all but small literals; everything else is inline.

An array's length, capacity, buffer and elements are each an alias region of their own for each
type of array. So LLVM knows that storing to `a[i][j]` changes neither `a[i]` nor its length.
"""

from __future__ import annotations

from llvmlite import ir

from toyc.backend.codegen import abi, barriers, boxes
from toyc.backend.codegen.allocation import take_cell
from toyc.backend.codegen.function_builder import Emitter, LlvmFunctionBuilder, Place
from toyc.backend.codegen.llvm import I1, I8, I64, VOID, Leaves, LlvmValue, is_constant
from toyc.backend.plan.layout import Route, align
from toyc.ir import opcodes as op
from toyc.ir.module import Instr
from toyc.ir.opcodes import Opcode
from toyc.ir.types import INT, ArrayType, Type
from toyc.ir.values import Const, Value, undefined

_MOST_BYTES_IN_THE_CELL = 128
"""For a literal. That room is wasted if the array grows."""
_MOST_BYTES_RESERVED_IN_THE_CELL = 512


class Array:
    """An array in a register."""

    def __init__(self, fb: LlvmFunctionBuilder, reference: LlvmValue, type: Type) -> None:
        assert isinstance(type, ArrayType)
        self.fb = fb
        self.reference = reference
        self.type = type
        self.element = fb.layouts.of(type.element)

    @classmethod
    def operand(cls, fb: LlvmFunctionBuilder, value: Value) -> Array:
        return cls(fb, fb.scalar(value), value.type)

    @classmethod
    def made_by(
        cls, fb: LlvmFunctionBuilder, function: str, instr: Instr, *arguments: LlvmValue
    ) -> Array:
        type = instr.op.rule(instr)
        assert isinstance(type, ArrayType)
        shape = fb.statics.array_shape(fb.layouts.of(type.element), type.name)
        return cls(fb, fb.call_runtime(function, shape, *arguments), type)

    def _header(self, offset: int, name: str) -> tuple[LlvmValue, str]:
        return self.fb.offset(self.reference, offset), f"{name} of {self.type}"

    def length(self) -> LlvmValue:
        return self.fb.read_length(*self._header(abi.ARRAY_LENGTH, "length"))

    def set_length(self, length: LlvmValue) -> None:
        address, region = self._header(abi.ARRAY_LENGTH, "length")
        self.fb.write(address, length, 8, region)

    def capacity(self) -> LlvmValue:
        return self.fb.read_length(*self._header(abi.ARRAY_CAPACITY, "capacity"))

    def items(self) -> LlvmValue:
        return self.fb.read_pointer(*self._header(abi.ARRAY_ITEMS, "items"))

    def set_buffer(self, items: LlvmValue, capacity: LlvmValue) -> None:
        address, region = self._header(abi.ARRAY_ITEMS, "items")
        self.fb.write_pointer(address, items, region)
        address, region = self._header(abi.ARRAY_CAPACITY, "capacity")
        self.fb.write(address, capacity, 8, region)

    def at(self, index: LlvmValue, items: LlvmValue | None = None) -> Place:
        address = self.fb.builder.gep(
            self.items() if items is None else items,
            [index],
            inbounds=True,
            source_etype=ir.ArrayType(I8, self.element.size),
        )
        return Place(address, self.element, self.type.name)


def _in_one_cell(fb: LlvmFunctionBuilder, type: ArrayType, capacity: int) -> Array:
    """An array whose first buffer follows its header. It is one inline allocation."""
    element = fb.layouts.of(type.element)
    size = align(abi.ARRAY_HEADER_SIZE + capacity * element.size, abi.CELL_ALIGNMENT)
    cell = take_cell(fb, fb.statics.array_shape(element, type.name, size), size)
    array = Array(fb, cell, type)
    array.set_buffer(fb.offset(cell, abi.ARRAY_HEADER_SIZE), I64(capacity))
    return array


def _literal(fb: LlvmFunctionBuilder, instr: Instr) -> Leaves:
    assert isinstance(instr.subject, Type)
    element, count = fb.layouts.of(instr.subject), len(instr.args)
    is_small = element.size > 0 and count * element.size <= _MOST_BYTES_IN_THE_CELL
    if is_small:
        array = _in_one_cell(fb, ArrayType(instr.subject), count)
    else:
        array = Array.made_by(fb, "toy_reserve", instr, I64(count))
    array.set_length(I64(count))

    items = array.items()
    if not is_small and len(element.leaves) == 1 and all(isinstance(v, Const) for v in instr.args):
        _copy_constants(fb, array, items, fb.all_leaves(instr.args))
    else:
        for index, value in enumerate(instr.args):
            fb.store(array.at(I64(index), items), fb.leaves(value))
    return [array.reference]


def _copy_constants(
    fb: LlvmFunctionBuilder, array: Array, items: LlvmValue, values: Leaves
) -> None:
    if array.element.leaves[0].kind == "bool":
        values = [I8(int(bool(value.constant))) for value in values]
    data = fb.statics.constant("items", array.type.name, ir.Constant.literal_array(values))
    fb.copy_bytes(items, data, len(values) * array.element.size)


def _reserve(fb: LlvmFunctionBuilder, instr: Instr) -> Leaves:
    assert isinstance(instr.subject, Type)
    size, [capacity] = fb.layouts.of(instr.subject).size, instr.args
    count = capacity.value if isinstance(capacity, Const) else None
    if isinstance(count, int) and 0 < count * size <= _MOST_BYTES_RESERVED_IN_THE_CELL:
        array = _in_one_cell(fb, ArrayType(instr.subject), count)
        array.set_length(I64(0))
        return [array.reference]
    return [Array.made_by(fb, "toy_reserve", instr, fb.scalar(capacity)).reference]


def _is_zero_bits(leaf: LlvmValue) -> bool:
    # Not `== 0`, which would take -0.0 for zero.
    return is_constant(leaf) and repr(leaf.constant) in ("None", "0", "0.0", "False")


def _fill(fb: LlvmFunctionBuilder, instr: Instr) -> Leaves:
    builder, length, value = fb.builder, fb.scalar(instr.args[0]), instr.args[1]
    if value == undefined(value.type) or all(map(_is_zero_bits, fb.leaves(value))):
        # Fresh pages are zero already, so this need not touch them.
        return [Array.made_by(fb, "toy_zeroed_array", instr, length).reference]

    array = Array.made_by(fb, "toy_reserve", instr, length)
    array.set_length(length)
    items, before, head = array.items(), builder.block, fb.new_block("fill")
    builder.branch(head)
    fb.enter(head)
    index = fb.merge((I64(0), before))
    with fb.when(builder.icmp_signed("<", index, length), "fill.store"):
        fb.store(array.at(index, items), fb.leaves(value))
        index.add_incoming(builder.add(index, I64(1), flags=["nsw"]), builder.block)
        builder.branch(head)
    return [array.reference]


def _slice(fb: LlvmFunctionBuilder, instr: Instr) -> Leaves:
    return [Array.made_by(fb, "toy_slice", instr, *fb.all_leaves(instr.args)).reference]


def _length(fb: LlvmFunctionBuilder, instr: Instr) -> Leaves:
    return [Array.operand(fb, instr.args[0]).length()]


def _element(fb: LlvmFunctionBuilder, instr: Instr) -> tuple[Place, Route]:
    array = Array.operand(fb, instr.args[0])
    route = fb.layouts.follow(array.type.element, instr.path)
    return array.at(fb.scalar(instr.args[1])), route


def _load(fb: LlvmFunctionBuilder, instr: Instr) -> Leaves:
    return boxes.load(fb, *_element(fb, instr))


def _store(fb: LlvmFunctionBuilder, instr: Instr) -> Leaves:
    boxes.store(fb, *_element(fb, instr), fb.leaves(instr.args[2]), instr in fb.barriers)
    return ()


def _push(fb: LlvmFunctionBuilder, instr: Instr) -> Leaves:
    array = Array.operand(fb, instr.args[0])
    length = array.length()
    with fb.when(fb.builder.icmp_unsigned(">=", length, array.capacity()), "grow"):
        fb.call_runtime("toy_grow", array.reference)
    fb.store(array.at(length), fb.leaves(instr.args[1]))
    array.set_length(fb.builder.add(length, I64(1), flags=["nsw"]))
    return ()


def _before_losing(array: Array, start: LlvmValue, count: LlvmValue) -> None:
    if array.element.reference_offsets:
        with array.fb.when(barriers.is_marking(array.fb), "shade"):
            array.fb.call_runtime("toy_shade_elements", array.reference, start, count)


def _move(fb: LlvmFunctionBuilder, instr: Instr) -> Leaves:
    array, (to, start, count) = Array.operand(fb, instr.args[0]), fb.all_leaves(instr.args[1:])
    _before_losing(array, to, count)
    size = fb.builder.mul(count, I64(array.element.size))
    ends = array.at(to).address, array.at(start).address
    fb.call_intrinsic("llvm.memmove.p0.p0.i64", VOID, *ends, size, I1(False))
    return ()


def _truncate(fb: LlvmFunctionBuilder, instr: Instr) -> Leaves:
    builder, array, length = fb.builder, Array.operand(fb, instr.args[0]), fb.scalar(instr.args[1])
    if instr.args[1] == Const(INT, 0) and array.element.size:
        least_huge = I64(-(-abi.HUGE_BUFFER // array.element.size))
        must_tell = builder.icmp_unsigned(">=", array.capacity(), least_huge)
        if array.element.reference_offsets:
            must_tell = builder.or_(must_tell, barriers.is_marking(fb))
        with fb.when(must_tell, "clear"):
            fb.call_runtime("toy_clear", array.reference)
    elif array.element.reference_offsets:
        _before_losing(array, length, builder.sub(array.length(), length))
    array.set_length(length)
    return ()


EMITTERS: dict[Opcode, Emitter] = {
    op.ARRAY: _literal,
    op.RESERVE: _reserve,
    op.FILL: _fill,
    op.SLICE: _slice,
    op.LENGTH: _length,
    op.LOAD: _load,
    op.STORE: _store,
    op.PUSH: _push,
    op.MOVE: _move,
    op.TRUNCATE: _truncate,
}
