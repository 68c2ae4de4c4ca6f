"""Whether a program compiles does not depend on the level, and `check` knows."""

import pytest
from support.command import execute
from support.programs import build_text

import toyc


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.toy", "extern def toy_allocate(); print(1);", "own runtime"),
        ("a.toy", "extern def toy_program(); print(1);", "own runtime"),
        ("a.kal", "extern toy_system_now(); toy_system_now();", "own runtime"),
        ("a.tac", "extern @toy_system_flush()\nfunc @start() {\nentry:\nreturn\n}", "own runtime"),
        ("a.tac", "extern @llvm.trap()\nfunc @start() {\nentry:\nreturn\n}", "LLVM's own"),
    ],
)
def test_a_reserved_c_name_is_refused_by_the_check(name, text, message):
    with pytest.raises(toyc.CompileError, match=message) as caught:
        toyc.check(toyc.Text(text, name))
    assert caught.value.diagnostics[0].span.position.line == 1


def test_other_names_with_the_runtimes_prefix_are_free():
    assert toyc.check(toyc.Text("extern def toy_helper();")) == []


DOUBLINGS = "".join(f"let t{n + 1} := (t{n}, t{n});\n" for n in range(11))
FIELDS = ", ".join(f"f{n}: int := {n}" for n in range(2100))
WIDE = {
    "doubled": (f"let t0 := (1, 2);\n{DOUBLINGS}print(t11{'.1' * 12});", "2\n"),
    "class": (f"class C {{ {FIELDS} }} let c := C(); c.f2099 += c.f3; print(c.f2099);", "2102\n"),
    "struct": (
        f"struct S {{ {FIELDS} }} var s := S(); let old := s; s.f2099 := 1;"
        "print(Some(s).map(fn(each) => each.f2099 + old.f2099));",
        "Some(2100)\n",
    ),
}


@pytest.mark.parametrize("level", [0, 2])
@pytest.mark.parametrize("name", WIDE)
def test_a_value_of_thousands_of_numbers_builds_at_every_level(name, level, tmp_path):
    text, output = WIDE[name]
    program = build_text(text, tmp_path, opt_level=level)
    assert execute(program, env={"TOY_GC_STRESS": 1}) == (0, output, "")
