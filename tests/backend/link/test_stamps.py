"""A debug build for Windows needs a C library of its own, so a stripped one stands in here."""

import pytest
from support.command import execute_for

import toyc
from toyc.backend.link.stamps import without_pdb_stamps

WINDOWS = "x86_64-windows-gnu"


@pytest.mark.slow
def test_a_program_runs_without_its_stamps(folder):
    [built] = toyc.build("first.toy", toyc.Options(targets=[WINDOWS]))
    original = built.output.read_bytes()
    time_stamp = original.index(b"PE\0\0") + 8
    restamped = original[:time_stamp] + b"then" + original[time_stamp + 4 :]
    assert without_pdb_stamps(restamped) == without_pdb_stamps(original)

    built.output.write_bytes(without_pdb_stamps(restamped))
    assert execute_for(WINDOWS, built.output) == (0, "2\n", "")
