"""With a database, only the bodies that an edit could affect are checked and lowered again."""

import pytest
from support.command import execute
from support.programs import build_text

import toyc
from toyc.compiler.toy.check import bodies
from toyc.compiler.toy.lower import functions

PROGRAM = """\
struct Inner { n: int := 1 }
struct Outer { inner: Inner := Inner() }
var total := 0;
def make() -> Outer { return Outer(); }
def show() { print(make()); }
def add(n: int) { total += max(n, 2); }
def same[T](it: T) -> T { return it; }
def main() { show(); add(1); print(same(total)); }
"""


@pytest.fixture
def run(monkeypatch, capfd):
    """Gives a program's output, and the user's functions that had to be checked or lowered."""
    options, redone = toyc.Options(database=toyc.Database(), opt_level=1), set()

    def spy(module, name):
        def spying(*arguments):
            if not arguments[2].module.is_library:
                redone.add(arguments[2].name)
            return real(*arguments)

        real = getattr(module, name)
        monkeypatch.setattr(module, name, spying)

    spy(bodies, "check_function")
    spy(functions, "write_instance")

    def run(text):
        redone.clear()
        toyc.interpret(toyc.Text(text), options=options)
        return capfd.readouterr().out, redone - {"inner"}  # A default is always done afresh.

    return run


@pytest.mark.parametrize(
    ("old", "new", "redone"),
    [
        ("struct Inner", "// A note\n\nstruct Inner", ""),
        ("def main", "def unrelated() {}\ndef main", "unrelated"),
        ("max(n, 2)", "max(n, 3)", "add"),
        ("return it;", "let copy := it; return copy;", "same"),
        ("add(n: int) { total += max(n, 2)", "add(n: u8) { total += int(n)", "add main"),
        ("n: int := 1", "n: int := 5", "make show"),
        ("var total := 0", "var total: int := 0", ""),
        ("def main", "def max(a: int, b: int) -> int { return 9; }\ndef main", "max add"),
    ],
)
def test_an_edit_redoes_just_what_it_could_affect(old, new, redone, run, capfd):
    run(PROGRAM)
    edited = PROGRAM.replace(old, new)
    toyc.interpret(toyc.Text(edited), options=toyc.Options(opt_level=0))
    expected = capfd.readouterr().out
    assert run(edited) == (expected, set(redone.split()))


def test_a_body_that_is_checked_late_sees_no_variable_below_it(run):
    text = "def f() { print(max(1, 2)); }\nlet max := 7;\nprint(max);\n"
    run(text)
    assert run(text + "f();") == ("7\n2\n", {"f"})


def test_a_variables_inferred_type_counts_as_a_signature(run):
    text = "let x := 200;\ndef f() { print(x + x); }\nf();"
    assert run(text)[0] == "400\n"
    assert run(text.replace("200", "u8(200)"))[0] == "144\n"


def test_a_known_body_in_a_comment_does_not_hide_the_block_below(run):
    function = "def f()\n{ print(1); }\n"
    run(function)
    assert run("// " + function)[0] == "1\n"


def test_a_library_constant_has_its_type_in_a_body_that_is_known(tmp_path):
    options = {"database": toyc.Database(), "opt_level": 0}
    for value in (1, 2):
        program = build_text(f'print(["key": {value}]);', tmp_path, **options)
        assert execute(program).stdout == f'["key": {value}]\n'
