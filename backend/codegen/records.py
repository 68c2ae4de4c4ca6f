"""Tuples, structs, enums, objects and globals."""

from __future__ import annotations

from llvmlite import ir

from toyc.backend.codegen import boxes
from toyc.backend.codegen.allocation import allocate
from toyc.backend.codegen.function_builder import Emitter, LlvmFunctionBuilder, Place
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
from toyc.backend.plan.layout import (
    Boxed,
    Layout,
    Leaf,
    Nullable,
    Route,
    Tagged,
    in_sequence,
    single,
)
from toyc.ir import opcodes as op
from toyc.ir.module import Global, Instr
from toyc.ir.opcodes import Opcode
from toyc.ir.types import ClassType, Variant

# ---- Tuples and structs are their leaves, so unless they are wide these write no code.


def _gather(fb: LlvmFunctionBuilder, instr: Instr) -> Leaves:
    return fb.all_leaves(instr.args)


def _record(fb: LlvmFunctionBuilder, instr: Instr) -> Leaves:
    return boxes.pack(fb, fb.layouts.of(instr.op.rule(instr)), _gather(fb, instr))


def _get(fb: LlvmFunctionBuilder, instr: Instr) -> Leaves:
    route = fb.layouts.follow(instr.args[0].type, instr.path)
    return boxes.extract(fb, fb.leaves(instr.args[0]), route)


def _with(fb: LlvmFunctionBuilder, instr: Instr) -> Leaves:
    whole, replacement = map(fb.leaves, instr.args)
    route = fb.layouts.follow(instr.args[0].type, instr.path)
    return boxes.insert(fb, whole, route, replacement)


# ---- Enums


def _variant_of(instr: Instr) -> Variant:
    assert isinstance(instr.subject, Variant)
    return instr.subject


def _box_layout(fb: LlvmFunctionBuilder, form: Boxed, variant: Variant) -> Layout:
    tag = [form.tag] if form.tag else []
    return in_sequence(map(single, (*tag, *fb.layouts.payload(variant).leaves)))


def _box_region(variant: Variant) -> str:
    """All variants share it: a tag is stored through one variant and read through any."""
    return variant.enum.name


def _reinterpret(
    fb: LlvmFunctionBuilder, value: LlvmValue, source: Leaf, target: Leaf
) -> LlvmValue:
    """Move a leaf into, or out of, an integer slot that it shares with leaves of other types."""
    builder, wanted = fb.builder, register_type(target)
    if value.type == wanted:
        return value
    source, target = source.in_register, target.in_register
    if source.kind == "float":
        value = builder.bitcast(value, ir.IntType(8 * source.size))
    elif source.kind == "pointer":
        value = builder.ptrtoint(value, ir.IntType(8 * source.size))
    value = fb.resized(value, I1 if target.kind == "bool" else ir.IntType(8 * target.size))
    if target.kind == "pointer":
        return builder.inttoptr(value, POINTER)
    return builder.bitcast(value, wanted)


def _make_variant(fb: LlvmFunctionBuilder, instr: Instr) -> Leaves:
    variant = _variant_of(instr)
    payload = boxes.pack(fb, fb.layouts.payload(variant), _gather(fb, instr))
    slots = fb.layouts.of(variant.enum).leaves
    match form := fb.layouts.form(variant.enum):
        case Nullable():
            return payload if variant.tag == form.full_tag else [*map(zero, slots)]
        case Tagged():
            values = [*map(zero, slots[:-1]), register_type(slots[-1])(variant.tag)]
            leaves = fb.layouts.payload(variant).leaves
            for value, leaf, slot in zip(payload, leaves, form.slots[variant.tag], strict=True):
                values[slot] = _reinterpret(fb, value, leaf, slots[slot])
            return values
        case Boxed():
            tag = [register_type(form.tag)(variant.tag)] if form.tag else []
            if variant.payload:
                layout = _box_layout(fb, form, variant)
                return [allocate(fb, layout, _box_region(variant), [*tag, *payload])]
            if not tag:
                return [fb.address_constant(variant.tag + 1)]
            return [fb.statics.object("variant", variant.name, variant, *tag)]


