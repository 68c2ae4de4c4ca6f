"""Very long and very deep programs reach native code and give the right result."""

import pytest
from support.command import execute
from support.programs import build_text

import toyc
from fuzz.large import FLAT, NESTED
from toyc.compiler.toy.syntax.parser import NESTING_LIMIT


def assert_runs(program, folder, level):
    assert execute(build_text(program.text, folder, opt_level=level)) == (
        0,
        f"{program.prints}\n",
        "",
    )


@pytest.mark.parametrize("name", FLAT)
def test_a_long_flat_program(name, tmp_path):
    shape, length = FLAT[name]
    assert_runs(shape(length), tmp_path, level=2)
    assert_runs(shape(length // 5), tmp_path, level=0)


@pytest.mark.parametrize("name", NESTED)
def test_nesting_200_deep(name, tmp_path):
    assert_runs(NESTED[name](200), tmp_path, level=2)


@pytest.mark.parametrize("name", NESTED)
def test_nesting_past_the_limit_is_refused(name):
    with pytest.raises(toyc.CompileError, match="nested more than") as caught:
        toyc.check(toyc.Text(NESTED[name](NESTING_LIMIT + 1).text))
    assert [error.span.position.line for error in caught.value.diagnostics] == [3]
