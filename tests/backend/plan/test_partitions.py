"""A program that is compiled in partitions is the same program, and an edit changes few of them."""

import re

import pytest
from support.cases import CASES
from support.command import RUNNABLE_TARGETS, execute, execute_for
from support.programs import build_text

import toyc
from benchmark.generator import write_program
from benchmark.languages import TOY
from toyc.backend.codegen import generate_partition
from toyc.backend.plan import partitions
from toyc.backend.plan.partitions import Partitions
from toyc.backend.targets import find_target, host_target
from toyc.compiler.driver.compilation import Compilation

[LISP] = [case for case in CASES if case.name == "programs/lisp"]


@pytest.fixture
def small(monkeypatch):
    monkeypatch.setattr(partitions, "LARGEST_WHOLE", 0)
    monkeypatch.setattr(partitions, "LARGEST_PARTITION", (600, 600))


@pytest.fixture
def one_each(small, monkeypatch):
    monkeypatch.setattr(partitions, "LARGEST_PARTITION", (0, 0))


@pytest.fixture
def build_lisp(small, tmp_path):
    class Steps(toyc.Observer):
        seen = ()

        def timing(self, step, seconds):
            self.seen += (step,)

    def build(target, **options):
        output, steps = tmp_path / f"lisp{find_target(target).executable_suffix}", Steps()
        options = toyc.Options(output=output, targets=[target], **options)
        [built] = toyc.build(LISP.path, options, steps)
        assert "object part 3" in steps.seen
        return built

    return build


def texts(program, level, **options):
    compilation = Compilation(toyc.Text(program), toyc.Options(opt_level=level, **options), None)
    with compilation.by_item():
        return Partitions(compilation.front("tac-opt"), host_target(), level, False).texts


@pytest.mark.slow
@pytest.mark.parametrize("target", RUNNABLE_TARGETS)
def test_the_partitions_link_and_run(target, build_lisp):
    built = build_lisp(target, debug=target in ("x86_64-linux-gnu", "x86_64-windows-gnu"))
    LISP.judge(execute_for(target, built.output, stdin=LISP.stdin, env={"TOY_GC_STRESS": 101}))


@pytest.mark.slow
def test_the_bytes_depend_on_neither_the_jobs_nor_the_database(build_lisp):
    ways = [{"jobs": 1}, {"jobs": 3}, {"verify_each": True}]
    one, *others = (build_lisp("aarch64-macos", opt_level=0, **way) for way in ways)
    assert others == [one, one]
    assert one.codegen


@pytest.mark.parametrize("debug", [False, True])
@pytest.mark.parametrize("level", [0, 2])
def test_globals_statics_and_panics_work_across_them(level, debug, one_each, tmp_path):
    text = """
        enum List { Link(string, List), End, Other(int) }
        var kept := End;
        def keep(n: int) { kept := Link(f"{n}", kept); }

        def pick(items: [int], n: int) -> int {
            return items[n];
        }
        for i in 0..3 { keep(i); }
        print(kept);
        for i in 0..9 { print(pick([1], i)); }
    """
    program = build_text(text, tmp_path, opt_level=level, debug=debug)
    callers = "  in pick, at program.toy:7:25\n  in <top level>, at program.toy:11:31\n"
    assert execute(program, env={"TOY_GC_STRESS": 1}) == (
        101,
        'Link("2", Link("1", Link("0", End)))\n1\n',
        "program.toy:7:25: panic: index 1 out of bounds for length 1\n"
        + (callers if debug or not level else ""),
    )


def test_a_debugger_finds_lines_and_globals_in_any_of_them(one_each, tmp_path, need):
    text = "var total := 5;\ndef add(n: int) {\n    total += n;\n}\nadd(2);\n"
    program = build_text(text, tmp_path, opt_level=0, debug=True)
    commands = ["break program.toy:3", "run", "print n + total", "backtrace"]
    said = execute(need("gdb"), "-batch", *(f"-ex={c}" for c in commands), program).stdout
    assert "$1 = 7" in said
    assert "program.toy:5" in said


