"""Tuples, structs, enums, objects and globals."""

from __future__ import annotations

from llvmlite import ir

from toyc.backend.codegen import boxes
from toyc.backend.codegen.allocation import allocate
from toyc.backend.codegen.frame import Emitter, Frame, Place
from toyc.backend.codegen.layout import (
    Boxed,
    Layout,
    Leaf,
    Nullable,
    Route,
    Tagged,
    in_sequence,
    single,
)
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

# ---- Tuples and structs are their leaves, so unless they are wide these write no code.


def _gather(frame: Frame, instr: Instr) -> Leaves:
    return frame.all_leaves(instr.args)


def _record(frame: Frame, instr: Instr) -> Leaves:
    return boxes.pack(frame, frame.layouts.of(instr.op.rule(instr)), _gather(frame, instr))


def _get(frame: Frame, instr: Instr) -> Leaves:
    route = frame.layouts.follow(instr.args[0].type, instr.path)
    return boxes.extract(frame, frame.leaves(instr.args[0]), route)


def _with(frame: Frame, instr: Instr) -> Leaves:
    whole, replacement = map(frame.leaves, instr.args)
    route = frame.layouts.follow(instr.args[0].type, instr.path)
    return boxes.insert(frame, whole, route, replacement)


# ---- Enums


def _variant_of(instr: Instr) -> Variant:
    assert isinstance(instr.subject, Variant)
    return instr.subject


def _box_layout(frame: Frame, form: Boxed, variant: Variant) -> Layout:
    tag = [form.tag] if form.tag else []
    return in_sequence(map(single, (*tag, *frame.layouts.payload(variant).leaves)))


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
    variant = _variant_of(instr)
    payload = boxes.pack(frame, frame.layouts.payload(variant), _gather(frame, instr))
    slots = frame.layouts.of(variant.enum).leaves
    match form := frame.layouts.form(variant.enum):
        case Nullable():
            return payload if variant.tag == form.full_tag else [*map(zero, slots)]
        case Tagged():
            values = [*map(zero, slots[:-1]), register_type(slots[-1])(variant.tag)]
            leaves = frame.layouts.payload(variant).leaves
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
    payload = frame.layouts.payload(variant)
    route = payload.parts[index]
    match form := frame.layouts.form(variant.enum):
        case Nullable():
            return boxes.extract(frame, value, route)
        case Tagged():
            slots, chosen = frame.layouts.of(variant.enum).leaves, form.slots[variant.tag]
            if route.boxes:
                return boxes.extract(frame, [value[slot] for slot in chosen], route)
            return [
                _reinterpret(frame, value[chosen[leaf]], slots[chosen[leaf]], payload.leaves[leaf])
                for leaf in route.leaves
            ]
        case Boxed():
            box = Place(value[0], _box_layout(frame, form, variant), _box_region(variant))
            after_tag = Route(range(1 if form.tag else 0, len(box.layout.leaves)))
            return boxes.load(frame, box, after_tag.then(route))


# ---- Objects


def _new(frame: Frame, instr: Instr) -> Leaves:
    owner = instr.subject
    assert isinstance(owner, ClassType)
    layout = frame.layouts.contents(owner)
    return [allocate(frame, layout, owner.name, boxes.pack(frame, layout, _gather(frame, instr)))]


def _field(frame: Frame, instr: Instr) -> tuple[Place, Route]:
    owner = instr.args[0].type
    assert isinstance(owner, ClassType)
    place = Place(frame.scalar(instr.args[0]), frame.layouts.contents(owner), owner.name)
    return place, frame.layouts.follow(owner, instr.path)


def _load_field(frame: Frame, instr: Instr) -> Leaves:
    return boxes.load(frame, *_field(frame, instr))


def _store_field(frame: Frame, instr: Instr) -> Leaves:
    boxes.store(frame, *_field(frame, instr), frame.leaves(instr.args[1]))
    return ()


# ---- Globals


def _storage(frame: Frame, instr: Instr) -> tuple[Global, GlobalStorage]:
    assert isinstance(instr.subject, Global)
    return instr.subject, frame.program.globals[instr.subject]


def _global(frame: Frame, instr: Instr) -> tuple[Place, Route]:
    source, storage = _storage(frame, instr)
    place = Place(address_of(storage.variable), frame.layouts.of(source.type), f"@{source.name}")
    return place, frame.layouts.follow(source.type, instr.path)


def _load_global(frame: Frame, instr: Instr) -> Leaves:
    return boxes.load(frame, *_global(frame, instr))


def _store_global(frame: Frame, instr: Instr) -> Leaves:
    boxes.store(frame, *_global(frame, instr), frame.leaves(instr.args[0]))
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
