"""`json` reads and writes what Python's does, on generated values and on damaged texts."""

import json
import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.command import execute
from support.programs import build_text

# Texts come and go between NULs, which no JSON holds.
ECHO = r"""
use io; use json;
for text in io.read_all().split("\0") {
    match json.parse(text) {
        Ok(value) => write(json.compact(value)?, "\0", json.pretty(value)?, "\0"),
        Err(problem) => write(problem, "\0\0"),
    }
}
"""

SCALARS = st.one_of(
    st.none(),
    st.booleans(),
    st.integers(-(2**63), 2**63 - 1),
    st.floats(allow_nan=False, allow_infinity=False),
    st.text(),
)
VALUES = st.recursive(SCALARS, lambda v: st.lists(v) | st.dictionaries(st.text(), v), max_leaves=12)
PIECES = [
    *'[]{},:"\\-+.eE0019 \t\n\r\f\x1f\x7f/btué\U0001f642',
    *("true", "false", "null", "NaN", "Infinity", '"a"', '"a":', "1e400", "9223372036854775808"),
    *(r"\u00E9", r"\ud83d", r"\ude42", r"\u12", r"\u0000", "\udcff", "\udced\udca0\udc80"),
]


@st.composite
def texts(draw):
    layout = draw(st.sampled_from([{}, {"indent": "\t"}, {"ensure_ascii": False}]))
    text = json.dumps(draw(VALUES), **layout)
    for _ in range(draw(st.integers(0, 2))):
        at = draw(st.integers(0, len(text)))
        text = (
            text[:at] + draw(st.sampled_from(["", *PIECES])) + text[at + draw(st.integers(0, 1)) :]
        )
    return text


def finite(text):
    if not math.isfinite(number := float(text)):
        raise ValueError(text)
    return number


def by_python(text):
    """Held to the RFC, to finite numbers and to UTF-8, as TOY is."""

    def integer(digits):
        return int(digits) if -(2**63) <= int(digits) < 2**63 else finite(digits)

    def fields(pairs):
        json.dumps(pairs, ensure_ascii=False).encode()  # Even a value that a later key replaces.
        return dict(pairs)

    hooks = {"parse_int": integer, "parse_float": finite, "parse_constant": finite}
    try:
        value = json.loads(text, object_pairs_hook=fields, **hooks)
        compact = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
        compact.encode()
    except ValueError:
        return None
    return compact, json.dumps(value, ensure_ascii=False, indent=2)


@pytest.fixture(scope="module")
def echo(tmp_path_factory):
    program = build_text(ECHO, tmp_path_factory.mktemp("json"))

    def run(given):
        done = execute(program, stdin="\0".join(given).encode(errors="surrogateescape"))
        assert (done.status, done.stderr) == (0, "")
        parts = done.stdout.split("\0")
        return list(zip(parts[:-1:2], parts[1::2], strict=True))

    return run


@settings(max_examples=150)
@given(st.lists(texts() | st.lists(st.sampled_from(PIECES), max_size=6).map("".join), min_size=8))
def test_it_agrees_with_python(echo, given):
    for text, (compact, pretty) in zip(given, echo(given), strict=True):
        assert ((compact, pretty) if pretty else None) == by_python(text), (text, compact)


@pytest.mark.parametrize("text", ['{\n  "é": [1,\n   2 3]}', "[1]\n\n x", '{"a" 1}', "[nul]"])
def test_an_error_is_where_python_has_it(text, echo):
    with pytest.raises(json.JSONDecodeError) as caught:
        json.loads(text)
    [(problem, _)] = echo([text])
    assert problem.startswith(f"line {caught.value.lineno}, column {caught.value.colno}: expected ")