@pytest.mark.parametrize(("level", "most"), [(0, 1), (2, 3)])
def test_an_edit_changes_few_and_moving_lines_changes_none(level, most, small, tmp_path):
    program = write_program(tmp_path, lines=1000, seed=1)[TOY].read_text()
    head, middle, tail = program.partition("def step9(")
    edited = head + middle + tail.replace('text := "";', 'text := "";\nx := x / 2;', 1)
    before = texts(program, level)
    assert len(before) > 8
    assert texts("// A note\n" + program.replace("\ndef ", "\n\n\ndef "), level) == before
    assert 1 <= len(set(texts(edited, level)) - set(before)) <= most


def test_at_o0_a_caller_is_told_nothing_of_its_callees_body(one_each):
    program = "def f(n: int) -> int { BODY }\ndef g() { print(f(1)); }\ng();"
    plain = texts(program.replace("BODY", "return n;"), 0)
    other = texts(program.replace("BODY", "g(); return [n][0];"), 0)
    assert len(set(other) - set(plain)) == 1


def test_a_small_function_that_a_loop_calls_is_copied_for_llvm_to_inline(one_each):
    program = """
        use os;
        def sum(n: int) -> int { var s := 0; for i in 0..n { s ^= i; } return s; }
        for i in 0..os.args().len() { print(sum(i), sum(i + 1)); }
    """
    assert sum("available_externally" in text for text in texts(program, 2, passes=[])) == 1


def test_anchors_whose_numbers_collide_or_run_out_still_give_the_line(
    one_each, monkeypatch, tmp_path
):
    text = "def a() { b(); }\ndef b() { c(); }\n\ndef c() { panic(`!`); }\na();".replace("`", '"')
    monkeypatch.setattr(partitions, "_hash", lambda name: 7)
    for most in (8, 2):
        monkeypatch.setattr(partitions, "MOST_ANCHORS", most)
        assert execute(build_text(text, tmp_path, opt_level=0)).stderr.startswith(
            "program.toy:4:11"
        )


def llvm_heads(program):
    """Whether LLVM may optimise each function of the user's."""
    made = [generate_partition(text, verify=True)[0] for text in texts(program, 2, passes=[])]
    heads = re.findall(r'^define (?!available).*?@"toy\.(.*?)"(.*)', "".join(made), re.M)
    return {name: "optnone" not in rest for name, rest in heads}


def test_llvm_optimises_only_what_may_run_often(one_each):
    program = """
        def once(n: int) -> [int] { return [n, n]; }
        def often(n: int) -> int { return n; }
        def fills(n: int) -> [int] { return [n; n]; }
        def loops() { for i in 0..9 { for j in 0..i { print(often(j)); } } print(0); }
        once(1); fills(2); loops();
    """
    assert llvm_heads(program) == {
        "start": False,
        "once": False,
        "often": True,
        "fills": True,
        "loops": False,
        "loops$loop0": True,
    }


def test_calls_that_double_and_double_again_count_as_often(one_each):
    chain = "".join(f"def f{n}() {{ f{n + 1}(); f{n + 1}(); }}" for n in range(15))
    heads = llvm_heads(chain + "def f15() {} f0();")
    assert (heads["f13"], heads["f14"]) == (False, True)


def test_a_loop_that_is_split_off_may_give_more_values_than_fit_in_registers(one_each, tmp_path):
    names = [f"v{n}" for n in range(70)]
    text = f"""
        use os;
        def f(n: int) {{
            {"".join(f"var {name} := 1;" for name in names)}
            for _ in 0..n {{ {"".join(f"{name} += n;" for name in names)} }}
            print({" + ".join(names)});
        }}
        f(os.args().len());
    """
    program = build_text(text, tmp_path, passes=[])
    assert execute(program, "a", "b", env={"TOY_GC_STRESS": 1}) == (0, "350\n", "")


@pytest.mark.slow
def test_a_literals_byte_in_code_that_llvm_leaves_alone_is_valid_webassembly(small, tmp_path):
    text = """use os;
        var at := u64(os.args().len());
        let later := fn() -> u64 => at;
        var first := Link(None, 0, later);
        print(second().byte);
        def second() -> Link { return Link(None, "eight888"[at], first.later); }
        class Link { next: Option[Link], byte: u8, later: fn() -> u64 }
    """
    program = build_text(text, tmp_path, targets=["wasm32-wasi"])
    assert execute_for("wasm32-wasi", program) == (0, "101\n", "")
