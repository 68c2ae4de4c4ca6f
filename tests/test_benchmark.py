"""The benchmark's TOY programs print what their C twins print."""

import pytest
from support.command import execute

import toyc
from benchmark.catalogue import PROGRAMS
from benchmark.generator import split_into_modules, write_program
from benchmark.languages import TOY, C


@pytest.fixture
def check_twins(need, tmp_path):
    def check(toy_source, c_source, argument):
        toyc.build(toy_source, toyc.Options(output=tmp_path / "toy"))
        assert execute(need("gcc"), c_source, "-lm", "-o", tmp_path / "c").status == 0
        expected = execute(tmp_path / "c", argument).stdout
        assert expected
        assert execute(tmp_path / "toy", argument) == (0, expected, "")

    return check


@pytest.mark.parametrize("name", PROGRAMS)
def test_a_program_agrees_with_c(name, check_twins):
    program = PROGRAMS[name]
    check_twins(program.source(TOY), program.source(C), program.argument(quick=True))


def test_a_generated_program_agrees_with_c(check_twins, tmp_path):
    sources = write_program(tmp_path, lines=150, seed=1)
    check_twins(sources[TOY], sources[C], "42")


def test_it_does_so_in_modules_too(check_twins, tmp_path):
    sources = write_program(tmp_path, lines=800, seed=1)
    check_twins(split_into_modules(sources[TOY], tmp_path / "modules", 2), sources[C], "42")
