"""Plug-ins: how they are loaded, where they appear, and how their mistakes are told."""

import json
import re
import signal
import subprocess
import sys
from pathlib import Path
from textwrap import dedent, indent

import pytest
from support.command import TOYC, execute, toyc
from support.explorer import Recorded

from toyc import OptionError, Options, Registry
from toyc.ir.passes.context import Pass
from toyc.ir.passes.pipeline import FULL_ORDER, LIGHT_ORDER

IMPORTS = """\
from toyc.ir import opcodes as op
from toyc.ir.builder import Builder
from toyc.ir.module import Block, Instr, Module
from toyc.ir.passes.context import Pass, each_function
from toyc.ir.passes.editing import rewrite, settle_branch
from toyc.ir.types import INT, UNIT
from toyc.ir.values import Var, integer, string
from toyc.ir.views.analysis import Analysis
"""
PROGRAM = "def twice(n: int) -> int {\n    return n * 2;\n}\nprint(twice(21));\n"


@pytest.fixture(autouse=True)
def program(folder):
    Path("p.toy").write_text(PROGRAM)


def write_pass(body, how="", after=None):
    """`body` runs on each `mul`."""
    Path("mine.py").write_text(f"""{IMPORTS}
def mine(function, context):
    for block in function.blocks:
        for instr in list(block.instrs):
            if instr.op is op.MUL:
{indent(dedent(body), " " * 16)}

def register(registry):
    registry.add_pass(Pass("mine", "my own", each_function(mine){how}), after={after!r})
""")


def write_plugin(text):
    Path("mine.py").write_text(IMPORTS + dedent(text))


def mine(*words, **how):
    return toyc("--plugin", "mine.py", *words, **how)


# ---- Where they appear


def test_a_pass_appears_in_every_option_and_ends_in_the_executable():
    write_pass("instr.args[1] = integer(3); context.remark(instr.position, 'tripled')", after="ssa")
    assert mine("--list-passes").stdout.splitlines()[-1].split() == ["mine", "my", "own"]
    run = mine("--timings", "--remarks", "--dump-after=mine", "--run", "p.toy")
    assert "==== after mine ====" in run.stdout and run.stdout.endswith("\n63\n")
    assert "ms  pass mine\n" in run.stderr and "p.toy:2:14: remark: tripled [mine]" in run.stderr
    assert mine("--passes=O2,-mine", "--interpret", "p.toy").stdout == "42\n"
    assert mine("--html=p.html", "p.toy").status == 0
    steps = [step["name"] for step in Recorded(Path("p.html")).history["steps"]]
    assert steps[:3] == ["tac", "ssa", "mine"]


def test_the_cache_serves_neither_an_edited_plugin_nor_its_absence(cache):
    assert toyc("--run", "p.toy").stdout == "42\n"
    for factor in (3, 4):
        write_pass(f"instr.args[1] = integer({factor})", after="ssa")
        assert mine("--run", "p.toy").stdout == f"{21 * factor}\n"
    assert toyc("--run", "p.toy").stdout == "42\n"


def test_a_plugin_is_an_input_of_the_build():
    write_pass("pass")
    assert mine("-S", "--depfile=p.d", "p.toy").status == 0
    assert "mine.py" in Path("p.d").read_text()
    assert "a file that this build reads" in mine("-S", "-o", "mine.py", "p.toy").stderr


def test_a_pass_before_ssa_sees_variables_that_are_assigned_twice():
    Path("p.toy").write_text("var x := 1; while x < 50 { x := x * 2; } print(x);")
    write_pass("print(instr.dest is instr.args[0])", how=", before_ssa=True")
    run = mine("--passes=fold,mine", "--verify-each", "--dump-after=mine", "--interpret", "p.toy")
    assert run.stdout.startswith("True\n==== after mine ====") and "phi" not in run.stdout
    assert run.stdout.endswith("\n64\n")


