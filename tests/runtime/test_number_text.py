"""The runtime prints floats exactly as Python does."""

import math
import random
import struct

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.command import execute, lacking, toyc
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


def test_long_and_halfway_decimals_are_read_as_python_reads_them(tmp_path):
    tie = f"{2**53 + 1}"
    least_half = f"0.{5**1075:01075}"
    texts = [
        tie,
        f"{tie}.{'0' * 900}1",
        least_half,
        f"{least_half}{'0' * 50}1",
        "-0.0",
        "+00.50E+1",
    ]
    texts += [
        f"0.{'0' * 30000}25e30001",
        f"25{'0' * 30000}e-30001",
        f"1e{'9' * 30}",
        f"-1e-{'9' * 30}",
    ]
    text = "use io; while let Some(line) := io.read_line() { print(line.to_float().unwrap()); }"
    run = execute(build_text(text, tmp_path), stdin="\n".join(texts))
    assert run.stdout.split() == [repr(float(each)) for each in texts]


def test_numbers_are_read_alike_after_c_sets_a_locale(tmp_path, need):
    if execute(need("localedef"), "-i", "de_DE", "-f", "UTF-8", tmp_path / "de_DE.UTF-8").status:
        lacking("the sources of the locales are not installed")
    text = """extern def setlocale(what: i32, name: string) -> string;
        print(setlocale(6, "de_DE.UTF-8"), "1.5".to_float());"""
    run = execute(build_text(text, tmp_path), env={"LOCPATH": tmp_path})
    assert run == (0, "de_DE.UTF-8 Some(1.5)\n", "")
