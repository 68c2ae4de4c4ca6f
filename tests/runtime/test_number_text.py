"""The runtime prints floats exactly as Python does."""

import math
import random
import struct

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.command import execute, toyc
from support.programs import build_text

SPECS = ("", ".0f", ".2f", ".17f", ".400f", ".0e", ".3e", ".30e")
HOLES = " ".join(f"{{x:{spec}}}" if spec else "{x}" for spec in SPECS)
PRINTER = f"""
use io;
for word in io.read_all().words() {{
    let x := word.to_float().unwrap();
    print(f"{HOLES}", f32(x));
}}
"""


@pytest.fixture(scope="module")
def printer(tmp_path_factory):
    return build_text(PRINTER, tmp_path_factory.mktemp("printer"))


def to_f32(x):
    try:
        return struct.unpack("f", struct.pack("f", x))[0]
    except OverflowError:
        return math.copysign(math.inf, x)


def check(run, numbers):
    lines = run(" ".join(map(repr, numbers))).stdout.splitlines()
    for x, line in zip(numbers, lines, strict=True):
        *texts, single = line.split()
        assert texts == [format(x, spec) for spec in SPECS]
        assert to_f32(float(single)) == to_f32(x)
        assert single == repr(float(single))
        digits = single.partition("e")[0].replace(".", "").strip("-0")
        if len(digits) > 1 and "inf" not in single:
            assert to_f32(float(f"{to_f32(x):.{len(digits) - 2}e}")) != to_f32(x), (
                "not the shortest"
            )


@settings(max_examples=40)
@given(st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=20, max_size=60))
def test_any_float(printer, numbers):
    check(lambda text: execute(printer, stdin=text), numbers)


def boundaries():
    """Where the gap between floats, or the number of digits, changes."""
    powers = [2.0**n for n in range(-1074, 1024)] + [float(f"1e{n}") for n in range(-323, 309)]
    return [math.nextafter(x, toward) for x in powers for toward in (0, x, math.inf)]


def test_boundaries(printer):
    check(lambda text: execute(printer, stdin=text), boundaries())


def test_halves_round_to_even(printer):
    check(lambda text: execute(printer, stdin=text), [n / 16 for n in range(-400, 400)])


def test_the_interpreter_prints_the_same(printer):
    text = " ".join(map(repr, random.Random(1).sample(boundaries(), 1000)))
    assert toyc("--interpret", f"{printer}.toy", stdin=text) == execute(printer, stdin=text)