def test_a_front_end_appears_with_its_own_stages():
    write_plugin("""
        from toyc.compiler.driver.pipeline import FrontEnd, Stage
        from toyc.compiler.driver.steps import show_tac
        from toyc.compiler.source import Span

        def lower(words, context):
            module = Module()
            top = Span(context.source, 0, 0).position
            builder = Builder(module.add_function("start", UNIT, top))
            builder.emit(op.PRINT, *map(string, words))
            builder.emit(op.RETURN)
            return module

        def register(registry):
            words = Stage("words", lambda source, _: source.text.split(), lambda w, _: "|".join(w))
            stages = [words, Stage("tac", lower, show_tac)]
            registry.add_front_end(".say", FrontEnd(stages, "words"))
    """)
    Path("a.say").write_text("good  day")
    assert mine("--stage=words", "a.say") == (0, "good|day\n", "")
    assert mine("--run", "a.say") == (0, "good day\n", "")
    assert mine("--html=a.html", "a.say").status == 0
    assert Recorded(Path("a.html")).rows("words")[0][0] == "good|day"


def test_an_analysis_appears_in_text_json_dot_and_the_page():
    write_plugin("""
        def sizes(function, context):
            return {block: {"size": len(block.instrs), "odd": "a\\nb"} for block in function.blocks}

        def register(registry):
            registry.add_analysis(Analysis("sizes", "of blocks", sizes))
    """)
    text = mine("--analysis=sizes", "--timings", "p.toy")
    assert "entry:\n    // size: 3\n    // odd: a\\nb\n" in text.stdout
    assert "analysis sizes" in text.stderr
    [start, _] = json.loads(mine("--analysis=sizes", "--format=json", "p.toy").stdout)["functions"]
    assert start["blocks"][0]["analyses"] == {"sizes": {"size": 3, "odd": "a\nb"}}
    assert "// size: 3" in mine("--analysis=sizes", "--format=dot", "p.toy").stdout
    assert mine("--html=p.html", "p.toy").status == 0
    assert "size: 3" in Recorded(Path("p.html")).history["lines"]


# ---- Loading


def install(folder):
    write_pass("instr.args[1] = integer(3)", after="ssa")
    (info := folder / "mine-1.dist-info").mkdir(parents=True)
    Path("mine.py").rename(folder / "mine.py")
    (info / "METADATA").write_text("Name: mine\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[toyc.plugins]\nmine = mine\n")


def test_an_installed_plugin_is_loaded_and_never_cached(tmp_path, cache):
    install(site := tmp_path / "site")
    for path, output in ((None, "42\n"), (site, "63\n"), (None, "42\n")):
        assert toyc("--run", "p.toy", env={"PYTHONPATH": path}) == (0, output, "")


def test_nothing_is_loaded_because_it_lies_in_the_folder(folder):
    install(folder)
    assert execute(sys.executable, "-m", "toyc", "--interpret", "p.toy") == (0, "42\n", "")


def test_each_plugin_imports_the_helpers_beside_it(tmp_path):
    registry = Registry()
    for name in ("one", "two"):
        (folder := tmp_path / name).mkdir()
        (folder / "helpers.py").write_text(f"NAME = {name!r}")
        (folder / "work.py").write_text(
            f"{IMPORTS}from helpers import NAME\n"
            "def register(registry): registry.add_pass(Pass(NAME, '', print))"
        )
        registry.load(folder / "work.py")
    assert [*registry.passes][-2:] == ["one", "two"]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("def register(:", "the plug-in mine.py failed: SyntaxError"),
        ("while True: len([])", "the plug-in mine.py was still running after 0.5 seconds"),
        ("raise SystemExit(0)", "the plug-in mine.py failed: SystemExit: 0"),
        ("def register(r): r.add_pass(print)", "`add_pass` takes a `Pass"),
        ("", "has no function `register`"),
        ("def register(r): r.add_pass(Pass('fold', '', print))", "the pass `fold` exists already"),
        ("def register(r): r.add_pass(Pass('a,b', '', print))", "could not name the pass `a,b`"),
        ("def register(r): r.add_front_end('rpn', print)", "an ending is a dot and a word"),
    ],
)
def test_a_plugin_that_cannot_be_loaded(text, said):
    write_plugin(text)
    run = mine("--plugin-timeout=0.5", "p.toy")
    assert run.status == 1 and said in run.stderr.partition("\n")[0]


