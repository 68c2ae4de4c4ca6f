"""The course: each solution passes, no starting point does, and wrong ones are told why."""

import re
import shlex
import sys

import pytest
from support.cases import CASES
from support.command import ROOT, execute

import toyc

COURSE = ROOT / "examples" / "course"
ASSIGNMENTS = ["lvn", "available", "licm", "imp"]


def grade(assignment, plugin):
    return execute(sys.executable, COURSE / "grade.py", assignment, plugin)


@pytest.mark.parametrize("name", ASSIGNMENTS)
def test_the_solution_passes_and_the_start_does_not(name):
    solved, started = (grade(name, COURSE / name / f"{n}.py") for n in ("solution", "start"))
    assert (solved.status, solved.stderr) == (0, "") and re.search(r"(\d) of \1 ", solved.stdout)
    assert (started.status, started.stderr) == (1, "") and "Traceback" not in started.stdout


@pytest.mark.parametrize("name", ASSIGNMENTS)
def test_the_statements_commands_work(name, shell):
    [script] = re.findall(r"```sh\n(.*?)```", (COURSE / name / "README.md").read_text(), re.S)
    assert shell(f"cp {shlex.quote(str(COURSE / name))}/solution.py mine.py\n{script}").status == 0


@pytest.mark.parametrize(
    ("name", "right", "wrong", "said"),
    [
        pytest.param(
            "lvn",
            "if not each.op.reads}",
            "}",
            ["FAIL lookalikes.toy", "line 1 of the output was `0 1 5 -5`, and is now `0 0 5 -5`"],
            id="a load is reused after a store",
        ),
        pytest.param(
            "lvn",
            "number.get(arg, arg)",
            "number[arg]",
            ["the pass `lvn` failed in @", "KeyError", 'File "', "in number_values", "number[arg]"],
            id="a constant has no number",
        ),
        pytest.param(
            "available",
            ", meet=operator.and_, initial=everything",
            "",
            [
                "FAIL changes.toy",
                "the pass `cse` changes what",
                "-    t1 = mul a, b\n+    t1 = pro",
            ],
            id="paths meet by union",
        ),
        pytest.param(
            "licm",
            "insert(-1, instr)",
            "append(instr)",
            ["the pass `licm` left invalid TAC", "insert(-1, ...)", "\n+    t"],
            id="it goes after the terminator",
        ),
        pytest.param(
            "licm",
            "instr.has_effect",
            "instr.op.ends_block or instr.op.interacts or instr.op.writes",
            ["FAIL unsafe.toy", "panic: integer overflow`", "the status was 0, and is now 101"],
            id="a check leaves a loop that never turns",
        ),
    ],
)
def test_what_a_wrong_solution_is_told(name, right, wrong, said, tmp_path):
    text = (COURSE / name / "solution.py").read_text()
    assert text.count(right) == 1
    (plugin := tmp_path / "mine.py").write_text(text.replace(right, wrong))
    run = grade(name, plugin)
    assert run.status == 1 and "bug in toyc" not in run.stdout
    assert [words for words in said if words not in run.stdout] == []


@pytest.mark.slow
@pytest.mark.parametrize(
    "case",
    [c for c in CASES if c.name.startswith("language/") and c.error_line is None][::3],
    ids=lambda case: case.name,
)
def test_the_solutions_are_right_beyond_their_own_programs(case):
    registry = toyc.Registry()
    for name in ASSIGNMENTS:
        registry.load(COURSE / name / "solution.py")
    options = toyc.Options(registry=registry, passes=["cse", "lvn", "licm"], max_steps=300_000)
    assert toyc.check_passes(case.path, options=options, files={}).counts.total
