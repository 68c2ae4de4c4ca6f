"""Programs with a great many of one thing work, and give LLVM no large function.

How long they take to build is for `scripts/benchmark shapes`.
"""

import re

import pytest
from support import command
from support.command import execute
from support.programs import build_text, dump_text

from benchmark.shapes import SHAPES

TABLES = ["grid", "structs", "objects", "entries"]


@pytest.mark.slow
@pytest.mark.parametrize("name", SHAPES)
def test_a_shape_does_what_the_interpreter_does(name, tmp_path):
    program = build_text(SHAPES[name].text(shrink=3), tmp_path, verify_each=True)
    expected = command.toyc("--interpret", "-O0", program.with_suffix(".toy"))
    assert (expected.status, bool(expected.stdout)) == (0, True)
    assert execute(program, env={"TOY_GC_STRESS": 5}) == expected


@pytest.mark.slow
@pytest.mark.parametrize("name", ["globals", "strings", "arrays", "counters", "struct", "fan"])
def test_no_function_has_many_blocks(name):
    functions = dump_text(SHAPES[name].text(), "llvm").split("\ndefine ")[1:]
    assert max(len(re.findall(r"^\S+:$", each, re.M)) for each in functions) < 700


@pytest.mark.parametrize("name", TABLES)
def test_a_literal_table_is_data(name):
    def instructions(shrink):
        return dump_text(SHAPES[name].text(shrink), "tac").count("\n")

    assert instructions(shrink=1) == instructions(shrink=50)