# ---- Mistakes


def test_an_exception_is_told_with_the_students_frames_and_the_diff():
    write_pass("instr.args[1] = integer(3)\n{}[instr.dest]")
    assert mine("--passes=mine", "p.toy") == (
        1,
        "",
        """\
toyc: error: the pass `mine` failed in @twice: KeyError: t0
Traceback (most recent call last):
  File "mine.py", line 15, in mine
    {}[instr.dest]
KeyError: t0
@@ @twice @@
 func @twice(n: int) -> int {
 entry:
-    t0 = mul n, 2
+    t0 = mul n, 3
     return t0
 }
""",
    )


@pytest.mark.parametrize(
    ("body", "said", "in_diff"),
    [
        ("block.instrs.remove(instr)", "`t0` may be read before", "-    t0 = mul"),
        ("instr.args[1] = 3", "must be of the class `Var` or `Const`", "+    <t0 = mul [n, 3]>"),
        ("instr.args[1] = string('a')", "`mul` takes", '+    t0 = mul n, "a"'),
        ("instr.op = 'add'", "must be of the class `Opcode`", "-    t0 = mul"),
        ("instr.path = (0,)", "takes no `path`", None),
        ("block.instrs.append(instr)", "stands in two places", "+    t0 = mul"),
        ("instr.dest = function.new_var('x', INT)", "the type of a value", None),
        (
            "function.blocks = function.blocks * 2",
            "`entry` is in `function.blocks` twice",
            "+entry:",
        ),
        ("block.instrs.clear()", "does not end in a terminator", "-    return t0"),
        ("block.instrs = None", "must be of the class `list`", None),
    ],
)
def test_invalid_tac_is_told_at_once_and_the_page_ends_there(body, said, in_diff):
    write_pass(body)
    run = mine("--passes=dce,mine,O2", "--html=p.html", "p.toy")
    assert run.status == 1 and "bug in toyc" not in run.stderr
    assert "the pass `mine` left invalid TAC: in @twice: " in run.stderr and said in run.stderr
    assert not in_diff or f"\n{in_diff}" in run.stderr
    steps = Recorded(Path("p.html")).history["steps"]
    assert [step["name"] for step in steps] == ["tac", "ssa", "dce", "mine"]
    assert said in steps[-1]["failure"] and bool(steps[-1]["changes"]) == bool(in_diff)


@pytest.mark.parametrize(
    "body",
    [
        # A name that toyc would hand out next, and a list that two instructions share.
        "t1 = Var('t1', INT, '', None)\n"
        "block.instrs.insert(0, Instr(op.ADD, t1, instr.args, instr.position))",
        "function.blocks.append(b := Block('x', 'x')); b.instrs = [Instr(op.UNREACHABLE, None, (), "
        "instr.position)]",
    ],
)
def test_what_is_valid_but_untidy_trips_no_later_pass(body):
    write_pass(body)
    assert mine("--passes=mine,O2", "--verify-each", "--run", "p.toy") == (0, "42\n", "")


def test_an_endless_pass_is_stopped():
    write_pass("while True: block.instrs.append(instr)")
    run = mine("--passes=mine", "--plugin-timeout=0.3", "p.toy")
    assert run.status == 1 and "`mine` was still running in @twice after 0.3 seconds" in run.stderr
    assert "while True: block.instrs.append(instr)" in run.stderr and "@@" not in run.stderr


def test_a_loop_that_feeds_itself_is_stopped_at_a_line():
    write_pass("function.blocks.append(block)")
    run = mine("--passes=mine", "--plugin-timeout=0.3", "p.toy")
    assert run.status == 1 and re.search(r'"mine.py", line 1[1-4], in mine', run.stderr)


