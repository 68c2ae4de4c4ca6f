"""docs/tac.md lists every opcode, and its examples work."""

import re
from pathlib import Path

import pytest
from support.tac import outcome, verified

from toyc.ir import opcodes as op
from toyc.ir.system import SYSTEM_FUNCTIONS

PAGE = (Path(__file__).parents[2] / "docs" / "tac.md").read_text(encoding="utf-8")


def example(language):
    return re.search(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)[1]


@pytest.mark.parametrize(
    ("section", "names"), [("Instructions", op.BY_NAME), ("System functions", SYSTEM_FUNCTIONS)]
)
def test_each_name_is_described_once(section, names):
    tables = PAGE.partition(f"\n## {section}")[2].partition("\n## ")[0]
    first_cells = " ".join(re.findall(r"^\| (.*?) \|", tables, re.MULTILINE))
    assert sorted(re.findall(r"`(\w+)[^`]*`", first_cells)) == sorted(names)


def test_the_program():
    assert outcome(verified(example("tac"))) == (0, "12\n", "")


def test_the_python():
    names = {}
    exec(example("python"), names)
    assert names["world"].output == b"6\n"


def test_each_opcode_is_its_name_in_capitals():
    assert {name: getattr(op, name.upper()) for name in op.BY_NAME} == op.BY_NAME