def _is_variant(fb: LlvmFunctionBuilder, instr: Instr) -> Leaves:
    variant, value = _variant_of(instr), fb.leaves(instr.args[0])
    compare = fb.builder.icmp_unsigned
    match form := fb.layouts.form(variant.enum):
        case Nullable():
            relation = "!=" if variant.tag == form.full_tag else "=="
            return [compare(relation, value[form.telltale], NULL)]
        case Tagged():
            tag = value[-1]
        case Boxed(tag=Leaf() as leaf):
            [tag] = fb.load(Place(value[0], single(leaf), _box_region(variant)))
        case Boxed() if variant.payload:
            return [compare(">", value[0], fb.address_constant(len(variant.enum.variants)))]
        case Boxed():
            return [compare("==", value[0], fb.address_constant(variant.tag + 1))]
    return [compare("==", tag, tag.type(variant.tag))]


def _payload(fb: LlvmFunctionBuilder, instr: Instr) -> Leaves:
    variant, value, [index] = _variant_of(instr), fb.leaves(instr.args[0]), instr.path
    payload = fb.layouts.payload(variant)
    route = payload.parts[index]
    match form := fb.layouts.form(variant.enum):
        case Nullable():
            return boxes.extract(fb, value, route)
        case Tagged():
            slots, chosen = fb.layouts.of(variant.enum).leaves, form.slots[variant.tag]
            if route.boxes:
                return boxes.extract(fb, [value[slot] for slot in chosen], route)
            return [
                _reinterpret(fb, value[chosen[leaf]], slots[chosen[leaf]], payload.leaves[leaf])
                for leaf in route.leaves
            ]
        case Boxed():
            box = Place(value[0], _box_layout(fb, form, variant), _box_region(variant))
            after_tag = Route(range(1 if form.tag else 0, len(box.layout.leaves)))
            return boxes.load(fb, box, after_tag.then(route))


# ---- Objects


def _new(fb: LlvmFunctionBuilder, instr: Instr) -> Leaves:
    owner = instr.subject
    assert isinstance(owner, ClassType)
    layout = fb.layouts.contents(owner)
    return [allocate(fb, layout, owner.name, boxes.pack(fb, layout, _gather(fb, instr)))]


def _field(fb: LlvmFunctionBuilder, instr: Instr) -> tuple[Place, Route]:
    owner = instr.args[0].type
    assert isinstance(owner, ClassType)
    place = Place(fb.scalar(instr.args[0]), fb.layouts.contents(owner), owner.name)
    return place, fb.layouts.follow(owner, instr.path)


def _load_field(fb: LlvmFunctionBuilder, instr: Instr) -> Leaves:
    return boxes.load(fb, *_field(fb, instr))


def _store_field(fb: LlvmFunctionBuilder, instr: Instr) -> Leaves:
    boxes.store(fb, *_field(fb, instr), fb.leaves(instr.args[1]), instr in fb.barriers)
    return ()


# ---- Globals


def _storage(fb: LlvmFunctionBuilder, instr: Instr) -> tuple[Global, GlobalStorage]:
    assert isinstance(instr.subject, Global)
    return instr.subject, fb.program.globals[instr.subject]


def _global(fb: LlvmFunctionBuilder, instr: Instr) -> tuple[Place, Route]:
    source, storage = _storage(fb, instr)
    place = Place(address_of(storage.variable), fb.layouts.of(source.type), f"@{source.name}")
    return place, fb.layouts.follow(source.type, instr.path)


def _load_global(fb: LlvmFunctionBuilder, instr: Instr) -> Leaves:
    return boxes.load(fb, *_global(fb, instr))


def _store_global(fb: LlvmFunctionBuilder, instr: Instr) -> Leaves:
    boxes.store(fb, *_global(fb, instr), fb.leaves(instr.args[0]))
    return ()


def _init_global(fb: LlvmFunctionBuilder, instr: Instr) -> Leaves:
    fb.write(_storage(fb, instr)[1].ready, I8(1), 1, "ready")
    return _store_global(fb, instr)


def _check_init(fb: LlvmFunctionBuilder, instr: Instr) -> Leaves:
    source, storage = _storage(fb, instr)
    is_early = fb.builder.icmp_unsigned("==", fb.read(storage.ready, I8, 1, "ready"), I8(0))
    fb.panic_with_text_if(is_early, instr, f"{source.source_name} used before it is initialised")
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
