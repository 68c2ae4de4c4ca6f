"""What the main constructs are lowered to, and that every case gives well-formed TAC."""

from pathlib import Path

import pytest
from support.cases import CASES
from support.lowering import lowered

from toyc.ir.text.parser import parse_module
from toyc.ir.text.printer import print_module
from toyc.ir.verifier import verify

SOURCES = sorted(Path(__file__).parent.glob("snapshots/*.toy"))
PROGRAMS = [case for case in CASES if case.path.suffix == ".toy" and case.error_line is None]


@pytest.mark.parametrize("path", SOURCES, ids=lambda path: path.stem)
def test_lowered_text(path, snapshot):
    text = path.read_text(encoding="utf-8")
    dump = print_module(lowered(text, path), with_library=text.startswith("// with-std"))
    snapshot(path.with_suffix(".tac"), dump)


@pytest.mark.parametrize("case", PROGRAMS, ids=lambda case: case.name)
def test_a_case_verifies_and_round_trips(case):
    dump = print_module(lowered(case.path.read_text(encoding="utf-8"), case.path))
    again = parse_module(dump, "dump.tac")
    verify(again)
    assert print_module(again) == dump
