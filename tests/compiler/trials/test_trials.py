"""Counting from the command and the API, and checking passes against the interpreter."""

from pathlib import Path

import pytest
from support.command import ROOT
from support.command import toyc as command

import toyc
from toyc.ir import opcodes as op
from toyc.ir.passes.context import Pass, each_function
from toyc.ir.passes.editing import rewrite
from toyc.ir.values import TRUE


def turning(old, change):
    def transform(function, context):
        for instr in function.instructions():
            if instr.op is old and not function.in_library:
                change(instr)

    return Pass("wrong", "", each_function(transform))


def swapping(old, new):
    return turning(old, lambda instr: rewrite(instr, new, *instr.args))


def told(text, wrong, **how):
    options = toyc.Options(passes=["dce", wrong, "O2"], max_steps=how.pop("max_steps", None))
    with pytest.raises(toyc.PluginError) as caught:
        toyc.check_passes(toyc.Text(text), options=options, **how)
    [diagnostic] = caught.value.diagnostics
    assert diagnostic.message == "the pass `wrong` changes what the program does"
    assert diagnostic.help is None
    return diagnostic.detail


def test_the_commands_count(folder):
    Path("a.tac").write_text("func @start() {\nentry:\n print 1\n print 2\n return\n}\n")
    table = "by function\n  3  @start\nby opcode\n  2  print\n  1  return\n"
    assert command("--count", "a.tac") == (0, "1\n2\n", f"{table}executed 3 instructions\n")
    assert command("--max-steps=3", "a.tac") == (0, "1\n2\n", "")
    assert command("run", "--max-steps=1", "a.tac") == (101, "1\n", "panic: out of steps\n")
    assert "--run cannot go with --max-steps" in command("--run", "--max-steps=0", "a.tac").stderr


def test_counts_depend_on_neither_the_process_nor_the_cache(cache):
    words = ["--count", ROOT / "examples" / "words.toy"]
    runs = [command(*words, *more, stdin="b a b", env={"PYTHONHASHSEED": seed}) for seed, more in
            [(1, []), (2, []), (3, ["--no-cache"])]]  # fmt: skip
    assert runs[0].status == 0 and runs[0] == runs[1] == runs[2]


def test_measuring_touches_nothing_real(folder, capfd):
    text = """use io; use fs; use os;
        print(os.args(), io.read_all(), io.read_file("given").unwrap(), fs.list(".").unwrap());
        io.write_file("made", "new").unwrap();
        eprint("note");
        panic("stop");
    """
    outcome = toyc.measure(toyc.Text(text), ["a"], input=b"in", files={"given": b"old"})
    assert outcome[:4] == (
        101,
        b'["a"] in old ["given"]\n',
        b"note\nprogram.toy:5:9: panic: stop\n",
        {"made": b"new"},
    )
    assert outcome.counts.by_opcode["panic"] == 1 and outcome.ran_out is None
    assert capfd.readouterr() == ("", "") and not Path("made").exists()


def test_a_change_of_output_is_shown_with_the_diff():
    detail = told("print(0); print(6 + 2);", swapping(op.ADD, op.SUB))
    assert detail.startswith("line 2 of the output was `8`, and is now `4`\n@@ @start @@\n")
    assert "\n-    t0 = add 6, 2\n+    t0 = sub 6, 2\n" in detail


@pytest.mark.parametrize(
    ("text", "wrong", "said"),
    [
        (
            "var x := 9223372036854775807; print(x + 1 > 0 || true);",
            swapping(op.ADD, op.ADD_WRAPPING),
            "panic: integer overflow`, and is now absent\nthe status was 101, and is now 0",
        ),
        (
            "var i := 0; while i < 3 { i += 1; }",
            turning(op.LT, lambda instr: rewrite(instr, op.COPY, TRUE)),
            "it no longer ends",
        ),
        (
            "let a := [1]; print(a[1]);",
            turning(op.CHECK_INDEX, lambda instr: rewrite(instr, op.KEEP)),
            "`load` is not guarded",
        ),
        (
            'use io; io.write_file("out", f"{6 + 2}").unwrap();',
            swapping(op.ADD, op.SUB),
            "the file `out`",
        ),
    ],
)
def test_each_kind_of_difference(text, wrong, said, folder):
    assert said in told(text, wrong)


def test_an_endless_program_is_compared_as_far_as_it_is_followed():
    text, heard = "var i := 0; while true { print(i); i += 1; }", []

    class Listener(toyc.Observer):
        diagnostic = heard.append

    outcome = toyc.check_passes(toyc.Text(text), (), toyc.Options(max_steps=500), Listener())
    assert outcome.ran_out == "out of steps" and [each.severity for each in heard] == ["warning"]
    assert "line 2 of the output" in told(text, swapping(op.ADD, op.SUB), max_steps=500)


def test_each_run_reads_the_same_input_and_real_files_and_changes_none(folder):
    Path("data/inner").mkdir(parents=True)
    Path("data/inner/a").write_text("real")
    Path("p.toy").write_text("""use io; use fs; use os;
        assert(io.read_all() == "typed" && os.args() == ["word"]);
        fs.rename("data", "moved").unwrap();
        assert(fs.info("data/inner/a").unwrap().is_none());
        assert(io.read_file("moved/inner/a").unwrap() == "real");
        fs.remove("first.toy").unwrap();
        io.write_file("p.toy", "gone").unwrap();
    """)
    before = {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}
    run = command("--check-passes", "p.toy", "--", "word", stdin="typed")
    assert run == (0, "", "no pass changes what the program does\n")
    assert toyc.check_passes("p.toy", ["word"], input=b"typed").status == 0
    assert {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")} == before


def test_a_check_that_tests_little_says_so(folder):
    Path("idle.toy").write_text("def f() {}")
    plugin = ROOT / "examples" / "course" / "lvn" / "solution.py"
    run = command("--plugin", plugin, "--check-passes", "--dump-after=lvn", "idle.toy")
    assert run.status == 0
    for said in ("`lvn` does not run", "gives no output", "no pass of a plug-in has run"):
        assert said in run.stderr


def test_only_mathematics_is_taken_from_c():
    assert toyc.measure(toyc.Text("extern sqrt(x); sqrt(9);", "a.kal")).output == b"3.0\n"
    with pytest.raises(toyc.CompileError, match="has no C, and the program calls `unlink`"):
        toyc.check_passes(toyc.Text('extern def unlink(path: string) -> i32; unlink("absent");'))
