"""docs/tac.md lists every opcode, and its examples work."""

import re
from pathlib import Path

from support.tac import outcome, verified

from toyc.ir import opcodes as op

PAGE = (Path(__file__).parents[2] / "docs" / "tac.md").read_text(encoding="utf-8")


def example(language):
    return re.search(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)[1]


def test_each_opcode_is_described_once():
    tables = PAGE.partition("\n## Instructions")[2].partition("\n## ")[0]
    first_cells = " ".join(re.findall(r"^\| (.*?) \|", tables, re.MULTILINE))
    assert sorted(re.findall(r"`(\w+)[^`]*`", first_cells)) == sorted(op.BY_NAME)


def test_the_program():
    assert outcome(verified(example("tac"))) == (0, "12\n", "")


def test_the_python():
    names = {}
    exec(example("python"), names)
    assert names["world"].output == b"6\n"
