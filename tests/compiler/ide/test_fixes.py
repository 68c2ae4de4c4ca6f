"""Each exact change that a diagnostic names gives the program that was meant."""

import pytest

import toyc


def fixed(text):
    [edits, *_] = [each.edits for each in toyc.analyse(toyc.Text(text)).diagnostics]
    assert edits
    for new, span in sorted(edits, key=lambda edit: -edit.span.start):
        text = text[: span.start] + new + text[span.end :]
    return text


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("let count := 1; print(cuont);", "let count := 1; print(count);"),
        ("print([1].length());", "print([1].len());"),
        ("print([1].lenght());", "print([1].len());"),
        ("print(True);", "print(true);"),
        ("println(1);", "print(1);"),
        ('let _s: String := "";', 'let _s: string := "";'),
        ("// About.\n\nprint(math.pi);", "// About.\n\nuse math;\n\nprint(math.pi);"),
        ("use io;\nprint(sqrt(2.0));", "use math;\nuse io;\nprint(math.sqrt(2.0));"),
        ("use math; print(pi);", "use math; print(math.pi);"),
        ("use mth;", "use math;"),
        ("use math.sqrt;", "use math.{sqrt};"),
        ("class A { n: u8 def f(self) { str(n); } }",
         "class A { n: u8 def f(self) { str(self.n); } }"),
        ("struct A { def f() {} } A().f();", "struct A { def f() {} } A.f();"),
        ("var a := 1; a := 2;", "var _a := 1; _a := 2;"),
        ("let a := 1; a := 2; print(a);", "var a := 1; a := 2; print(a);"),
        ("pub let a := 1; a := 2;", "pub var a := 1; a := 2;"),
        ("_total := 1;", "var _total := 1;"),
        ("pub var a := 1; a == 2;", "pub var a := 1; a := 2;"),
        ("def f() -> int { max(1, 2); }", "def f() -> int { return max(1, 2); }"),
        ("def f(n: u8) -> int { return n + 1; }", "def f(n: u8) -> int { return int(n + 1); }"),
        ("let _o: Option[bool] := true;", "let _o: Option[bool] := Some(true);"),
        ("let a := 1; print(a * 2.5);", "let a := 1.0; print(a * 2.5);"),
        ("def f(a: int) {} f(a: 1);", "def f(a: int) {} f(1);"),
        ("enum E { A } print(A());", "enum E { A } print(A);"),
        ("enum E { red }", "enum E { Red }"),
        ("if let Some := Some(1) {}", "if let Some(_) := Some(1) {}"),
        ("let (a, _) := (1, 2) else { exit(1); }; print(a);", "let (a, _) := (1, 2); print(a);"),
        ("let a = 1; print(a);", "let a := 1; print(a);"),
        ("let mut a := 1; print(a);", "var a := 1; print(a);"),
        ("if true {} elif false {}", "if true {} else if false {}"),
        ("whlie false {}", "while false {}"),
        ("print(1)\nprint(2);", "print(1);\nprint(2);"),
        ("print((1);", "print((1));"),
        ("if true {};", "if true {}"),
        ("var i := 0; i++; print(i);", "var i := 0; i += 1; print(i);"),
        ("def f(a: Option<int>) {}", "def f(a: Option[int]) {}"),
        ("struct P { x: int } print(P(x = 1));", "struct P { x: int } print(P(x : 1));"),
        ("# note\n", "// note\n"),
        ("print(\u201chi\u201d);", 'print("hi");'),
        ("print(1,\u00a02);", "print(1, 2);"),
    ],
)  # fmt: skip
def test_fix(folder, wrong, right):
    assert fixed(wrong) == right
    assert toyc.check(toyc.Text(right)) == []


def test_a_fix_in_another_module(folder):
    (folder / "lib.toy").write_text("// Adds.\ndef add() {}\n")
    [error] = toyc.analyse(toyc.Text("use lib; lib.add();")).diagnostics
    [(text, span)] = error.edits
    assert (text, str(span.position), span.text) == ("pub ", "lib.toy:2:1", "")
