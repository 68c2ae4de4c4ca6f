"""A packed function means what it did, and its text rests on nothing around it."""

import math
import struct

import pytest
from support.command import ROOT
from support.optimising import optimised
from support.tac import outcome, program

from fuzz.model.c_functions import C_FUNCTIONS
from fuzz.tac import tangles
from toyc.ir import opcodes as op
from toyc.ir.anchors import Anchor, Anchors
from toyc.ir.packing.functions import pack
from toyc.ir.position import Position
from toyc.ir.types import FLOAT
from toyc.ir.values import Const
from toyc.ir.verifier import verify

CASES = [
    path for path in sorted(ROOT.glob("tests/cases/tac/*.tac")) if "error" not in path.read_text()
]


def packed(function):
    return pack(function, Anchors([Anchor("f", function.position)]), with_origins=True)


def outline(function):
    return [(i.op, i.subject, i.path, i.position, len(i.args)) for i in function.instructions()]


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_every_opcode_comes_back_as_it_was(path):
    module = optimised(path.read_text(), [])
    for function in module.functions:
        before, first = outline(function), packed(function)
        function.set_packed(first)
        assert outline(function) == before
        assert packed(function) == first
    verify(module, ssa=True)


@pytest.mark.parametrize("seed", range(10))
def test_a_random_program_does_the_same(seed):
    module = optimised(tangles.random_program(seed), [])
    expected = outcome(module, c_functions=C_FUNCTIONS)
    for function in module.functions:
        function.set_packed(packed(function))
    assert outcome(module, c_functions=C_FUNCTIONS) == expected


def test_moving_a_function_or_renaming_its_variables_changes_nothing():
    text = program("first = argument_count", "print first", "return")
    moved = "\n\n" + text.replace("first", "other")
    one, other = (packed(optimised(each, []).entry) for each in (text, moved))
    assert one.body == other.body
    assert one.references != other.references


@pytest.mark.parametrize("number", [-0.0, math.inf, -math.nan, 5e-324])
def test_a_float_keeps_its_bits(number):
    function = optimised(program("print 1.5", "return"), []).entry
    function.blocks[0].instrs[0].args = [Const(FLOAT, number)]
    function.set_packed(packed(function))
    [constant] = next(i for i in function.instructions() if i.op is op.PRINT).args
    assert struct.pack("d", constant.value) == struct.pack("d", number)


def test_a_position_counts_from_the_last_anchor_of_its_own_file():
    first, second = Anchor("f", Position("a", 3, 5)), Anchor("g", Position("a", 3, 40))
    anchors = Anchors([second, first])
    assert anchors.before(Position("a", 3, 39)) == first
    assert anchors.before(Position("a", 9, 1)) == second
    assert anchors.before(Position("a", 2, 1)) == Anchor("a", Position("a", 0, 0))
    assert anchors.before(Position("b", 9, 1)) == Anchor("b", Position("b", 0, 0))
