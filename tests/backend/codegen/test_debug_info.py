"""What gdb sees of a program built with -g."""

import re

import pytest
from support.cases import CASES
from support.command import execute
from support.programs import build_text

import toyc

PROGRAM = """\
struct Point { x: int, y: float, label: string }
class Counter { count: int }
enum Light { Red, Green }
var calls := 0;

def area(width: int, at: Point) -> int {
    let name := "box " + str(width);
    var total := width * 2;
    let small: u16 := 7;
    let (done, light, counter, items) := (true, Green, Counter(5), [4, 5, 6]);
    calls += 1;
    for i in 0..2 {
        let total := 0.5 + float(i);
        print(total);
    }
    total += 1;
    print(name, small, done, light, counter, items, at);
    return total;
}

def main() {
    print(area(21, Point(1, 2.5, "origin")));
}
"""


@pytest.fixture(scope="module")
def debug(need, tmp_path_factory):
    program = build_text(PROGRAM, tmp_path_factory.mktemp("gdb"), debug=True, opt_level=0)

    def session(*commands):
        script = [word for command in commands for word in ("-ex", command)]
        return execute(need("gdb"), "-nx", "-batch", *script, program, cwd=program.parent).stdout

    return session


def test_breaking_stepping_and_the_backtrace(debug):
    seen = debug("break program.toy:7", "run", "backtrace", "next", "next", "break area", "run")
    assert "#0  area (width=21, at=...) at program.toy:7" in seen
    assert "in main () at program.toy:22" in seen
    assert "8\t    var total := width * 2;\n9\t    let small: u16 := 7;" in seen
    assert "Breakpoint 1, area (width=21" in seen.rpartition("Breakpoint 2 at")[2]


def test_locals(debug):
    shown = ["total", "name", "at", "small", "done", "light", "*counter", "items.items[1]", "calls"]
    seen = debug("break program.toy:17", "run", *(f"print {each}" for each in shown))
    values = [line.partition(" = ")[2] for line in seen.splitlines() if line.startswith("$")]
    total, name, at, *others = values
    assert total == "43"
    assert name.endswith(' "box 21"')
    assert at.startswith("{x = 1, y = 2.5, label = 0x")
    assert at.endswith(' "origin"}')
    assert others == ["7", "true", "Green", "{count = 5}", "5", "1"]


def test_a_shadowing_variable_hides_the_outer_one(debug):
    seen = debug("break program.toy:14", "run", "continue", "print total", "print i")
    assert "$1 = 1.5\n$2 = 1\n" in seen


VALUES = """\
struct P { x: i16, name: string }
enum Shape { Dot, Circle(float), Rect(int, i16), Named(P, Option[int]) }
enum Tree { Leaf, Node(Tree, int, Tree) }
enum Expr { Num(int), Add(Expr, Expr) }
def f(m: [string: [Shape]]) {
    let (round, text, none) := (Circle(2.5), Some("text"), m.get("z"));
    let (tree, sum) := (Node(Node(Leaf, 1, Leaf), 2, Leaf), Add(Num(1), Num(2)));
    var count := 41;
    m.remove("b");
    let bump := fn() {
        count += 1;
        print([round][count]);
    };
    bump();
    print(text, none, tree, sum);
}
f(["a": [Dot, Rect(3, -4)], "b": [], "c": [Named(P(7, "seven"), Some(9))]]);
"""


def values_at_the_panic(gdb, folder, *settings):
    program = build_text(VALUES, folder, debug=True, opt_level=0)
    shown = ("round", "count", "text", "none", "tree", "sum", "m")
    commands = ["run", "frame function f.lambda", "print count", "frame function f"]
    script = (w for c in (*commands, *(f"print {each}" for each in shown)) for w in ("-ex", c))
    seen = execute(gdb, "-nx", "-batch", *settings, *script, program, cwd=folder).stdout
    assert "SIGTRAP" in seen and "print([round][count]);" in seen
    values = (line.partition(" = ")[2] for line in seen.splitlines() if line.startswith("$"))
    return [re.sub(r".*@0x\w+: ", "", value) for value in values]


def test_gdb_stops_at_a_panic_and_shows_values(need, tmp_path):
    assert values_at_the_panic(need("gdb"), tmp_path, "-iex", "add-auto-load-safe-path .") == [
        "42",
        "Circle = {2.5}",
        "42",
        'Some = {"text"}',
        "None",
        "Node = {Node = {Leaf, 1, Leaf}, 2, Leaf}",
        "Add = {Num = {1}, Num = {2}}",
        '{["a"] = {Dot, Rect = {3, -4}}, ["c"] = {Named = {{x = 7, name = "seven"}, Some = {9}}}}',
    ]


def test_payloads_and_captured_variables_need_no_script(need, tmp_path):
    values = values_at_the_panic(need("gdb"), tmp_path)
    assert values[:2] == ["42", "{variant = Circle, Circle = {_0 = 2.5}}"]


@pytest.mark.parametrize("level", [0, 2])
@pytest.mark.parametrize("name", ["programs/spreadsheet", "programs/lisp"])
def test_debug_information_changes_no_behaviour(name, level, tmp_path):
    [case] = [each for each in CASES if each.name == name]
    toyc.build(case.path, toyc.Options(output=tmp_path / "program", debug=True, opt_level=level))
    case.judge(execute(tmp_path / "program", stdin=case.stdin))
