"""Sizes, and where the references are."""

import pytest

from toyc.backend.plan.layout import (
    WIDEST_OBJECT,
    WIDEST_VALUE,
    Boxed,
    Layouts,
    Nullable,
    Tagged,
)
from toyc.backend.targets import find_target
from toyc.ir.types import (
    BOOL,
    F32,
    FLOAT,
    I16,
    INT,
    STRING,
    U8,
    UNIT,
    EnumType,
    Field,
    StructType,
    TupleType,
)

X86_64, ARMV7 = find_target("x86_64-linux"), find_target("armv7-linux")


def enum(name, *payloads):
    made = EnumType(name)
    for number, payload in enumerate(payloads):
        made.add_variant(f"V{number}", payload)
    return made


def option(held):
    return enum(f"Option[{held}]", [held], [])


@pytest.mark.parametrize(
    ("target", "offsets", "size"), [(X86_64, (0, 8, 16, 24), 32), (ARMV7, (0, 4, 8, 16), 24)]
)
def test_fields_are_aligned_in_order(target, offsets, size):
    layout = Layouts([], target).of(TupleType([U8, STRING, UNIT, I16, FLOAT]))
    assert (layout.offsets, layout.size) == (offsets, size)
    assert layout.reference_offsets == (offsets[1],)


def test_an_option_of_a_reference_is_one_pointer():
    once = option(STRING)
    twice = option(once)
    layouts = Layouts([once, twice], X86_64)
    assert (layouts.form(once), layouts.of(once).size) == (Nullable(0, 0), 8)
    assert isinstance(layouts.form(twice), Tagged)


def test_references_share_slots_only_with_references():
    mixed = enum("Mixed", [INT, INT], [STRING, BOOL], [F32, STRING, STRING], [])
    layouts = Layouts([mixed], X86_64)
    kinds = [leaf.kind for leaf in layouts.of(mixed).leaves]
    assert kinds == ["reference", "reference", "integer", "integer", "integer"]
    assert layouts.form(mixed) == Tagged(((2, 3), (0, 2), (2, 0, 1), ()))


def test_only_one_enum_of_a_cycle_is_boxed():
    tree = EnumType("Tree")
    maybe = option(tree)
    tree.add_variant("Leaf", [INT])
    tree.add_variant("Fork", [maybe, maybe])
    layouts = Layouts([maybe, tree], X86_64)
    assert isinstance(layouts.form(tree), Boxed)
    assert isinstance(layouts.form(maybe), Nullable)


def test_a_long_chain_of_structs_needs_no_recursion():
    chain = [StructType("S0", [Field("x", INT)])]
    for number in range(1, 5000):
        chain.append(StructType(f"S{number}", [Field("inner", chain[-1])]))
    assert Layouts(chain, X86_64).of(chain[-1]).size == 8


def test_a_wide_value_is_one_reference_to_a_box():
    layouts = Layouts([], X86_64)
    assert layouts.of(TupleType([INT] * WIDEST_VALUE)).size == 8 * WIDEST_VALUE
    wide = TupleType([INT] * (WIDEST_VALUE + 1))
    assert layouts.of(wide).reference_offsets == (0,)
    route = layouts.follow(TupleType([INT, wide]), (1, 5))
    assert (route.leaves, [leaf for leaf, _ in route.boxes]) == (range(5, 6), [1])


def test_no_box_outgrows_a_page():
    layout = Layouts([], X86_64).of(TupleType([TupleType([INT] * 50)] * 3000))
    assert [len(tier) for tier in layout.tiers] == [75, 1]
    assert max(len(box.leaves) for tier in layout.tiers for box in tier) == WIDEST_OBJECT
