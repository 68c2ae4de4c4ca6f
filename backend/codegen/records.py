"""Tuples, structs, enums, objects and globals."""

from __future__ import annotations

from llvmlite import ir

from toyc.backend.codegen.allocation import allocate
from toyc.backend.codegen.frame import Emitter, Frame, Place
from toyc.backend.codegen.layout import Boxed, Layout, Leaf, Nullable, Tagged, in_sequence, single
from toyc.backend.codegen.llvm import (
    I1,
    I8,
    NULL,
    POINTER,
    Leaves,
    LlvmValue,
    address_of,
    register_type,
    zero,
)
from toyc.backend.codegen.program import GlobalStorage
from toyc.ir import opcodes as op
from toyc.ir.module import Global, Instr
from toyc.ir.opcodes import Opcode
from toyc.ir.types import ClassType, Variant

# ---- Tuples and structs are their leaves, so these write no code.


def _gather(frame: Frame, instr: Instr) -> Leaves:
    return frame.all_leaves(instr.args)


def _record(frame: Frame, instr: Instr) -> Leaves:
    frame.layouts.of(instr.op.rule(instr))  # Refuses a value that is too large.
    return _gather(frame, instr)


def _get(frame: Frame, instr: Instr) -> Leaves:
    part = frame.layouts.follow(instr.args[0].type, instr.path)
    return frame.leaves(instr.args[0])[part.start : part.stop]


def _with(frame: Frame, instr: Instr) -> Leaves:
    whole, replacement = map(frame.leaves, instr.args)
    part = frame.layouts.follow(instr.args[0].type, instr.path)
    return [*whole[: part.start], *replacement, *whole[part.stop :]]


# ---- Enums


def _variant_of(instr: Instr) -> Variant:
    assert isinstance(instr.subject, Variant)
    return instr.subject


def _box_layout(frame: Frame, form: Boxed, variant: Variant) -> Layout:
    tag = [single(form.tag)] if form.tag else []
    return in_sequence([*tag, *map(frame.layouts.of, variant.payload)])


def _box_region(variant: Variant) -> str:
    """All variants share it: a tag is stored through one variant and read through any."""
    return variant.enum.name


def _reinterpret(frame: Frame, value: LlvmValue, source: Leaf, target: Leaf) -> LlvmValue:
    """Move a leaf into, or out of, an integer slot that it shares with leaves of other types."""
    builder, wanted = frame.builder, register_type(target)
    if value.type == wanted:
        return value
    if source.kind == "float":
        value = builder.bitcast(value, ir.IntType(8 * source.size))
    elif source.kind == "pointer":
        value = builder.ptrtoint(value, ir.IntType(8 * source.size))
    value = frame.resized(value, I1 if target.kind == "bool" else ir.IntType(8 * target.size))
    if target.kind == "pointer":
        return builder.inttoptr(value, POINTER)
    return builder.bitcast(value, wanted)


def _make_variant(frame: Frame, instr: Instr) -> Leaves:
    variant, payload = _variant_of(instr), frame.all_leaves(instr.args)
    slots = frame.layouts.of(variant.enum).leaves
    match form := frame.layouts.form(variant.enum):
        case Nullable():
            return payload if variant.tag == form.full_tag else [*map(zero, slots)]
        case Tagged():
            values = [*map(zero, slots[:-1]), register_type(slots[-1])(variant.tag)]
            leaves = frame.program.leaves_of(variant.payload)
            for value, leaf, slot in zip(payload, leaves, form.slots[variant.tag], strict=True):
                values[slot] = _reinterpret(frame, value, leaf, slots[slot])
            return values
        case Boxed():
            tag = [register_type(form.tag)(variant.tag)] if form.tag else []
            if variant.payload:
                layout = _box_layout(frame, form, variant)
                return [allocate(frame, layout, _box_region(variant), [*tag, *payload])]
            if not tag:
                return [frame.address_constant(variant.tag + 1)]
            return [frame.statics.object("variant", variant.name, variant, *tag)]


