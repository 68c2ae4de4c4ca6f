"""`toyc reduce`."""

import os
import signal
import subprocess
from pathlib import Path

import pytest
from support.command import TOYC
from support.command import toyc as command

import toyc
from toyc.compiler.reducer.search import runs, shrink
from toyc.ir import opcodes as op
from toyc.ir.passes.context import Pass, each_function

PROGRAM = """\
// A ledger.
struct Entry { name: string, amount: int }

def balance(entries: [Entry], fee: int, verbose: bool) -> int {
    var total := 0;
    for entry in entries {
        if entry.amount > 0 {
            total += entry.amount - fee;
        } else if verbose {
            print(f"skipped {entry.name}");
        }
    }
    return total;
}

def main() {
    let entries := [Entry("rent", 700), Entry("gift", 0), Entry("food", 120)];
    print(entries.len(), "entries");
    print(balance(entries, 3, true));
}
"""


def commute_subtraction(function, context):
    for instr in function.instructions():
        if instr.op is op.SUB and not function.in_library:
            instr.args.reverse()


def shows_the_fault(path):
    wrong = Pass("wrong", "", each_function(commute_subtraction))
    try:
        toyc.check_passes(path, options=toyc.Options(passes=[wrong], max_steps=10_000), files={})
    except toyc.CompileError as error:
        return isinstance(error, toyc.PluginError)
    return False


def test_runs_go_from_the_whole_to_each_item():
    assert [(run.start, run.stop) for run in runs(3)] == [
        *[(0, 3), (1, 3), (0, 1)],
        *[(2, 3), (1, 2), (0, 1)],
    ]


def test_the_search_ends_where_no_change_is_accepted():
    def changes(items):
        return (items[: run.start] + items[run.stop :] for run in runs(len(items)))

    assert shrink([*range(100)], changes, lambda c: c if {7, 61} <= {*c} else None) == [7, 61]


def test_toy_shrinks_to_what_shows_a_wrong_pass():
    text = toyc.reduce(toyc.Text(PROGRAM), shows_the_fault)
    assert len(text.splitlines()) <= 5 and " - " in text and "Entry" not in text
    assert toyc.reformat(toyc.Text(text)) == text


def test_tac_shrinks_likewise():
    whole = toyc.dump(toyc.Text(PROGRAM), "tac", toyc.Options(with_std=True))["tac"]
    text = toyc.reduce(toyc.Text(whole, "a.tac"), shows_the_fault)
    assert text.count("func ") == 1 and len(text.splitlines()) <= 8 and " = sub " in text


def test_a_program_with_errors_may_keep_them():
    def has_the_error(path):
        return any("cuont" in each.message for each in toyc.analyse(path).diagnostics)

    broken = PROGRAM.replace("return total;", "return cuont;").replace("main()", "main(")
    assert len(toyc.reduce(toyc.Text(broken), has_the_error)) < 40


def test_the_command_gives_each_candidate_its_modules_and_a_time_limit(folder):
    Path("helper.toy").write_text("pub def seven() -> int { return 7; }")
    Path("big.toy").write_text("use helper;\nprint(1);\nprint(helper.seven());\nprint(2);\n")
    test = 'test -f "${0%/*}/helper.toy" && { grep -q "print(2)" "$0" || sleep 100; }'
    test += ' && grep -q seven "$0"'
    run = command("reduce", "big.toy", "-o", "small.toy", "--timeout=1", "--", "sh", "-c", test)
    assert run == (0, "", "small.toy has 3 lines\n")
    assert Path("small.toy").read_text() == "use helper;\nhelper.seven;\nprint(2);\n"


@pytest.mark.parametrize(
    ("output", "test", "said"),
    [
        ("small.toy", "false", "the command gives status 1 for first.toy as it is"),
        ("small.toy", "./absent", "cannot run ./absent"),
        ("first.toy", "true", "the output first.toy is a file that"),
    ],
)
def test_a_refusal_writes_nothing(output, test, said, folder):
    before = Path("first.toy").read_text()
    run = command("reduce", "first.toy", "-o", output, "--", test)
    assert run.status == 1 and said in run.stderr
    assert [path.read_text() for path in folder.iterdir()] == [before]


def test_ctrl_c_ends_it_at_once_and_leaves_the_best_so_far(folder):
    os.mkfifo("started")
    test = 'cmp -s "$0" first.toy || { echo > started; sleep 1000; }'
    words = ["reduce", "first.toy", "-o", "small.toy", "--timeout=1000", "--", "sh", "-c", test]
    with subprocess.Popen([*TOYC, *words]) as child:
        Path("started").read_text()
        child.send_signal(signal.SIGINT)
        assert child.wait(timeout=500) == 130
    assert Path("small.toy").read_text() == Path("first.toy").read_text()
