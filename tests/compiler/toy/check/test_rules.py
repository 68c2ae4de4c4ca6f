"""The static rules, as programs that are accepted and programs whose diagnostics are known.

In `errors`, each line that is reported ends in `// error` or `// warning`, and NAME.err holds all
that the user would see. A program in `accepted` draws no diagnostic at all.
"""

import re
from pathlib import Path

import pytest
from support.checking import check_file
from support.command import ROOT

from toyc.compiler.render import render

HERE = Path(__file__).parent


def cases(folder):
    paths = [path for path in sorted((HERE / folder).rglob("*.toy")) if path.parent.name != "lib"]
    return pytest.mark.parametrize("path", paths, ids=lambda path: path.stem)


@cases("accepted")
def test_accepted(path):
    assert [render(d, colour=False) for d in check_file(path).diagnostics] == []


@cases("errors")
def test_reported(path, snapshot, monkeypatch):
    monkeypatch.chdir(path.parent)
    diagnostics = check_file(path.name).diagnostics
    shown = "".join(render(d, colour=False).rstrip("\n") + "\n\n" for d in diagnostics)
    snapshot(path.with_suffix(".err"), re.sub(r"\blib\\", "lib/", shown).rstrip("\n") + "\n")

    lines = enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
    marked = {
        (n, found[1]) for n, line in lines if (found := re.search("// (error|warning)$", line))
    }
    here = [d for d in diagnostics if d.span.source.path == path.name]
    assert {(d.span.position.line, d.severity) for d in here} == marked


def test_real_programs_draw_no_warning():
    programs = [*ROOT.glob("examples/*.toy"), *ROOT.glob("tests/cases/programs/*.toy")]
    assert programs
    assert [
        render(d, colour=False) for path in programs for d in check_file(path).diagnostics
    ] == []
