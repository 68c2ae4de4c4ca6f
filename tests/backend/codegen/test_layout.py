"""Sizes, and where the references are."""

import pytest

from toyc.backend.codegen.layout import MOST_LEAVES, Boxed, Layouts, Nullable, Tagged
from toyc.ir.errors import TacError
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


def enum(name, *payloads):
    made = EnumType(name)
    for number, payload in enumerate(payloads):
        made.add_variant(f"V{number}", payload)
    return made


def option(held):
    return enum(f"Option[{held}]", [held], [])


@pytest.mark.parametrize(
    ("pointer_size", "offsets", "size"), [(8, (0, 8, 16, 24), 32), (4, (0, 4, 8, 16), 24)]
)
def test_fields_are_aligned_in_order(pointer_size, offsets, size):
    layout = Layouts([], pointer_size).of(TupleType([U8, STRING, UNIT, I16, FLOAT]))
    assert (layout.offsets, layout.size) == (offsets, size)
    assert layout.reference_offsets == (offsets[1],)


def test_an_option_of_a_reference_is_one_pointer():
    once = option(STRING)
    twice = option(once)
    layouts = Layouts([once, twice], 8)
    assert (layouts.form(once), layouts.of(once).size) == (Nullable(0, 0), 8)
    assert isinstance(layouts.form(twice), Tagged)


def test_references_share_slots_only_with_references():
    mixed = enum("Mixed", [INT, INT], [STRING, BOOL], [F32, STRING, STRING], [])
    layouts = Layouts([mixed], 8)
    kinds = [leaf.kind for leaf in layouts.of(mixed).leaves]
    assert kinds == ["reference", "reference", "integer", "integer", "integer"]
    assert layouts.form(mixed) == Tagged(((2, 3), (0, 2), (2, 0, 1), ()))


def test_only_one_enum_of_a_cycle_is_boxed():
    tree = EnumType("Tree")
    maybe = option(tree)
    tree.add_variant("Leaf", [INT])
    tree.add_variant("Fork", [maybe, maybe])
    layouts = Layouts([maybe, tree], 8)
    assert isinstance(layouts.form(tree), Boxed)
    assert isinstance(layouts.form(maybe), Nullable)


def test_a_long_chain_of_structs_needs_no_recursion():
    chain = [StructType("S0", [Field("x", INT)])]
    for number in range(1, 5000):
        chain.append(StructType(f"S{number}", [Field("inner", chain[-1])]))
    assert Layouts(chain, 8).of(chain[-1]).size == 8


def test_a_value_beyond_the_limit_is_refused():
    layouts = Layouts([], 8)
    assert layouts.of(TupleType([INT] * MOST_LEAVES)).size == 8 * MOST_LEAVES
    with pytest.raises(TacError, match="too large"):
        layouts.of(TupleType([INT] * (MOST_LEAVES + 1)))
