"""The playground's Python, asked as the page asks it."""

import json

import pytest
from support.command import ROOT
from support.explorer import PRIMES, unpack

import toyc
from toyc.compiler.playground import answer

pytestmark = pytest.mark.usefixtures("folder")

PLUGIN = (ROOT / "playground/plugin.py").read_text()


def compiled(text=PRIMES, name="p.toy", **more):
    return json.loads(answer("compile", json.dumps({"name": name, "text": text, **more}), None))


def ran(text, name="p.toy", **more):
    written = {False: "", True: ""}

    def write(text, is_error):
        written[is_error] += text

    reply = json.loads(answer("run", json.dumps({"name": name, "text": text, **more}), write))
    return reply, written[False], written[True]


def step_names(reply):
    return [step["name"] for step in unpack(reply["recording"]["history"])["steps"]]


def test_the_stages_that_need_llvm_are_only_named():
    kinds = {stage["name"]: stage["kind"] for stage in compiled()["recording"]["stages"]}
    assert [name for name, kind in kinds.items() if kind == "absent"] == ["llvm", "llvm-opt", "asm"]
    assert [*kinds][:6] == ["tokens", "ast", "typed", "tac", "ssa", "tac-opt"]


def test_the_library_that_it_keeps_between_edits_changes_nothing():
    text = (ROOT / "examples/words.toy").read_text("utf-8")
    first = compiled(text)
    assert compiled("print([3, 1].nonsense());")["messages"]
    assert compiled(text) == first


def test_the_level_and_the_passes_are_the_commands():
    assert step_names(compiled(level=0)) == ["tac", "ssa", "tac-opt"]
    reply = compiled(passes=" fold, dce")
    assert step_names(reply) == ["tac", "ssa", "fold", "dce", "tac-opt"]
    assert [each["name"] for each in reply["passes"] if each["runs"]] == ["fold", "dce"]
    assert "unknown pass `folt`" in compiled(passes="folt")["messages"][0]["text"]
    assert "there is no -O7" in compiled(level=7)["messages"][0]["text"]
    assert "cannot tell the language" in compiled(name="p.c")["messages"][0]["text"]


def test_only_the_analysis_that_is_asked_for_is_made():
    for name, expected in {"": set(), "liveness": {"liveness"}, "gone": set()}.items():
        recording = compiled(analysis=name)["recording"]
        steps = unpack(recording["history"])["steps"]
        assert {note[0] for step in steps for note in step["notes"]} == expected
        assert len(recording["analyses"]) == len(toyc.Registry().analyses)


def test_an_error_has_its_place_and_the_text_keeps_its_colours():
    text = 'print("\U0001f600", cuont);'
    reply = compiled(text)
    [message] = reply["messages"]
    assert (message["tab"], text[message["start"] : message["end"]]) == ("program", "cuont")
    assert reply["recording"] is None and [6, 9, "string"] in reply["pieces"][0]


@pytest.mark.parametrize(
    ("old", "new", "line", "has_steps"),
    [
        ("x = instr.args[0]", "x = instr.args[9]", 11, True),
        ("x = instr.args[0]", "x = = 1", 11, False),
        ('after="ssa"', 'after="nothing"', 19, False),
    ],
)
def test_a_mistake_in_the_plugin_has_its_line(old, new, line, has_steps):
    reply = compiled("def f(n: int) -> int { return n * 2; }", plugin=PLUGIN.replace(old, new))
    [message] = reply["messages"]
    assert (message["tab"], message["line"]) == ("plugin", line)
    assert bool(reply["recording"]) == has_steps


def test_what_a_plugin_prints_is_kept_and_its_front_end_is_offered():
    imp = (ROOT / "examples/course/imp/solution.py").read_text() + "\nprint('hello')"
    text = (ROOT / "examples/course/imp/programs/gcd.imp").read_text()
    reply = compiled(text, "gcd.imp", plugin=imp)
    assert (reply["printed"], reply["endings"][-1], reply["messages"]) == ("hello\n", ".imp", [])


def test_a_run_has_input_arguments_and_the_count_that_the_command_gives():
    text = "use io; use os; print(io.read_all(), os.args()); exit(3);"
    reply, output, _ = ran(text, input="é", arguments="a 'b c'")
    measured = toyc.measure(toyc.Text(text), ["a", "b c"], input="é".encode())
    assert (reply["status"], reply["count"]) == (3, measured.counts.total)
    assert output == measured.output.decode() == 'é ["a", "b c"]\n'
    assert "no closing quotation" in ran(text, arguments="'")[0]["messages"][0]["text"]


def test_a_panic_and_a_call_of_c_are_told():
    reply, _, errors = ran("let a := [1]; print(a[a[0]]);")
    assert reply["status"] == 101 and "panic: index 1 out of bounds" in errors
    reply, _, _ = ran("extern def getpid() -> i32; print(getpid());")
    assert "status" not in reply and "`getpid`" in reply["messages"][0]["text"]


def test_a_character_may_be_written_a_byte_at_a_time():
    assert ran("extern putchard(c); putchard(195) + putchard(169);", "p.kal")[1].startswith("é")


@pytest.mark.parametrize(
    "text", ['print("x".repeat(3_000_000));', "for i in 0..101_000 { print(); }"]
)
def test_output_past_the_limit_is_dropped(text):
    reply, output, errors = ran(text)
    assert reply["status"] == 0 and len(output) in (100_000, 1_000_000)
    assert errors.count("not shown") == 1
