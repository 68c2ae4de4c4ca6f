"""TAC as dot and as JSON."""

import json
from pathlib import Path
from xml.etree import ElementTree

import pytest
from support.command import execute

from toyc.ir.text.formats import FORMATS
from toyc.ir.text.parser import parse_module
from toyc.ir.text.printer import print_instruction

LOOPS = Path(__file__).with_name("loops.tac")


@pytest.fixture
def module():
    return parse_module(LOOPS.read_text("utf-8"), LOOPS.name)


def drawn_texts(module, need):
    run = execute(need("dot"), "-Tsvg", stdin=FORMATS["dot"](module, True))
    assert (run.status, run.stderr) == (0, "")
    texts = ElementTree.fromstring(run.stdout).findall(".//{*}text")
    return [each.text.replace("\xa0", " ").strip() for each in texts]


@pytest.mark.parametrize("name", ["dot", "json"])
def test_snapshot(module, snapshot, name):
    snapshot(LOOPS.with_suffix(f".{name}"), FORMATS[name](module, True))


def test_graphviz_draws_every_instruction_as_it_is_written(module, need):
    texts = drawn_texts(module, need)
    assert {print_instruction(each) for each in module.entry.instructions()} <= set(texts)
    assert texts.count("loop") == 2


def test_graphviz_takes_a_very_long_string(need):
    text = 'func @start() {\nentry:\n print "' + "\\\\y" * 20_000 + '"\n return\n}'
    assert "".join(drawn_texts(parse_module(text, "long.tac"), need)).count("\\\\y") == 20_000


def test_json_nests_loops_and_loses_no_constant(module):
    [function] = json.loads(FORMATS["json"](module, True))["functions"]
    assert function["loops"] == [
        {"header": "outer", "outer": None},
        {"header": "inner", "outer": "outer"},
    ]
    assert [block["loop"] for block in function["blocks"]] == [None, "outer", "inner", None, None]
    assert function["blocks"][0]["instructions"][1]["args"] == [
        {"constant": "9223372036854775807", "type": "int"},
        {"constant": "nan", "type": "float"},
    ]
