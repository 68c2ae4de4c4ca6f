"""What is offered at a cursor, in code that is mostly not well formed."""

from pathlib import Path

import pytest
from support.editing import project_with

from toyc.compiler.ide.calling import call_at
from toyc.compiler.ide.completion import completions

SHAPES = "pub def area(w: int, h: int) -> int { return w * h; }\ndef hidden() {}\n"
ABOVE = """\
use math;
use shapes;
struct Point { x: int, y: int, def norm(self, by_: int) -> int { return 0; } def zero() {} }
enum Light { Red, Dim(int) }
let origin := Point(0, 0);
"""
BELOW = "\ndef later() {}\n"


def offered(text):
    project, path, offset = project_with(ABOVE + text + BELOW, shapes=SHAPES)

    def check(marked):
        return project.check_with(path, {path: marked}).program.names.choices

    found = completions(project.source(path).text, offset, check, [Path.cwd()], project.database)
    return {each.name for each in found}


@pytest.mark.parametrize(
    "text",
    [
        "origin.‸",
        "print(origin.n‸orm(1));",
        "def f(p: Point) {\n    p.‸\n    print(1);\n}",
        "def f(p: Point) {\n    let q := [p];\n    print(1, (q[0].‸\n}",
        "def f(p: Point) {\n    if p.‸\n}",
        "def f(p: Point) {\n    if p.‸ {\n        print(1);\n    }\n}",
        "def f(p: Point) {\n    for i in 0..p.‸",
        "def f(p: Point) {\n    let a := ;\n    let b := 1\n    return p.‸\n}",
        'def f(p: Point) {\n    print(f"at {p.‸\n}',
        'print(f"{origin.‸}");',
        "let xs := [origin].map(fn(p) => p.‸",
        "let n := match Red {\n    Red => origin.‸\n    _ => 1,\n};",
        "print(\n    1,\n    origin.‸\n    2,\n);",
        "let n := if true then origin.‸",
        "print(Point(x: origin.‸));",
        'test "t" { assert(origin.‸',
    ],
)
def test_members(folder, text):
    assert offered(text) == {"x", "y", "norm"}


@pytest.mark.parametrize(
    ("text", "among", "not_among"),
    [
        ("def f(a: int) {\n    { let gone := 1; }\n    let b := 2;\n    ‸\n    let c := 3;\n}",
         "a b origin later print Some shapes let return", "gone c struct else"),
        ("let n := 1 + or‸", "origin true", "let while n"),
        ("‸", "def struct use origin", "else then"),
        ("def f[T](a: ‸", "T Point int Option shapes fn", "origin later print"),
        ("shapes.‸", "area", "hidden print"),
        ("math.sq‸", "sqrt pi", "area"),
        ('"text".‸', "len split", "push"),
        ("[1].‸", "push map", "split"),
        ("(1, 2).‸", "0 1", "2"),
        ("Light.‸", "Red Dim", "Some"),
        ("Point.‸", "zero", "norm x"),
        ("match Red {\n    D‸\n}", "Red Dim", "origin"),
        ("use ‸", "shapes json", "prelude origin"),
        ("use shapes.{‸", "area", "hidden"),
        ("class A {\n    n: int,\n    def f(self) {\n        self.‸\n    }\n    def g(self) {}\n}",
         "n f g", "x"),
    ],
)  # fmt: skip
def test_names(folder, text, among, not_among):
    found = offered(text)
    assert set(among.split()) <= found and not found & set(not_among.split())


@pytest.mark.parametrize("text", ["// origin.‸", 'print("origin.‸");', "def na‸", "let ‸ := 1;"])
def test_nothing_of_the_programs_where_no_name_is_wanted(folder, text):
    assert "origin" not in offered(text) and "x" not in offered(text)


@pytest.mark.parametrize(
    ("text", "signature", "parameter"),
    [
        ("shapes.area(‸", "def area(w: int, h: int) -> int", "w: int"),
        ("print(shapes.area([1, 2][0], max(1, 2)‸));", "def area(w: int, h: int) -> int", "h: int"),
        ("def f() {\n    origin.norm(1‸\n}", "def Point.norm(self, by_: int) -> int", "by_: int"),
        ("let p := Point(y: ‸", "Point(x: int, y: int)", "y: int"),
        ("Dim(‸)", "Dim(int)", "int"),
        ("let g := fn(a: int) => a;\ng(‸", "g(int) -> int", "int"),
        ("print(1, 2, ‸", "def print(values...)", "values..."),
    ],
)
def test_signatures(folder, text, signature, parameter):
    call = call_at(*project_with(ABOVE + text + BELOW, shapes=SHAPES))
    assert (str(call.signature), call.signature.parameters[call.parameter]) == (
        signature,
        parameter,
    )


@pytest.mark.parametrize("text", ["print(1);‸", "def f(a: int, ‸", "if (‸"])
def test_no_signature(folder, text):
    assert call_at(*project_with(ABOVE + text, shapes=SHAPES)) is None
