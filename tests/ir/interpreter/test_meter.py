"""Counts are exact, wherever a program ends."""

import pytest
from support.tac import program, verified

from toyc.ir.interpreter import MemoryWorld, Meter, run

TEXT = program(
    *("i = 0", "jump loop", "loop:", "i = add i, 1", "print i", "j = call @half, i"),
    *("k = j", "more = lt i, 5", "branch more, loop, done", "done:", "return"),
    declarations="""
        func @half(n: int) -> int {
        entry:
            m = n
            check_index m, 2
            h = shr m, 1
            return h
        }""",
)
TRACE = [
    *("copy", "jump", "add", "print", "call", "copy", "check_index", "shr", "return"),
    *("copy", "lt", "branch", "add", "print", "call", "copy", "check_index"),
]


def metered(most_steps):
    world, meter = MemoryWorld(), Meter(most_steps)
    assert run(verified(TEXT), world, meter, backtraces=False) == 101
    return world, meter.counts()


def test_what_follows_a_panic_is_not_counted_in_any_frame():
    world, counts = metered(None)
    assert b"out of bounds" in world.errors
    assert (counts.total, counts.by_function) == (len(TRACE), {"start": 11, "half": 6})


@pytest.mark.parametrize("most_steps", range(len(TRACE) + 1))
def test_just_so_many_steps_are_taken(most_steps):
    world, counts = metered(most_steps)
    taken = TRACE[:most_steps]
    assert counts.by_opcode == {name: taken.count(name) for name in taken}
    assert world.output.count(b"\n") == taken.count("print")
    assert (world.errors == b"panic: out of steps\n") == (most_steps < len(TRACE))
