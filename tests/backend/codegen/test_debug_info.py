"""What gdb sees of a program built with -g."""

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


@pytest.mark.parametrize("level", [0, 2])
@pytest.mark.parametrize("name", ["programs/spreadsheet", "programs/lisp"])
def test_debug_information_changes_no_behaviour(name, level, tmp_path):
    [case] = [each for each in CASES if each.name == name]
    toyc.build(case.path, toyc.Options(output=tmp_path / "program", debug=True, opt_level=level))
    case.judge(execute(tmp_path / "program", stdin=case.stdin))
