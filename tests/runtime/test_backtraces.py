"""What a panic says of its callers is the same wherever it says anything."""

from pathlib import Path

import pytest
from support.command import RUNNABLE_TARGETS, runner_for, toyc

MODES = [["--run", "-O0"], ["--run", "-g"], ["--interpret", "-O0"], ["--interpret"]]
LIBRARY = "pub def get[T](a: [T], i: int) -> T { return a[i]; }\n"
PROGRAM = """\
use lib;
def sum(a: [int]) -> int {
    var total := 0;
    for i in 0..5 {
        total += [i].map(fn(j) => lib.get(a, j))[0];
    }
    return total;
}
def start(n: int) -> int { return if n == 0 then sum([1, 2, 3]) else 1 + start(n - 1); }
def main() {
    print(start(6));
}
"""
REPORT = """\
lib.toy:1:47: panic: index 3 out of bounds for length 3
  in lib.get[int], at lib.toy:1:47
  in sum.lambda, at a.toy:5:39
  in sum, at a.toy:5:22
  in start, at a.toy:9:50
  in start, at a.toy:9:74
  ... 5 more calls from those places
  in main, at a.toy:11:11
"""
ENDLESS = """\
def even(n: int) -> int { return 1 + odd(n + 1); }
def odd(n: int) -> int { return if n % 7 == 0 then 2 * even(n) else 1 + even(n + 1); }
print(even(0));
"""
each_mode = pytest.mark.parametrize("words", MODES, ids=" ".join)


def report(text, *words):
    Path("a.toy").write_text(text)
    Path("lib.toy").write_text(LIBRARY)
    run = toyc(*words, "a.toy")
    assert run.status == 101
    return run.stderr


def assert_names_the_recursion(seen):
    first, *lines = seen.splitlines()
    assert first == "panic: stack overflow" and len(lines) <= 8
    assert {line for line in lines if line.startswith("  in")} == {
        "  in even, at a.toy:1:38",
        "  in odd, at a.toy:2:56",
        "  in odd, at a.toy:2:73",
        "  in <top level>, at a.toy:3:7",
    }


@each_mode
def test_callers_through_modules_lambdas_and_the_library(folder, words):
    assert report(PROGRAM, *words) == REPORT


def test_a_default_build_has_only_the_first_line(folder):
    assert report(PROGRAM, "--run") == REPORT.partition("  in")[0]


def test_optimised_tac_keeps_what_was_inlined(folder):
    report(PROGRAM, "--interpret")
    Path("b.tac").write_text(toyc("--stage=tac-opt", "--with-std", "a.toy").stdout)
    assert "call @sum" not in Path("b.tac").read_text()
    assert toyc("--run", "-O0", "b.tac").stderr == REPORT


@each_mode
def test_a_panic_in_the_library_and_one_at_the_top(folder, words):
    text = "def last(a: [int]) -> int { return a.pop(); }\nlast([]);"
    _, *lines = report(text, *words).splitlines()
    assert lines == ["  in last, at a.toy:1:38", "  in <top level>, at a.toy:2:1"]
    assert report('panic("no");', *words) == "a.toy:1:1: panic: no\n"


@each_mode
def test_a_stack_overflow(folder, words):
    assert_names_the_recursion(report(ENDLESS, *words))


@each_mode
def test_a_callback(folder, words):
    text = """extern def qsort(a: [int], n: c_size, size: c_size, by_: fn(ptr, ptr) -> i32);
def half(n: int) -> int { return if n > 0 then half(n - 1) + 1 else 1 / n; }
def compare(a: ptr, b: ptr) -> i32 { return i32(half(1)); }
def sort(n: int) { if n > 0 { sort(n - 1); print(); } else { qsort([1, 2], 2, 8, compare); } }
sort(1);"""
    names = [line.split()[1] for line in report(text, *words).splitlines()[1:]]
    assert names == ["half,", "half,", "compare,", "sort,", "sort,", "<top"]


@each_mode
def test_a_long_chain_in_a_large_program(folder, words):
    padding = "print(n * n, n + 1, n - 1); " * 5
    links = (f"def f{i}(n: int) {{ if n > 0 {{ {padding} }} f{i + 1}(n); }}\n" for i in range(200))
    lines = report(
        "".join(links) + "def f200(n: int) { print(1 / n); }\nf0(0);", *words
    ).splitlines()
    assert lines[1:3] == ["  in f200, at a.toy:201:28", "  in f199, at a.toy:200:174"]
    assert lines[101:] == ["  ... and 102 more"]


@pytest.mark.parametrize("words", [["--run", "-g"], ["--interpret"]], ids=" ".join)
def test_the_parts_of_an_outlined_function_are_not_listed(folder, words):
    body = "".join(f"print(a[{i}] * n);\n" for i in range(900))
    text = f"def long(a: [int], n: int) {{\n{body}}}\nlong([1; 800], 0); long([], 1);"
    _, *lines = report(text, *words).splitlines()
    assert lines == ["  in long, at a.toy:802:8", "  in <top level>, at a.toy:903:1"]


def test_a_library_position_in_the_entry_has_no_place(folder):
    Path("a.tac").write_text(
        "func @start() {\nentry:\n  check_index 3, 1 ; <std>/x:1:1\n  return\n}"
    )
    assert toyc("--run", "a.tac") == (101, "", "panic: index 3 out of bounds for length 1\n")


@pytest.mark.slow
@pytest.mark.parametrize("target", RUNNABLE_TARGETS)
def test_on_each_target(folder, target):
    runner_for(target)
    assert report(PROGRAM, "--run", "-O0", "--target", target) == REPORT
    assert_names_the_recursion(report(ENDLESS, "--run", "-O0", "--target", target))
