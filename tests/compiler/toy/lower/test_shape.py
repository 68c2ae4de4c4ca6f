"""Promises about the TAC that a program's output cannot show."""

import pytest
from support.lowering import lowered
from support.tac import outcome

from toyc.ir import opcodes as op


def instructions(module):
    return [instr for function in module.functions for instr in function.instructions()]


def count(module, opcode):
    return sum(instr.op is opcode for instr in instructions(module))


def test_only_what_is_reached_is_lowered():
    module = lowered("""
        use math;
        extern def never_called();
        struct Unused { n: int }
        def unused() -> Unused { return Unused([1].sum()); }
        def used() -> float { return math.pi; }
        print(used());
    """)
    assert [function.name for function in module.functions] == ["start", "used"]
    assert (module.types, module.globals) == ([], [])
    assert [extern.symbol for extern in module.externs] == ["never_called"]


def test_the_users_own_start_is_not_the_entry():
    module = lowered('def start() { print("mine"); } print("top"); start();')
    assert outcome(module).output == "top\nmine\n"


@pytest.mark.parametrize(
    "definition",
    [
        "def f(n: int) -> int { return f(n); }",
        "def f(n: int) { while n > 0 { return (f(n - 1)); } }",
        "def f(n: int) -> int { return if n < 0 then f(1) else if n > 0 then f(0) else 0; }",
        "def f(n: int) -> int { return match n { 0 => { match n { _ => f(1) } } _ => 0 }; }",
        "def f(n: int) { g(n, 1.5); } def g[A, B](a: A, b: B) { return g(b, a); }",
        "def f(n: int) { S().m(); } struct S { def m(self) { return S().m(); } }",
    ],
)
def test_a_tail_call_is_a_jump(definition):
    last = lowered(f"{definition} f(1);").functions[-1]
    assert [instr for instr in last.instructions() if instr.op is op.CALL] == []


@pytest.mark.parametrize(
    ("statements", "cells"),
    [
        ("var x := 1; let f := fn() => x;", 0),
        ("var x; x := 1; for _ in 0..2 { x += 1; } let f := fn() => x;", 0),
        ("for _ in 0..2 { var x := 1; x += 1; let f := fn() => x; }", 0),
        ("var x := [1]; x := [2]; let f := fn() { x[0] := 3; };", 0),
        ("var x := 1; let f := fn() => x; x := 2;", 1),
        ("var x := (1, 2); let f := fn() { x.0 := 2; };", 1),
        ("var x := 1; for _ in 0..2 { x += 1; let f := fn() => x; }", 1),
        ("var x := 1; let fs := [match 0 { _ => { x += 1; fn() => x } }; 2];", 1),
    ],
)
def test_only_what_changes_after_its_capture_needs_a_cell(statements, cells):
    assert count(lowered(statements), op.NEW) == cells


@pytest.mark.parametrize(
    ("element", "fills"),
    [("0", 1), ("(n, Some(1.5))", 1), ("float(n)", 1), ("n + 1", 0), ("[n]", 0), ("C(n)", 0)],
)
def test_a_repeat_fills_only_if_one_evaluation_will_do(element, fills):
    module = lowered(f"class C {{ n: int }} let n := 1; let _ := [{element}; 3];")
    assert count(module, op.FILL) == fills


def test_variables_know_their_source_and_scope():
    module = lowered("def f(n: int) {\n for i in 0..n {\n  let n := i;\n }\n}\nf(1);")
    function = module.functions[1]
    variables = [*function.params, *(instr.dest for instr in function.instructions())]
    origins = {each.origin for each in variables if each and each.origin}
    assert {(name, at.line, last) for name, at, last, _ in origins} == {
        ("n", 1, 5),
        ("i", 2, 4),
        ("n", 3, 4),
    }


def test_each_variant_is_tested_once():
    module = lowered("""
        enum E { A(int), B(int), C(int) }
        match A(1) { A(0) => {} B(0) => {} A(1) => {} C(0) => {} B(_) => {} A(_) => {} C(_) => {} }
    """)
    assert count(module, op.IS) == 2


def test_alternatives_do_not_multiply():
    width = 12
    subject, pattern = ", ".join(["n"] * width), ", ".join(["1 | 2"] * width)
    module = lowered(f"let n := 2; print(match ({subject}) {{ ({pattern}) => 1, _ => 0 }});")
    assert count(module, op.EQ) == 2 * width
    assert outcome(module).output == "1\n"


LONG = 3000


@pytest.mark.parametrize(
    ("program", "printed"),
    [
        pytest.param("print(" + " + ".join(["n"] * LONG) + ");", LONG, id="sum"),
        pytest.param("print(" + " && ".join(["n > 0"] * LONG) + ");", "true", id="and"),
        pytest.param("print((" + " + ".join(["str(n)"] * LONG) + ").len());", LONG, id="concat"),
        pytest.param("print([" + "n + 1, " * LONG + "].len());", LONG, id="array"),
        pytest.param("if n == 0 {} else " * LONG + "{ print(n); }", 1, id="else-if"),
        pytest.param(
            "print(match n {" + "".join(f"{-k} => 0," for k in range(LONG)) + " _ => 7 });",
            7,
            id="match",
        ),
    ],
)
def test_long_chains_give_short_instructions_in_proportion(program, printed):
    module = lowered(f"var n := 0; n += 1; {program}")
    assert len(instructions(module)) < 5 * LONG
    assert max(len(instr.args) for instr in instructions(module)) <= 32
    assert outcome(module).output == f"{printed}\n"
