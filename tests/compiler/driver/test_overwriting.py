"""An output destroys no file that is not an earlier output, unless the user names that file."""

import os
from pathlib import Path

import pytest
from support.command import FIRST, toyc

KINDS = {"first": [], "first.o": ["-c"], "first.s": ["-S"], "first.ll": ["--emit-llvm"]}


@pytest.mark.parametrize("name", KINDS)
def test_a_default_name_replaces_only_an_earlier_output(name, folder):
    Path(name).write_text("precious")
    run = toyc(*KINDS[name], "first.toy")
    assert (run.status, Path(name).read_text()) == (1, "precious")
    assert f"{name} is in the way" in run.stderr
    assert toyc(*KINDS[name], "first.toy", "-o", name) == (0, "", "")
    assert toyc(*KINDS[name], "-O0", "first.toy") == (0, "", "")


def test_another_compilers_executable_is_not_an_earlier_output(folder):
    Path("first").write_bytes(theirs := Path("/bin/sh").read_bytes())
    assert (toyc("first.toy").status, Path("first").read_bytes()) == (1, theirs)


@pytest.mark.parametrize("option", ["-o", "--html"])
@pytest.mark.parametrize("name", ["other.toy", "other.KAL", "other.h", "link"])
def test_no_output_replaces_a_source(name, option, folder):
    Path("link").symlink_to("other.tac")
    Path(name).write_text(FIRST)
    run = toyc("first.toy", option, name)
    assert (run.status, Path(name).read_text()) == (1, FIRST)
    assert "would replace a source file" in run.stderr


@pytest.mark.parametrize("compiler", [[], ["--cc=gcc"]], ids=["zig", "gcc"])
def test_no_output_replaces_what_linked_c_includes(compiler, folder, need):
    need("gcc")
    Path("a #1 $table.inc").write_text("int table;")
    Path("uses.c").write_text('#include "a #1 $table.inc"')
    run = toyc(*compiler, "first.toy", "--link", "uses.c", "-o", "a #1 $table.inc")
    assert (run.status, Path("a #1 $table.inc").read_text()) == (1, "int table;")
    assert "a file that this build reads" in run.stderr


def test_a_name_that_ends_in_a_slash_makes_no_file(folder):
    run = toyc("first.toy", "-o", "bin/")
    assert (run.status, "it is a folder" in run.stderr) == (1, True)
    assert os.listdir() == ["first.toy"]


@pytest.mark.parametrize("words", ["/dev/stdout >>", "/dev/stderr 2>>", "/dev/fd/3 3>>", "link >>"])
def test_a_descriptor_is_appended_to(words, shell):
    Path("link").symlink_to("/dev/stdout")
    script = f"echo earlier >log; toyc -S first.toy -o {words}log; echo later >>log"
    assert shell(script) == (0, "", "")
    first, *middle, last = Path("log").read_text().splitlines()
    assert (first, "toy_program:" in middle, last) == ("earlier", True, "later")
