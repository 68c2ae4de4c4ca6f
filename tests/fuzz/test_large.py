"""Very long and very deep programs reach native code and give the right result."""

import resource
from pathlib import Path

import pytest
from support import command
from support.command import execute
from support.programs import build_text

import toyc
from fuzz.large import FLAT, NESTED
from toyc.compiler.parsing.scanner import TOKEN_LIMIT
from toyc.compiler.toy.syntax.parser import NESTING_LIMIT


def assert_runs(program, folder, level):
    assert execute(build_text(program.text, folder, opt_level=level)) == (
        0,
        f"{program.prints}\n",
        "",
    )


@pytest.mark.slow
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


TOO_LONG = "this file has more than 1,000,000 tokens"
PAST_A_LIMIT = {
    "long.toy": (f"print({'1 + ' * TOKEN_LIMIT}1);", TOO_LONG),
    "long.kal": (f"{'1 + ' * TOKEN_LIMIT}1;", TOO_LONG),
    "deep.toy": (NESTED["parentheses"](100_000).text, "this is nested more than 1000 levels deep"),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", PAST_A_LIMIT)
def test_a_refusal_fits_in_2_gib_and_30_seconds(name, folder):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))
        resource.setrlimit(resource.RLIMIT_CPU, (30, 30))

    text, message = PAST_A_LIMIT[name]
    Path(name).write_text(text)
    run = command.toyc(name, preexec_fn=cap)
    assert (run.status, run.stderr.splitlines()[0].partition(": error: ")[2]) == (1, message)
