"""Long, deep and hostile programs end in a typed tree or in a located error."""

import random
import re
from pathlib import Path

import pytest
from support.checking import check_text

from toyc.compiler.toy.check.infer import limits
from toyc.compiler.toy.syntax.parser import NESTING_LIMIT

HERE = Path(__file__).parent
DEEP = NESTING_LIMIT // 2 - 10


def lines(count, line):
    return "".join(line.replace("@", str(i)).replace("#", str(i + 1)) + "\n" for i in range(count))


def pigeonholes(holes):
    """A match that covers everything, as one more pigeon than holes cannot each have their own."""
    pigeons = range(holes + 1)
    cells = [(pigeon, hole) for pigeon in pigeons for hole in range(holes)]
    arms = [{(pigeon, hole): "false" for hole in range(holes)} for pigeon in pigeons]
    arms += [{(p, h): "true", (other, h): "true"} for p, h in cells for other in range(p)]
    written = "".join(f"({', '.join(arm.get(c, '_') for c in cells)}) => {{ }}" for arm in arms)
    return f"match ({'true, ' * len(cells)}) {{ {written} }}"


ACCEPTED = {
    "sum": f"let x := 1; print({'x + 1 + ' * 5000} x);",
    "conjunction": f"let x := true; print({'x && ' * 10_000} x);",
    "else ifs": f"var x; let n := 1; {lines(2000, 'if n == @ { x := @; } else')} {{ x := 0; }}",
    "array": f"print([{'1, ' * 20_000}]);",
    "arms": f"match 1 {{ {lines(5000, '@ => print(@),')} _ => {{ }} }}",
    "variants": f"enum E {{ {lines(3000, 'V@,')} }} match V0 {{ {lines(3000, 'V@ => { }')} }}",
    "chain of unknowns": f"var a0 := []; {lines(3000, 'var a# := []; a@ := a#;')} a0.push(1);",
    "chain of generics": lines(2000, "def f@[T](x: T) { f#(x); }") + "def f2000[T](x: T) { }",
    "independent columns": f"match ({'true, ' * 60}) {{"
    + "".join(f"({'_, ' * i}true, true, {'_, ' * (58 - i)}) => {{ }}" for i in range(0, 60, 2))
    + "_ => { } }",
    "nested arrays": f"print({'[' * DEEP}1{']' * DEEP});",
    "nested calls": f"print({'abs(' * DEEP}1{')' * DEEP});",
    "nested blocks": f"var x; {'{' * DEEP} x := 1; {'}' * DEEP} print(x);",
    "nested matches": f"print({'match 1 { _ => ' * 300} 1 {'}' * 300});",
    "nested patterns": f"if let {'Some(' * 300}_{')' * 300} := {'Some(' * 300}1{')' * 300} {{ }}",
    "nested lambdas": f"let x := 1; print({'fn() => ' * 300} x);",
}

TOO_LARGE = "a type here is too large"
REFUSED = {
    "doubling values": ("let t0 := 1;" + lines(60, "let t# := (t@, t@);"), TOO_LARGE),
    "doubling unknowns": (lines(61, "var t@;") + lines(60, "t@ := (t#, t#);"), TOO_LARGE),
    "doubling calls": (
        f"def two[T](x: T) -> (T, T) {{ return (x, x); }} {'two(' * 60}1{')' * 60};",
        TOO_LARGE,
    ),
    "deepening values": ("let t0 := 1;" + lines(600, "let t# := [t@];"), TOO_LARGE),
    "deep written type": (f"def f(x: {'[' * 600}int{']' * 600}) {{ }}", TOO_LARGE),
    "doubling instances": (
        lines(60, "def f@[T](x: T) { f#((x, x)); }") + "def f60[T](x: T) { } f0(1);",
        TOO_LARGE,
    ),
    "branching instances": (
        lines(30, "def f@[T](x: T) { f#([x]); f#((x, 1)); }") + "def f30[T](x: T) { } f0(1);",
        "the program needs too many instances of its generics",
    ),
    "doubling structs": (
        "struct S0 { }" + lines(60, "struct S# { a: S@, b: S@ }"),
        "a value of the type `S17` is too large",
    ),
    "doubling enums": (
        "enum E0 { V }" + lines(60, "enum E# { V(E@, E@) }"),
        "a value of the type `E17` is too large",
    ),
    "deepening structs": (lines(600, "struct S@ { a: S# }") + "struct S600 { }", TOO_LARGE),
    "endless type compared": (
        "enum N[T] { A(T), B(N[(T, T)]) } print(A(1) == A(1));",
        TOO_LARGE,
    ),
    "pigeonholes": (
        pigeonholes(9),
        "this `match` has too many combinations to check that it covers every value",
    ),
}
SHOWN = {
    "doubling values": "type",
    "branching instances": "instances",
    "doubling structs": "value",
    "pigeonholes": "match",
}


@pytest.mark.parametrize("name", ACCEPTED)
def test_large_programs_are_accepted(name):
    assert check_text(ACCEPTED[name]).errors == []


@pytest.mark.parametrize("name", REFUSED)
def test_growth_past_a_limit_is_one_located_error(name, monkeypatch, snapshot):
    # Reaching the real ones takes seconds.
    monkeypatch.setattr(limits, "INSTANCES", 5000)
    monkeypatch.setattr(limits, "MATCH_STEPS", 50_000)
    text, message = REFUSED[name]
    [error] = check_text(text).errors
    assert error.message == message
    assert error.span is not None
    if name in SHOWN:
        snapshot(HERE / "limits" / f"{SHOWN[name]}.err", f"{error.message}\nhelp: {error.help}\n")


def test_mutated_programs_give_a_program_or_located_errors():
    choose = random.Random(1)
    samples = [path.read_text(encoding="utf-8") for path in sorted(HERE.rglob("*.toy"))]
    for _ in range(100):
        # Swapping one name for another keeps most programs clear of syntax errors.
        parts = re.split(r"(\b(?:[A-Z]\w*|\w|int|string)\b)", choose.choice(samples))
        for _ in range(choose.randint(1, 4) if len(parts) > 1 else 0):
            parts[choose.randrange(1, len(parts), 2)] = choose.choice(parts[1::2])
        checked = check_text("".join(parts))
        assert (checked.program is None) == bool(checked.errors)
        assert all(d.span.source.name == "main.toy" for d in checked.diagnostics)
