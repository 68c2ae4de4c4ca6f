"""A guard passes only if no check would fail; and in a plain loop, whenever none would."""

from itertools import product

import pytest
from support.optimising import optimised
from support.tac import outcome, verified

from toyc.ir import opcodes as op
from toyc.ir.module import Instr
from toyc.ir.values import string

STEPS = {"lt": (1, 2, "step"), "le": (1, 3), "gt": (-1, -2), "ge": (-1, -3), "ne": (-1, "step")}
SHAPES = [
    (relation, step, test_at)
    for relation, steps in STEPS.items()
    for step in steps
    for test_at in ("top", "bottom", "end")
    if (step, test_at) != ("step", "end")  # A test of `i + step` is not recognised.
]
LENGTH = 5


def counted_loop(relation, step, test_at, index):
    """It visits `items[index]`. A loop that misses its limit soon runs off the array."""
    test = f"more = {relation} i, limit\nbranch more, onward, done\nonward:"
    visit = f"at = {index}\ncheck_index at, {LENGTH}\nstore items[at], i\nturns = add turns, 1"
    advance = f"i = add i, {step}"
    parts = {
        "top": (test, visit, advance),
        "bottom": (visit, test, advance),
        "end": (visit, advance, test),
    }
    return "\n".join(
        [
            "extern @input() -> int\nfunc @start() {\nentry:",
            "i = call_c @input\nlimit = call_c @input\nstep = call_c @input",
            f"items = fill {LENGTH}, 0\nturns = 0\njump loop\nloop:",
            *parts[test_at],
            "jump loop\ndone:\nprint i, turns\nreturn\n}",
        ]
    )


def with_slow_loop_marked(text):
    module = optimised(text, ["copies", "version"])
    (slow,) = (block for block in module.entry.blocks if block.label == "slow")
    slow.instrs.insert(0, Instr(op.WRITE, None, [string("slow ")], slow.terminator.position))
    return module


def behaviour(module, inputs):
    return outcome(module, c_functions={"input": iter(inputs).__next__})


@pytest.mark.parametrize("index", ["i", "mul i, -1", "turns"])
@pytest.mark.parametrize(("relation", "step", "test_at"), SHAPES)
def test_guard(relation, step, test_at, index):
    text = counted_loop(relation, step, test_at, index)
    before, after = verified(text), with_slow_loop_marked(text)
    ends = (-5, -1, 0, 4, 5)
    for inputs in product(ends, ends, [2]):
        expected, seen = behaviour(before, inputs), behaviour(after, inputs)
        assert seen._replace(output=seen.output.removeprefix("slow ")) == expected, inputs
        if expected.status == 0 and int(expected.output.split()[1]) > 1 and index != "turns":
            assert seen == expected, inputs


@pytest.mark.parametrize("index", ["rem i, step", "rem i, step\nat = add at, 2"])
def test_guard_of_an_index_that_wraps(index):
    text = counted_loop("lt", 1, "top", index)
    before, after = verified(text), with_slow_loop_marked(text)
    for inputs in product((-4, -2, -1, 0, 3), (0, 9), (-3, 1, 3, 5, 6)):
        expected, seen = behaviour(before, inputs), behaviour(after, inputs)
        assert seen._replace(output=seen.output.removeprefix("slow ")) == expected, inputs
    assert behaviour(after, (0, 9, 3)).output == "9 9\n"


@pytest.mark.parametrize("test_at", ["top", "bottom"])
@pytest.mark.parametrize("relation", ["lt", "le", "gt", "ge"])
@pytest.mark.parametrize("operands", ["i, step", "step, at"])
def test_guard_of_an_index_under_a_condition(operands, relation, test_at):
    condition = f"sub i, 1\ninside = {relation} {operands}\nbranch inside, visit, skip\nvisit:"
    text = counted_loop("lt", 1, test_at, condition).replace(
        "turns = add", "jump skip\nskip:\nturns = add"
    )
    before, after = verified(text), with_slow_loop_marked(text)
    for inputs in product((-2, 0, 1), (4, 5, 6, 7), range(-1, 8)):
        expected, seen = behaviour(before, inputs), behaviour(after, inputs)
        assert seen._replace(output=seen.output.removeprefix("slow ")) == expected, inputs
        if expected.status == 0 and inputs[2] in (1, 2, 3):
            assert seen == expected, inputs
