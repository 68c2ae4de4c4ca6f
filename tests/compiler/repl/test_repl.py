"""Entries from a pipe."""

from pathlib import Path

import pytest
from support.command import toyc


def session(*entries, language="toy"):
    return toyc("repl", "--language", language, stdin="\n".join(entries))


def printed(*entries, **how):
    run = session(*entries, **how)
    assert (run.status, run.stderr) == (0, "")
    return run.stdout.split("\n")[:-1]


def test_values_are_printed_and_nothing_runs_twice():
    assert printed(
        'var n := 0; print("once");',
        "def bump() -> int {\n    n += 1;\n    return n;\n}",
        "bump()",
        "bump(); [n, n]",
        'let n := f"{n}!"',
        "(n, bump())",
        "match Some(1) { Some(a) => a, None => 0 }",
        "match Some(1) { Some(a) => max(a, 1), None => print() }",
        '"""\n  long\n  """ /* a\ncomment */',
    ) == ["once", "1", "2", "[2, 2]", '("2!", 3)', "1", "long"]


def test_a_function_is_replaced_for_its_callers_if_its_signature_stays():
    assert printed(
        "def pick[T](a: T, b: T) -> T { return a; }",
        "def used() -> int { return pick(1, 2); }",
        "def unused() -> bool { return pick(true, false); }",
        "let held: fn(int, int) -> int := pick; used()",
        "def pick[U](a: U, b: U) -> U { return b; }",
        "(used(), unused(), held(1, 2))",
        'def pick() -> string { return "other"; }',
        "(pick(), used())",
    ) == ["1", "(2, false, 2)", '("other", 2)']


def test_an_interface_gains_types_while_its_values_live():
    assert printed(
        "interface Sized { def size(self) -> int; }",
        "struct One: Sized { def size(self) -> int { return 1; } }",
        "let all: [Sized] := [One()]; let sum := fn() => all.map(fn(s) => s.size()).sum(); sum()",
        "struct Ten: Sized { def size(self) -> int { return 10; } }",
        "all.push(Ten()); (sum(), all)",
    ) == ["1", "(11, [One(), Ten()])"]


def test_a_failure_loses_nothing():
    run = session(
        "let a := 1; let b := 2; def f() -> int { return a; }",
        'def f() -> int { return "wrong"; }',
        "let a := );",
        "let c := 3; let b := [0][1]; def g() -> int { return b; }",
        "def deep() -> int { return 1 + deep(); } deep()",
        "extern def no_such_function();",
        "def grow[T](x: T) {} def start[T](x: T) { grow([x]); } start(1);",
        "def grow[T](x: T) { start(x); }",
        "g()",
        "start(1); (a, b, c, f())",
    )
    assert (run.status, run.stdout) == (0, "(1, 2, 3, 1)\n")
    assert "<entry 4>:1:25: panic: index 1 out of bounds for length 1\n" in run.stderr
    assert "panic: b used before it is initialised\n  in g, at <entry 4>:1:54\n" in run.stderr
    assert run.stderr.count(": error: ") == 4


def test_a_module_runs_once_and_may_be_mended(folder):
    Path("shapes.toy").write_text('print("loaded"); pub var calls := 0;')
    Path("broken.toy").write_text('panic("no"); pub let value := 1;')
    run = session(
        "use shapes; shapes.calls += 1;",
        "use shapes.{calls}; calls",
        "use broken;",
        'use io; io.write_file("broken.toy", "pub let value := 2;")?',
        "use broken; broken.value",
    )
    assert run.stdout == "loaded\n1\n2\n"


def test_input_is_shared_and_exit_ends_it():
    assert session("use io; io.read_line()", "typed", "exit(3)", "1") == (3, 'Some("typed")\n', "")


def test_c():
    run = session("extern def cos(x: float) -> float", "cos(0.0)", "extern def f(a: [u8])")
    assert (run.stdout, "only numbers, strings and pointers" in run.stderr) == ("1.0\n", True)


def test_types():
    assert printed(
        "struct P { x: int } let p := P(1); def id[T: Ord](v: T) -> T { return v; }",
        ":type p",
        ":type id",
        ":type P",
        ':type [id("a"): print(1)]',
    ) == ["P", "def id[T: Ord](v: T) -> T", "struct P { x: int }", "[string: ()]"]


@pytest.mark.parametrize(
    ("language", "definition"),
    [("toy", "def twice(x: float) -> float { return x * 2; }"), ("kal", "def twice(x) x * 2")],
)
@pytest.mark.parametrize(
    ("command", "of_the_name", "of_a_call"),
    [
        (":tac", "mul x, 2.0", "call @twice, 4.0"),
        (":opt", "func @twice(x: float)", "return 8.0"),
        (":llvm", "double @toy.twice(double %x)", "ret double 8.0"),
        (":asm", "toy.twice:", "toy.it:"),
    ],
)
def test_what_code_becomes(language, definition, command, of_the_name, of_a_call):
    shown = "\n".join(
        printed(definition, f"{command} twice", f"{command} twice(4)", language=language)
    )
    assert of_the_name in shown and of_a_call in shown and "start" not in shown


def test_kaleidoscope():
    run = session(
        "def f(x) x + 1",
        "def g(x)\n  f(x) * 2",
        "def binary| 5 (a b) if a then 1 else b",
        "g(1); 0 | 3 + 4",
        "def f(x) x + 10;",
        "def f(x) y",
        "extern missing(x); missing(1)",
        "g(1)",
        "def f(a b) a",
        "g(1) | f(0, 1); extern sin(x); sin(0)",
        ":type f",
        language="kal",
    )
    assert run.stdout.split("\n") == [
        "4.0",
        "7.0",
        "22.0",
        "1.0",
        "0.0",
        "fn(float, float) -> float",
        "",
    ]
    assert run.stderr.count(": error: ") == 2