def _is_variant(frame: Frame, instr: Instr) -> Leaves:
    variant, value = _variant_of(instr), frame.leaves(instr.args[0])
    compare = frame.builder.icmp_unsigned
    match form := frame.layouts.form(variant.enum):
        case Nullable():
            relation = "!=" if variant.tag == form.full_tag else "=="
            return [compare(relation, value[form.telltale], NULL)]
        case Tagged():
            tag = value[-1]
        case Boxed(tag=Leaf() as leaf):
            [tag] = frame.load(Place(value[0], single(leaf), _box_region(variant)))
        case Boxed() if variant.payload:
            return [compare(">", value[0], frame.address_constant(len(variant.enum.variants)))]
        case Boxed():
            return [compare("==", value[0], frame.address_constant(variant.tag + 1))]
    return [compare("==", tag, tag.type(variant.tag))]


def _payload(frame: Frame, instr: Instr) -> Leaves:
    variant, value, [index] = _variant_of(instr), frame.leaves(instr.args[0]), instr.path
    start = len(frame.program.leaves_of(variant.payload[:index]))
    leaves = frame.layouts.of(variant.payload[index]).leaves
    match form := frame.layouts.form(variant.enum):
        case Nullable():
            return value[start : start + len(leaves)]
        case Tagged():
            slots = frame.layouts.of(variant.enum).leaves
            return [
                _reinterpret(frame, value[slot], slots[slot], leaf)
                for leaf, slot in zip(leaves, form.slots[variant.tag][start:], strict=False)
            ]
        case Boxed():
            start += form.tag is not None
            box = Place(value[0], _box_layout(frame, form, variant), _box_region(variant))
            return frame.load(box, range(start, start + len(leaves)))


# ---- Objects


def _new(frame: Frame, instr: Instr) -> Leaves:
    owner = instr.subject
    assert isinstance(owner, ClassType)
    return [allocate(frame, frame.layouts.contents(owner), owner.name, _gather(frame, instr))]


def _field(frame: Frame, instr: Instr) -> tuple[Place, range]:
    owner = instr.args[0].type
    assert isinstance(owner, ClassType)
    place = Place(frame.scalar(instr.args[0]), frame.layouts.contents(owner), owner.name)
    return place, frame.layouts.follow(owner, instr.path)


def _load_field(frame: Frame, instr: Instr) -> Leaves:
    return frame.load(*_field(frame, instr))


def _store_field(frame: Frame, instr: Instr) -> Leaves:
    place, part = _field(frame, instr)
    frame.store(place, frame.leaves(instr.args[1]), part.start)
    return ()


# ---- Globals


def _storage(frame: Frame, instr: Instr) -> tuple[Global, GlobalStorage]:
    assert isinstance(instr.subject, Global)
    return instr.subject, frame.program.globals[instr.subject]


def _global(frame: Frame, instr: Instr) -> tuple[Place, range]:
    source, storage = _storage(frame, instr)
    place = Place(address_of(storage.variable), frame.layouts.of(source.type), f"@{source.name}")
    return place, frame.layouts.follow(source.type, instr.path)


def _load_global(frame: Frame, instr: Instr) -> Leaves:
    return frame.load(*_global(frame, instr))


def _store_global(frame: Frame, instr: Instr) -> Leaves:
    place, part = _global(frame, instr)
    frame.store(place, frame.leaves(instr.args[0]), part.start)
    return ()


def _init_global(frame: Frame, instr: Instr) -> Leaves:
    frame.write(_storage(frame, instr)[1].ready, I8(1), 1, "ready")
    return _store_global(frame, instr)


def _check_init(frame: Frame, instr: Instr) -> Leaves:
    source, storage = _storage(frame, instr)
    is_early = frame.builder.icmp_unsigned("==", frame.read(storage.ready, I8, 1, "ready"), I8(0))
    frame.panic_with_text_if(is_early, instr, f"{source.source_name} used before it is initialised")
    return ()


EMITTERS: dict[Opcode, Emitter] = {
    op.COPY: _gather,
    op.TUPLE: _record,
    op.STRUCT: _record,
    op.GET: _get,
    op.WITH: _with,
    op.VARIANT: _make_variant,
    op.IS: _is_variant,
    op.PAYLOAD: _payload,
    op.NEW: _new,
    op.LOAD_FIELD: _load_field,
    op.STORE_FIELD: _store_field,
    op.INIT_GLOBAL: _init_global,
    op.CHECK_INIT: _check_init,
    op.LOAD_GLOBAL: _load_global,
    op.STORE_GLOBAL: _store_global,
}