def test_ctrl_c_says_where_the_pass_was():
    write_pass("print('in', flush=True)\nwhile True: len([])")
    words = [*TOYC, "--plugin=mine.py", "--plugin-timeout=0", "--passes=mine", "p.toy"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        child.stdout.readline()
        child.send_signal(signal.SIGINT)
        said = child.stderr.read().decode()
    assert child.returncode == 130
    assert said.startswith("toyc: interrupted the pass `mine` in @twice\nTraceback")


@pytest.mark.parametrize(
    ("lower", "said"),
    [
        ("1 / 0", "for `.say` failed: ZeroDivisionError"),
        ("None", "must give a `Module`, and not None"),
        ("Module()", "left invalid TAC: there is no function @start"),
    ],
)
def test_a_front_ends_mistakes(lower, said):
    write_plugin(f"def register(r): r.add_front_end('.say', lambda source, context: {lower})")
    Path("a.say").touch()
    run = mine("a.say")
    assert run.status == 1 and said in run.stderr


@pytest.mark.parametrize(
    ("facts", "said"), [("None", "must give a dictionary"), ("{'entry': 1}", "the key 'entry'")]
)
def test_an_analysiss_mistakes(facts, said):
    write_plugin(f"def register(r): r.add_analysis(Analysis('mine', '', lambda f, c: {facts}))")
    run = mine("--analysis=mine", "p.toy")
    assert run.status == 1 and "the analysis `mine` failed in @start" in run.stderr
    assert said in run.stderr


def test_an_analysis_may_change_nothing():
    write_plugin("""
        def meddle(function, context):
            function.blocks[0].instrs.pop()
            return {}

        def register(registry):
            registry.add_analysis(Analysis("mine", "", meddle))
    """)
    run = mine("--analysis=mine", "--dump-after=all", "p.toy")
    assert run.status == 1 and "the analysis `mine` changed the TAC\n@@ @start @@" in run.stderr


def test_a_remark_is_text_at_a_position():
    write_pass("context.remark(instr.position, instr.op)")
    assert mine("--passes=mine", "--html=p.html", "p.toy") == (0, "", "")
    write_pass("context.remark(function, 'here')")
    assert "a remark is about an `Instr` or a `Position`" in mine("--passes=mine", "p.toy").stderr


# ---- Choosing passes


@pytest.mark.parametrize(
    ("words", "names"),
    [
        (["O1", "mine"], [*LIGHT_ORDER, "mine"]),
        (["O0"], []),
        (["O2", "-prune", "prune"], [*(n for n in FULL_ORDER if n != "prune"), "prune"]),
        (["-inline"], [name for name in FULL_ORDER if name != "inline"]),
    ],
)
def test_levels_and_removals(words, names):
    (registry := Registry()).add_pass(Pass("mine", "", print))
    assert [each.name for each in Options(passes=words, registry=registry).chosen_passes()] == names


def test_passes_that_follow_one_pass_keep_their_order():
    registry = Registry()
    for name, after in (("a", "outline"), ("b", "outline"), ("c", "a"), ("early", "tac")):
        registry.add_pass(Pass(name, "", print), after)
    first, *_, a, c, b = registry.default_passes(1)
    assert (first.name, first.before_ssa, a.name, c.name, b.name) == ("early", True, "a", "c", "b")
    with pytest.raises(OptionError, match="unknown pass `absent`"):
        Options(passes=["O2", "-absent"])


def test_dump_after_changed_gives_only_diffs():
    run = toyc("--passes=dce,inline,dce,prune", "--dump-after=changed", "--interpret", "p.toy")
    assert [line for line in run.stdout.splitlines() if line.startswith("====")] == [
        "==== after inline ====",
        "==== after prune ====",
    ]
    assert "\n-    t0 = call @twice, 21\n" in run.stdout and run.stdout.endswith("\n42\n")
