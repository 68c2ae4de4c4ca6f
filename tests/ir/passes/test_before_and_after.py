"""cases/PASS/NAME.tac goes through that pass alone; NAME.after has the result and its remarks."""

from pathlib import Path

import pytest
from support.optimising import optimised
from support.tac import outcome, verified

from toyc.ir.passes import outline
from toyc.ir.passes.pipeline import FULL_ORDER, PASSES
from toyc.ir.text.printer import print_module

CASES = sorted(Path(__file__).parent.glob("cases/*/*.tac"))
each_case = pytest.mark.parametrize("path", CASES, ids=lambda p: f"{p.parent.name}/{p.stem}")


@pytest.fixture(autouse=True)
def short_functions_count_as_large(request, monkeypatch):
    if "outline/" in request.node.name:
        monkeypatch.setattr(outline, "LARGEST_WHOLE", 24)


def own_pass(path):
    return [] if path.parent.name == "ssa" else [path.parent.name]


def behaviour(module):
    return outcome(module, c_functions={"never_called": int})


@each_case
def test_shape(path, snapshot):
    remarks = []
    module = optimised(path.read_text(), own_pass(path), remarks)
    said = "".join(f"// line {each.position.line}: {each.message}\n" for each in remarks)
    snapshot(path.with_suffix(".after"), said + print_module(module, positions=False))


@each_case
def test_behaviour(path):
    text = path.read_text()
    expected = behaviour(verified(text))
    assert behaviour(optimised(text, own_pass(path))) == expected
    assert behaviour(optimised(text, FULL_ORDER)) == expected
    assert behaviour(optimised(text, [*own_pass(path), *reversed(PASSES)])) == expected


def test_every_pass_has_a_case():
    assert {path.parent.name for path in CASES} == {"ssa", *PASSES}
