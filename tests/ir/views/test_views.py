"""toyc's own analyses, as `--analysis` shows them."""

from pathlib import Path

import pytest
from support.command import toyc as command
from support.tac import TAC_CASES, program, verified

import toyc
from toyc.ir.text.printer import print_module
from toyc.ir.views.built_in import ANALYSES

HERE = Path(__file__).parent


@pytest.mark.parametrize("name", ANALYSES)
def test_each(name, snapshot):
    run = command("--analysis", name, HERE / "loop.toy")
    assert (run.status, run.stderr) == (0, "")
    snapshot(HERE / f"loop.{name}", run.stdout)


@pytest.mark.parametrize("path", TAC_CASES, ids=lambda path: path.stem)
def test_an_annotated_dump_is_the_same_program(path):
    stages = ["tac", "ssa", "tac-opt"]
    plain = toyc.dump(path, stages, toyc.Options(with_std=True))
    annotated = toyc.dump(path, stages, toyc.Options(with_std=True, analyses=[*ANALYSES]))
    assert {stage: print_module(verified(text)) for stage, text in annotated.items()} == plain


def test_blocks_that_nothing_reaches_trip_none():
    text = program("jump loop", "island:", "jump loop", "loop:", "jump loop")
    dump = toyc.dump(toyc.Text(text, "a.tac"), ["tac", "ssa"], toyc.Options(analyses=[*ANALYSES]))
    assert "// back edges from: loop\n" in dump["tac"]


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["--analysis=ranges", "--stage=tac"], "needs SSA form"),
        (["--analysis=loops", "--stage=ast"], "cannot go with the stage `ast`"),
        (["--analysis=loops", "--run"], "--run cannot go with --analysis"),
        (["--analysis=lops"], "unknown analysis `lops`"),
    ],
)
def test_refusals(words, said):
    run = command(*words, HERE / "loop.toy")
    assert run.status == 2 and said in run.stderr
