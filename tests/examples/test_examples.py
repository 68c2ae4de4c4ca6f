"""The programs in examples/, and the TOY code in the README and the docs, do what they say."""

import re
from pathlib import Path

import pytest
from support.command import ROOT, execute, toyc
from support.programs import build_text

HERE = Path(__file__).parent
EXAMPLES = sorted(ROOT.glob("examples/*.toy"))
TOOLS = sorted(ROOT.glob("examples/tools/*"))
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^```toy\n(.*?)^```\n(?:\s*^```(output|panic)\n(.*?)^```)?", re.S | re.M)


def built(name, folder):
    return build_text((ROOT / "examples" / name).read_text(encoding="utf-8"), folder, name)


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_an_example_prints_what_is_expected(path, tmp_path, snapshot):
    assert toyc("--check", path) == (0, "", "")
    typed = HERE / f"{path.stem}.in"
    run = execute(built(path.name, tmp_path), stdin=typed.read_bytes() if typed.exists() else b"")
    assert (run.status, run.stderr) == (0, "")
    snapshot(HERE / f"{path.stem}.out", run.stdout)


def test_the_sudoku_solver_takes_a_puzzle(tmp_path):
    solver = built("sudoku.toy", tmp_path)
    assert execute(solver, "123") == (1, "", "error: a puzzle has 81 cells, not 3\n")
    assert execute(solver, "55" + "." * 79).stderr == "error: the 5 in row 1 clashes with another\n"
    assert execute(solver, "12345678." + "........9" + "." * 63).stderr.endswith("no solution\n")


def test_the_computer_beats_random_moves_at_connect_four(tmp_path):
    game = built("connect_four.toy", tmp_path)
    assert execute(game, "random", "8").stdout.endswith("The computer (depth 8) wins.\n")
    assert execute(game, "nobody").status == 2


def test_the_tour_lists_every_example():
    tour = (ROOT / "docs" / "tour.md").read_text(encoding="utf-8")
    assert [path.name for path in [*EXAMPLES, *TOOLS] if f"{path.name}`" not in tour] == []


@pytest.mark.parametrize(
    ("page", "code", "kind", "expected"),
    [
        pytest.param(page, *block, id=f"{page.stem}-{number}")
        for page in PAGES
        for number, block in enumerate(BLOCK.findall(page.read_text(encoding="utf-8")), 1)
    ],
)
def test_a_block_of_toy_in_the_docs(page, code, kind, expected, tmp_path):
    """An `output` block after it is its standard output, and a `panic` block its standard error."""
    name = f"{page.stem}.toy"
    (tmp_path / name).write_text(code, encoding="utf-8")
    run = toyc("--interpret", name, cwd=tmp_path)
    assert (run.status, run.stderr) == ((101, expected) if kind == "panic" else (0, ""))
    if kind == "output":
        assert run.stdout == expected
