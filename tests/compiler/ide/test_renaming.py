"""Which places a rename changes, and when it is refused."""

from pathlib import Path

import pytest
from support.editing import CURSOR, project_with

from toyc.compiler.ide.references import references
from toyc.compiler.ide.renaming import Refusal, rename


def renamed(text, new="NEW", **others):
    project, path, offset = project_with(text, **others)
    texts = {"main": text.replace(CURSOR, ""), **others}
    for span in rename(project, path, offset, new)[::-1]:
        old = texts[name := Path(span.source.path).stem]
        texts[name] = old[: span.start] + new + old[span.end :]
    return texts if others else texts["main"]


@pytest.mark.parametrize(
    "text",
    [
        'var ‸@ := 1; @ += 1; { let old := 2; print(old); } print(f"{@} old"); // old',
        "struct P { @: int } let p := P(@: 1); let old := p.‸@; print(old);",
        "def f[@](a: ‸@) -> [@] { let b: @ := a; return [b]; } def g[old](a: old) {}",
        "enum E { A(int), B(int) } match A(1) { A(‸@) | B(@) => print(@) }",
        "interface I { def @(self); } interface J { def @(self) {} }"
        " struct A: I, J { def ‸@(self) {} } struct B: J {} struct C { def old(self) {} }"
        " let i: I := A(); i.@(); B().@(); C().old();",
        "use math as @; print(‸@.pi);",
        "use math.{sqrt as ‸@}; print(@(2.0));",
        'def ‸@() {} test "t" { @(); }',
    ],
)
def test_within_a_file(folder, text):
    assert renamed(text.replace("@", "old"), "new") == text.replace("@", "new").replace(CURSOR, "")


def test_across_modules_that_are_not_open(folder):
    texts = {
        "main": "pub enum E { ‸@, Other }",
        "one": "use main; print(main.E.@, main.@);",
        "two": "use main.{E}; match Other { @ => {} _ => {} }",
        "three": "use main.{@ as Short}; print(Short);",
        "unrelated": "enum F { Old } print(Old);",
    }
    old = {name: text.replace("@", "Old") for name, text in texts.items()}
    new = {name: text.replace("@", "New").replace(CURSOR, "") for name, text in texts.items()}
    assert renamed(old.pop("main"), "New", **old) == new


@pytest.mark.parametrize(
    ("text", "new", "reason"),
    [
        ("let ‸a := 1; { let b := 2; print(a, b); }", "b", "would hide"),
        ("def ‸f(a: int) {} f(1); print(2);", "print", "would hide"),
        ("let ‸a := 1; let b := 2; print(a, b);", "b", "declared twice"),
        ("enum E { ‸A } print(A);", "small", "capital letter"),
        ("let ‸a := 1; print(a);", "while", "cannot be a name"),
        ("let ‸a := 1; print(a);", "a b", "cannot be a name"),
        ("print([1].‸len());", "size", "not the program's"),
        ("use ‸math;", "m", "its file's name"),
        ("def ‸main() {}", "start", "runs without a call"),
        ("def ‸go() {}", "main", "runs without a call"),
        ("extern def ‸puts(s: string) -> i32;", "say", "C knows"),
        ("let ‸a := 1; print(a +);", "b", "mend this first"),
        ("print(‸1);", "b", "no name"),
    ],
)
def test_refusals(folder, text, new, reason):
    with pytest.raises(Refusal, match=reason):
        renamed(text, new)


def test_references_to_the_library_and_to_a_module(folder):
    def places(text):
        found = references(*project_with(text, a="use b; [2].len();", b=""), False)
        return [f"{Path(span.source.path).stem}:{span.start}" for span in found]

    assert places("print([1].‸len());") == ["a:11", "main:10"]
    assert places("use ‸b;") == ["a:4", "main:4"]
