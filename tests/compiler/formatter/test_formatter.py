"""The one style, and what formatting must never change."""

import os
import stat
from pathlib import Path
from random import Random

import pytest
from support.command import ROOT, toyc

import toyc as api
from fuzz import layouts

HERE = Path(__file__).parent
UNTIDY, TIDY = "let  a:=[ 1,2, ] ;\n", "let a := [1, 2];\n"


def test_the_style(snapshot):
    snapshot(HERE / "tidy.toy", api.reformat(HERE / "untidy.toy"))


@pytest.mark.parametrize(
    ("text", "formatted"),
    [
        ("", ""),
        ("\n\n  \n", ""),
        ("\n\n// alone  ", "// alone\n"),
        ("#!/usr/bin/env -S toyc run\nprint( 1 );", "#!/usr/bin/env -S toyc run\nprint(1);\n"),
        ("print(1 . 0, t . 0 . 1, - - 1);", "print(1 .0, t.0.1, --1);\n"),
        ("f(a // why\n, );", "f(a, // why\n);\n"),
        ("print(f\"{ a+1 }  \",'\\t');", "print(f\"{ a+1 }  \", '\\t');\n"),
    ],
)
def test_corners(text, formatted):
    assert api.reformat(api.Text(text)) == formatted


@pytest.mark.parametrize("folder", ["examples", "runtime", "scripts", "tests"])
def test_every_file_keeps_its_tree_and_comments(folder):
    faults, checked = {}, 0
    for path in sorted((ROOT / folder).rglob("*.toy")):
        try:
            api.reformat(path)
        except api.CompileError:
            continue
        text = path.read_text(encoding="utf-8-sig")
        checked += 1
        if fault := layouts.fault_in(text) or layouts.fault_in_respacing(text, Random(0)):
            faults[path] = fault
    assert checked and faults == {}


def test_scrambled_programs():
    assert [verdict for verdict in layouts.hunt(range(8)) if verdict.failure] == []


def test_a_folder_is_formatted_in_place(folder):
    for name in ("a.toy", "sub/b.toy", ".hidden/c.toy", "notes.txt"):
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(UNTIDY)
    assert toyc("fmt", "--check") == (1, f"a.toy\n{Path('sub/b.toy')}\n", "")
    assert Path("a.toy").read_text() == UNTIDY
    assert toyc("fmt") == toyc("fmt", "--check") == (0, "", "")
    assert Path("a.toy").read_text() == Path("sub/b.toy").read_text() == TIDY
    assert Path(".hidden/c.toy").read_text() == Path("notes.txt").read_text() == UNTIDY


def test_a_file_with_an_error_is_left_and_the_others_are_done(folder):
    Path("a.toy").write_text("let  a := ;")
    Path("b.toy").write_bytes(b"// caf\xe9\n" + UNTIDY.encode())
    Path("c.toy").write_text(UNTIDY)
    Path("d.kal").write_text("1  +  2")
    run = toyc("fmt", "a.toy", "b.toy", "d.kal", "absent.toy", "c.toy")
    assert run.status == 1
    for said in ("a.toy:1:11: error", "not UTF-8", "d.kal is not TOY", "absent.toy: No such file"):
        assert said in run.stderr
    assert (Path("a.toy").read_text(), Path("c.toy").read_text()) == ("let  a := ;", TIDY)


def test_standard_input():
    assert toyc("fmt", "-", stdin=UNTIDY) == (0, TIDY, "")
    assert toyc("fmt", "--check", "-", stdin=UNTIDY) == (1, "<stdin>\n", "")
    assert toyc("fmt", "-", stdin="let := 1;")[:2] == (1, "")


def test_a_file_keeps_how_it_was_saved(folder):
    Path("script").write_bytes(b"\xef\xbb\xbf" + UNTIDY.replace("\n", "\r\n").encode())
    Path("script").chmod(0o750)
    Path("link.toy").symlink_to("script")
    untouched = Path("first.toy").stat()
    assert toyc("fmt", "link.toy", "first.toy") == (0, "", "")
    assert Path("script").read_bytes() == b"\xef\xbb\xbf" + TIDY.replace("\n", "\r\n").encode()
    assert Path("link.toy").is_symlink() and stat.S_IMODE(Path("script").stat().st_mode) == 0o750
    assert Path("first.toy").stat().st_mtime_ns == untouched.st_mtime_ns


def test_a_write_that_fails_leaves_the_file_whole(folder, shell):
    Path("a.toy").write_text(UNTIDY * 2000)
    run = shell("trap '' XFSZ; ulimit -f 8; toyc fmt a.toy")
    assert (run.status, "cannot write a.toy" in run.stderr) == (1, True)
    assert Path("a.toy").read_text() == UNTIDY * 2000
    assert not [name for name in os.listdir() if name.startswith(".")]
