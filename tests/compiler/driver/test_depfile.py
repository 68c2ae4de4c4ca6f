"""`--depfile`, as make reads it; and `-o -`."""

import os
from pathlib import Path

import pytest
from support.command import execute, toyc

pytestmark = pytest.mark.usefixtures("cache", "folder")


@pytest.mark.parametrize("name", ["plain", "a b#c$d:e%f[g]*"])
def test_make_sees_every_module_and_header_and_survives_losing_one(name, need):
    Path(name, "deep").mkdir(parents=True)
    files = {
        f"{name}/main.toy": "use deep.part;\nuse math;\nprint(math.pi);",
        f"{name}/deep/part.toy": "",
        f"{name}/helper.c": '#include "helper.h"',
        f"{name}/helper.h": "",
    }
    for path, text in files.items():
        Path(path).write_text(text)
    Path("Makefile").write_text("out:\n\t@echo rebuilt\n-include out.d\n")
    build = ("-o", "out", "--depfile", "out.d", "--link", f"{name}/helper.c", f"{name}/main.toy")
    assert toyc(*build) == (0, "", "")
    cold = Path("out.d").read_text()
    toyc(*build)
    assert Path("out.d").read_text() == cold

    def is_rebuilt():
        run = execute(need("make"), "out")
        assert run.status == 0, run.stderr
        return "rebuilt" in run.stdout

    later = os.stat("out").st_mtime + 10
    for path in files:
        assert not is_rebuilt()
        os.utime(path, (later, later))
        assert is_rebuilt(), path
        os.utime(path, (1, 1))
    os.remove(f"{name}/deep/part.toy")
    assert is_rebuilt()


def test_it_names_each_targets_output():
    toyc("-S", "--target=i686-linux-musl", "--target=wasm32-wasi", "--depfile=d", "first.toy")
    rule = "dist/i686-linux-musl/first.s dist/wasm32-wasi/first.s: \\\n  first.toy\n"
    assert Path("d").read_text() == rule


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        ("--depfile first.toy", 1, "a file that this build reads"),
        ("--depfile first", 1, "would replace the output"),
        ("--depfile d -o a=b", 1, "a make rule cannot name 'a=b'"),
        ("--depfile d --run", 2, "--depfile cannot go with --run"),
        ("-o -", 2, "`-o -` cannot go with a build"),
        ("-c -o -", 2, "`-o -` cannot go with -c"),
        ("-S -o - --json", 2, "`-o -` cannot go with --json"),
    ],
)
def test_what_cannot_be_written_is_refused(words, status, message):
    run = toyc(*words.split(), "first.toy")
    assert (run.status, message in run.stderr) == (status, True), run.stderr
    assert Path("first.toy").read_text().startswith("var x")


@pytest.mark.parametrize("option", ["-S", "--emit-llvm"])
def test_a_dash_is_standard_output(option, folder):
    printed = toyc(option, "-o", "-", "first.toy")
    assert os.listdir(folder) == ["first.toy"]
    toyc(option, "-o", "file", "first.toy")
    assert printed == (0, Path("file").read_text(), "")
