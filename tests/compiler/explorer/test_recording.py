"""What the page holds is what the compiler makes, and each row has the right line."""

import re
from itertools import chain

import pytest
from support.explorer import PRIMES, SQUARING_LINE, Recorded, unpack, write_page

import toyc
from toyc.compiler.driver import pipeline
from toyc.ir.passes.context import Pass, each_function

PROGRAM = toyc.Text(PRIMES, "primes.toy")
BACK_END = ["llvm", "llvm-opt", "asm"]


@pytest.fixture(scope="module")
def primes(tmp_path_factory):
    return Recorded(write_page(tmp_path_factory.mktemp("primes")))


def lines_of(rows, pattern):
    return {(file, line) for text, file, line in rows if re.search(pattern, text)}


def code_in(dump):
    """The lines of a TAC dump, without their positions."""
    return [
        re.sub(r" +; (`.*`)?[^ ]*\d( in .* from \S+)*$", "", line)
        for line in dump.splitlines()
        if line
    ]


@pytest.mark.parametrize(
    "options", [{}, {"opt_level": 0}, {"debug": True}, {"codegen": "embedded"}], ids=str
)
def test_the_panes_hold_a_real_build(tmp_path, options):
    recorded = Recorded(write_page(tmp_path, **options))
    dumps = toyc.dump(PROGRAM, ["tokens", "ast", "typed", *BACK_END], toyc.Options(**options))
    for stage, dump in dumps.items():
        assert recorded.listing(stage)["lines"] == dump.strip("\n").split("\n")
    assert ("primes.toy", SQUARING_LINE) in lines_of(recorded.rows("asm"), "mul")


def test_the_changes_add_up_to_the_tac_after_every_pass(primes):
    class Dumps(toyc.Observer):
        def dump(self, title, text):
            dumps.append((title.removeprefix("after "), code_in(text)))

    dumps = []
    toyc.dump(PROGRAM, ["tac", "ssa", "tac-opt"], toyc.Options(dump_after=["all"]), Dumps())
    replayed = [
        (step["name"], [line for lines in functions.values() for line in lines])
        for step, functions in primes.replay()
    ]
    assert replayed == dumps


def test_each_remark_is_with_the_step_that_made_it(primes):
    class Remarks(toyc.Observer):
        def remark(self, remark):
            step = "tac-opt" if remark.pass_name == "checks" else remark.pass_name
            told.add((step, remark.position.line, remark.message))

    told = set()
    toyc.dump(PROGRAM, "tac-opt", toyc.Options(remarks=True), Remarks())
    assert len(told) > 3
    shown = {
        (step["name"], primes.data["places"][remark["place"]][1], remark["message"])
        for step in primes.history["steps"]
        for remark in step["remarks"]
    }
    assert told <= shown  # The page also says why a pass kept a check that a later one removed.
    assert all(message.startswith("kept") for _, _, message in shown - told)


def test_every_target_has_lines_and_functions(tmp_path):
    program = "def f(n: int) -> int {\n  if n < 2 { return 1; }\n  return f(n - 1) / n ^ 77;\n}\n"
    recorded = Recorded(write_page(tmp_path, program + "print(f(50));", "f.toy", targets=["all"]))
    for target in toyc.TARGETS:
        for stage in BACK_END:
            rows = recorded.rows(stage, target.name)
            assert lines_of(rows, r"^\s+(%\S+ = )?[a-z].*\b(77|0x4d)\b") == {("f.toy", 3)}
            assert "f" in [name for name, _, _ in recorded.listing(stage, target.name)["sections"]]


def test_rows_from_a_module_are_linked_to_its_file(tmp_path):
    module = "géo"
    (tmp_path / f"{module}.toy").write_text("\n\npub def f(n: int) -> int { return n ^ 12345; }")
    (main := tmp_path / 'ma"in.toy').write_text(f"use {module};\nprint({module}.f(54321));\n")
    toyc.explore(main, tmp_path / "page.html", toyc.Options(opt_level=0))
    recorded = Recorded(tmp_path / "page.html")
    assert [source["name"] for source in recorded.data["sources"]] == [main.name, f"{module}.toy"]
    for stage in ("typed", "llvm", "asm"):
        rows = [row for row in recorded.rows(stage) if not row[0].lstrip().startswith(("//", "#"))]
        assert lines_of(rows, "12345") == {(f"{module}.toy", 3)}
        assert lines_of(rows, "54321") == {(main.name, 2)}


