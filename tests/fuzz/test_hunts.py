"""A quick slice of each hunt, and the parts that a hunt relies on."""

import ast
from pathlib import Path

import pytest
from support.command import ROOT

from fuzz import edits, inputs, planted, programs, tac_programs
from fuzz.campaign import run_campaign
from fuzz.generator.program import generate
from fuzz.model.expectation import make_case
from fuzz.modes import HOST_MODES, open_bench
from fuzz.shrink import shrink
from fuzz.verdict import Failure, Verdict
from toyc.compiler.toy import lower


def failures(verdicts):
    return [verdict for verdict in verdicts if verdict.failure]


@pytest.mark.slow
def test_generated_programs_agree_in_every_mode(need):
    need("qemu-i386")
    need("qemu-s390x")
    assert failures(programs.hunt(range(20), shrinking=False)) == []


def test_random_tac_agrees_in_every_mode():
    assert failures(tac_programs.hunt(range(24))) == []


@pytest.mark.parametrize(
    ("seeds", "count"),
    [(range(1, 2), 6), pytest.param([0, *range(2, 7)], 20, marks=pytest.mark.slow)],
)
def test_a_rebuild_after_each_edit_is_the_cold_build(seeds, count):
    verdicts = list(edits.hunt(seeds, count))
    assert failures(verdicts) == []
    assert len(verdicts) == len(seeds) * count
    assert any(verdict.outcome.endswith("objects reused") for verdict in verdicts)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["alternatives", "barrier", "jam", "tangle", "stale"])
def test_a_hunt_finds_a_planted_miscompilation(name):
    assert planted.first_catch(planted.FAULTS[name], most=100)


@pytest.mark.slow
def test_mutated_inputs_give_a_result_or_a_located_error():
    verdicts = list(inputs.hunt(range(1000), shrinking=False))
    assert failures(verdicts) == []
    outcomes = {verdict.outcome for verdict in verdicts}
    assert {".toy accepted", ".toy refused in typed", ".tac accepted", ".kal accepted"} <= outcomes


def test_a_seed_always_gives_the_same_case():
    assert make_case(generate(7)) == make_case(generate(7)) != make_case(generate(8))


@pytest.mark.parametrize("part", ["status", "output", "errors"])
@pytest.mark.parametrize("mode", HOST_MODES)
def test_each_mode_notices_a_difference(mode, part):
    case = make_case(generate(0, size=100))
    wrong = case.expected._replace(**{part: 77 if part == "status" else b"other"})
    with open_bench() as bench:
        failure = bench.judge(case._replace(expected=wrong), 0, [mode])
    assert (failure.mode, failure.kind) == (mode, "difference")


def test_a_crash_on_an_input_is_a_failure(monkeypatch):
    monkeypatch.setattr(lower, "lower", lambda *_: [][0])
    _, failure = inputs.judge(inputs.Sample(Path("a.toy"), b"print(1);"))
    assert failure.mode == "tac"
    assert failure.kind.startswith("IndexError")


def test_shrinking_keeps_only_what_the_failure_needs():
    def is_out_of_bounds(program):
        try:
            return b"out of bounds" in make_case(program).expected.errors
        except Exception:
            return False

    program = next(filter(is_out_of_bounds, map(generate, range(100))))
    small = shrink(program, is_out_of_bounds)
    assert is_out_of_bounds(small)
    assert len(list(small.walk())) * 8 < len(list(program.walk()))


def failing_on_odd_seeds(seeds):
    for seed in seeds:
        failure = Failure("-O2", "difference", "why") if seed % 2 else None
        yield Verdict(seed, "ends", failure, {"main.toy": b"text"})


def test_a_campaign_saves_each_failure_and_goes_on(tmp_path, capsys):
    assert run_campaign(failing_on_odd_seeds, range(5), jobs=1, batch=2, findings=tmp_path) == 2
    assert sorted(path.parent.name for path in tmp_path.glob("*/main.toy")) == ["1", "3"]
    assert "5 of 5 tried, 2 failed" in capsys.readouterr().out


def test_the_model_and_the_generator_import_nothing_of_toyc():
    imported = {
        getattr(node, "module", None) or node.names[0].name
        for folder in ("model", "generator")
        for path in (ROOT / "scripts/fuzz" / folder).glob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Import | ast.ImportFrom)
    }
    assert "fuzz.model" in imported
    assert not [name for name in imported if name.startswith("toyc")]


@pytest.mark.parametrize("name", planted.FAULTS)
def test_each_fault_still_has_a_place_to_be_planted(name):
    fault = planted.FAULTS[name]
    assert (planted.PACKAGE / fault.file).read_text(encoding="utf-8").count(fault.right) == 1
