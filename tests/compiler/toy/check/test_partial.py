"""A program with errors is still checked, and its names still lead to their definitions."""

import re

import pytest

import toyc


def errors(text, **options):
    analysis = toyc.analyse(toyc.Text(text), toyc.Options(**options))
    found = (each for each in analysis.diagnostics if each.severity == "error")
    return [each.span.position.line for each in found]


WRONG = 'let wrong: int := "text";'
BROKEN = {
    "a statement": "def f() -> int {\n    let a := 1 +;\n    return a;\n}",
    "a return": "def f() -> int {\n    return 1 2;\n}",
    "a head": "def f(a int) -> int {\n    return a;\n}\nprint(f(1));",
    "a semicolon": "let a := 1\nlet b := a;\nprint(a, b);",
    "a field": "struct P { x int }\ndef f(p: P) -> int { return P(1).x + p.x; }",
    "an enum": "enum E { A(int B }\nmatch A(1) { A(n) => print(n), B => print(0), }",
    "a use": "use math\nprint(math.pi);",
    "a lost brace": "def f(a: int) {\n    if a > 0 {\n        print(a);\n}\nf(1);",
    "a spare brace": "def f(a: int) -> int {\n    print(a); }\n    return a;\n}\nprint(f(1));",
    "an assignment": "def f() {\n    var a;\n    a = 1;\n    print(a);\n}",
    "an open type": "let a := [];\na.push(1 +);\nprint(a[0].abs());",
    "a lambda": "let f := fn(a: int) {\n    return a +;\n};\nprint(f(1) + 1);",
    "an arm": "let a := match 1 {\n    1 => { 2 + }\n    _ => 3,\n};\nprint(a + 1);",
    "a loop's way out": "def f() {\n    while true {\n        break 2;\n    }\n    print(1);\n}",
    "a string": 'let a := "open;\nprint(a);',
    "a shadow": 'let a := 1;\ndef f() {\n    let a = "x";\n    print(a.len());\n}',
}


@pytest.mark.parametrize("name", BROKEN)
def test_a_syntax_error_hides_no_type_error_and_causes_none(name):
    text = BROKEN[name]
    alone = toyc.analyse(toyc.Text(text)).diagnostics
    assert [each.severity for each in alone] == ["error"]
    [line] = errors(text)
    assert errors(f"{text}\n{WRONG}") == [line, text.count("\n") + 2]
    assert errors(f"{WRONG}\n{text}") == [1, line + 1]


def test_the_rest_of_the_same_function_is_checked():
    assert errors(f"def f() {{\n    print(1 +);\n    {WRONG}\n}}") == [2, 3]


def test_so_is_a_file_that_uses_a_broken_module(tmp_path):
    main, part = tmp_path / "main.toy", tmp_path / "part.toy"
    unsaved = {main: f"use part;\nprint(part.f(1));\n{WRONG}", part: "pub def f(a int) {}"}
    found = toyc.analyse(main, toyc.Options(unsaved=unsaved)).diagnostics
    assert [each.span.position[:2] for each in found] == [("part.toy", 1), ("main.toy", 3)]


NAMES = """\
use math;
struct Point<1> { x<2>: int
    def grown<3>(self<4>) -> Point<1> { return Point<1>(x<2>: self<4>.x<2>); } }
enum Shape<5> { Dot<6>(Point<1>), Pair<7>(int, int) }
let origin<8> := Point<1>(0);
def area<9>(shape<10>: Shape<5>) -> int {
    print(1 +);
    print(missing, math.pi);
    return match shape<10> {
        Dot<6>(at<11>) => at<11>.grown<3>().x<2>,
        Shape<5>.Pair<7>(n<12>, 0) | Pair<7>(_, n<12>) => n<12>,
    };
}
def other<13>(origin<14>: int) { let f<15> := area<9>; print(f<15>(Pair<7>(origin<14>, 1))); }
print(area<9>(Shape<5>.Dot<6>(origin<8>)));
"""


@pytest.mark.parametrize("times", [1, 2])
def test_each_name_leads_to_its_definition_and_back(times):
    """Names with one number mean one thing. The second time, some bodies have been put off."""
    text, groups = re.sub(r"<\d+>", "", NAMES), {}
    for found in re.finditer(r"\w+<(\d+)>", NAMES):
        groups.setdefault(found[1], []).append(len(re.sub(r"<\d+>", "", NAMES[: found.start()])))
    options = toyc.Options(database=toyc.Database())
    names = [toyc.analyse(toyc.Text(text), options) for _ in range(times)][-1].program.names
    for declared, *uses in groups.values():
        [definition] = {names.definition_at("program.toy", at) for at in (declared, *uses)}
        assert definition.span.start == declared
        assert [span.start for span in names.uses_of(definition)] == uses
    assert names.definition_at("program.toy", text.index("pi)")).span.position.in_library
    assert names.definition_at("program.toy", text.index("missing")) is None