def test_the_library_is_shown_only_when_asked_for(tmp_path):
    for with_std in (False, True):
        program = "var a := [3, 1];\na.sort();\nprint(a);"
        recorded = Recorded(write_page(tmp_path, program, with_std=with_std, opt_level=0))
        assert (len(recorded.history["functions"]) > 1) == with_std
        assert (len(recorded.data["sources"]) > 1) == with_std


@pytest.mark.parametrize("with_std", [False, True])
def test_a_dump_taken_back_as_a_source_is_linked_by_its_own_lines(tmp_path, with_std):
    text = PRIMES + 'var a := [3, 1]; a.sort_by_key(fn(n) => -n); print(a, "; 1:2");'
    dump = toyc.dump(toyc.Text(text), "tac", toyc.Options(with_std=True))["tac"]
    recorded = Recorded(write_page(tmp_path, dump, "my primes.tac", with_std=with_std))
    [source] = recorded.data["sources"]
    assert source["lines"] == dump.splitlines()
    assert {file for file, _ in recorded.data["places"]} == {"", "my primes.tac"}
    [row] = [row for row, text in enumerate(source["lines"]) if "mul n, n" in text]
    assert ("my primes.tac", row + 1) in lines_of(recorded.rows("asm"), "mul")

    options = toyc.Options(with_std=with_std)
    real = toyc.dump(toyc.Text(dump, "my primes.tac"), ["tac", "tac-opt", "llvm"], options)
    *_, (_, optimised) = recorded.replay()
    assert sorted(chain(*optimised.values())) == sorted(code_in(real["tac-opt"]))
    assert recorded.listing("llvm")["lines"] == real["llvm"].strip("\n").split("\n")


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        (
            "a.toy",
            '/* a /* b */\nc */ let s := f"x{1.5}"; print(s); // d',
            'comment:/* a /* b */|comment:c */|keyword:let|string:f"|string:x|number:1.5|'
            'string:"|function:print|comment:// d',
        ),
        ("a.kal", "def f(x) x * .5; # c", "keyword:def|function:f|number:.5|comment:# c"),
    ],
)
def test_source_takes_its_colours_from_its_own_lexer(tmp_path, name, text, expected):
    [source] = Recorded(write_page(tmp_path, text, name, opt_level=0)).data["sources"]
    rows = zip(source["lines"], unpack(source["pieces"]), strict=True)
    pieces = [f"{kind}:{line[start:end]}" for line, row in rows for start, end, kind in row]
    assert "|".join(pieces) == expected


def test_a_new_stage_and_a_new_pass_show_up_by_themselves(tmp_path, monkeypatch):
    toy = pipeline.FRONT_ENDS[".toy"]
    stage = pipeline.Stage("census", lambda tree, _: 1, lambda n, _: f"{n} def 2:1", aside=True)
    stages = (*toy.stages[:2], stage, *toy.stages[2:])
    monkeypatch.setitem(pipeline.FRONT_ENDS, ".toy", toy._replace(stages=stages))
    greet = each_function(lambda function, context: context.remark(function.position, "hello"))
    recorded = Recorded(write_page(tmp_path, passes=[Pass("greet", "say hello", greet)]))
    assert recorded.rows("census") == [("1 def 2:1", "primes.toy", 2)]
    step = recorded.history["steps"][2]
    assert (step["name"], step["summary"], step["changes"]) == ("greet", "say hello", [])
    assert [remark["message"] for remark in step["remarks"]] == ["hello", "hello"]


def test_a_pass_stores_only_the_lines_that_it_changed(primes):
    fold = next(step for step in primes.history["steps"] if step["name"] == "fold")
    added = [n for change in fold["changes"] for *_, new in change["edits"] for n in new]
    assert 0 < len(added) < 8
