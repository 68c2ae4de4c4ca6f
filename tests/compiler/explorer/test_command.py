"""`--html`, `--format` and coloured dumps, from the command line."""

import json
import os
import sys
from types import SimpleNamespace

import pytest
from support.command import FIRST, toyc

from toyc.compiler.command.main import run_command


def test_the_page_is_the_only_file_written_and_is_the_same_every_time(folder):
    for seed in (1, 2):
        run = toyc("--html", f"{seed}.html", "first.toy", env={"PYTHONHASHSEED": seed})
        assert run == (0, "", "")
    assert sorted(os.listdir()) == ["1.html", "2.html", "first.toy"]
    assert (folder / "1.html").read_bytes() == (folder / "2.html").read_bytes()


@pytest.mark.parametrize("path", ["main.toy", "first.toy", "link.html"])
def test_the_page_never_replaces_an_input(folder, capfd, path):
    (folder / "main.toy").write_text("use first;")
    (folder / "link.html").symlink_to("first.toy")
    assert run_command(["--html", path, "main.toy"]) == 1
    assert "is a file that this build reads" in capfd.readouterr().err
    assert (folder / "main.toy").read_text() == "use first;"
    assert (folder / "first.toy").read_text() == FIRST


def test_an_error_in_the_program_leaves_the_old_page(folder, capfd):
    (folder / "bad.toy").write_text("print(nothing);")
    (folder / "page.html").write_text("old")
    assert run_command(["--html", "page.html", "bad.toy"]) == 1
    assert capfd.readouterr().err.startswith("bad.toy:1:7: error")
    assert (folder / "page.html").read_text() == "old"


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        ("--html a.html --run", 2, "--run cannot go with --html"),
        ("--html a.html --stage ast", 2, "--stage cannot go with --html"),
        ("--html a.html -o a", 2, "-o cannot go with --html"),
        ("--html a.html --json", 2, "--json cannot go with --html"),
        ("--html a.html --format dot", 2, "--html cannot go with --format"),
        ("--html -", 2, "--html takes the name of a file"),
        ("--html=", 2, "--html takes the name of a file"),
        ("--html .", 1, "it is a folder"),
        ("--html nowhere/a.html", 1, "cannot write nowhere/a.html"),
        ("--format dot --run", 2, "--run cannot go with --format"),
        ("--format json --stage ast", 2, "--format=json cannot go with the stage `ast`"),
    ],
)
def test_refusals(folder, capfd, words, status, message):
    assert run_command([*words.split(), "first.toy"]) == status
    assert message in capfd.readouterr().err
    assert os.listdir() == ["first.toy"]


@pytest.mark.parametrize("words", [[], ["--dump-ir"], ["--stage", "tac-opt"]])
def test_a_format_applies_to_any_tac_dump(folder, capfd, words):
    assert run_command(["--format=json", *words, "first.toy"]) == 0
    assert json.loads(capfd.readouterr().out)["functions"][0]["name"] == "start"


def test_a_format_applies_after_a_pass(folder):
    words = ["--format=dot", "--passes=fold", "--dump-after=fold", "--interpret", "first.toy"]
    assert toyc(*words).stdout.startswith("==== after fold ====\ndigraph")


@pytest.mark.parametrize(
    ("words", "coloured"),
    [
        ("--stage tokens", "\x1b[1;35mvar"),
        ("--stage ast", "\x1b[34mFile"),
        ("--stage ssa", "\x1b[34mmul"),
        ("--stage llvm", "\x1b[1;35mdefine"),
        ("--stage asm --target wasm32-wasi --target aarch64-macos", "\x1b[34mend_function"),
        ("--format json", '\x1b[34m"functions"'),
    ],
)
def test_dumps_are_coloured_on_a_terminal(folder, monkeypatch, capfd, words, coloured):
    monkeypatch.setenv("TERM", "xterm")
    for no_color in ("", "1"):
        monkeypatch.setenv("NO_COLOR", no_color)
        monkeypatch.setattr(sys, "stdout", SimpleNamespace(isatty=lambda: True))
        assert run_command([*words.split(), "first.toy"]) == 0
        shown = capfd.readouterr().out
        assert "\x1b" not in shown if no_color else coloured in shown
