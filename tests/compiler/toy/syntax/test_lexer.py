"""The tokens of right programs."""

from fractions import Fraction

import pytest
from support.syntax import diagnose, tokens

from toyc.compiler.diagnostics import Reporter
from toyc.compiler.source import Source
from toyc.compiler.toy.syntax.dump import dump_tokens
from toyc.compiler.toy.syntax.lexer import tokenize


def kinds(text):
    return " ".join(token.kind for token in tokens(text)[:-1])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", ""),
        ("#!/bin/toyc\nx", "NAME"),
        ("a // b\r c /* d /* e */ f */ g //", "NAME NAME NAME"),
        ("/*/ a */ b", "NAME"),
        ("1..5 1..=5 1.5..2.5", "INT .. INT INT ..= INT FLOAT .. FLOAT"),
        ("t.0.1 t.0.1.2 1.abs", "NAME . INT . INT NAME . INT . INT . INT INT . NAME"),
        ("0x1e+5 1e+5", "INT + INT FLOAT"),
        ("a<<=b>>c<=d->e=>f:=g", "NAME <<= NAME >> NAME <= NAME -> NAME => NAME := NAME"),
        ("iffy if If _ _if self", "NAME if NAME NAME NAME self"),
        ("größe 名前 e\u0301 a\u00b7b", "NAME NAME NAME NAME"),
        ('elf"a"', "NAME STRING"),
        ('f""', "FSTRING_START FSTRING_END"),
        ('f"a{b:>3}"', "FSTRING_START TEXT HOLE_START NAME SPEC HOLE_END FSTRING_END"),
        ('f"{["}": 1]}"', "FSTRING_START HOLE_START [ STRING : INT ] HOLE_END FSTRING_END"),
        ('f"{f"{a}"}"', "FSTRING_START HOLE_START " * 2 + "NAME" + " HOLE_END FSTRING_END" * 2),
    ],
)
def test_kinds(text, expected):
    assert kinds(text) == expected


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("007", 7),
        ("1_000", 1000),
        ("0xFf_0", 0xFF0),
        ("0o17", 15),
        ("0b101", 5),
        pytest.param("0" * 5000 + "1", 1, id="leading zeros"),
        ("1_0.2_5e-1_0", "10.25e-10"),
        ("1e-999999999999", "0.0"),
        ("0e999999999999", "0.0"),
        ("'a'", 97),
        ("'\"'", 34),
        (r"'\''", 39),
        (r"'\0'", 0),
        (r"'\xff'", 255),
        (r'"\n\t\r\0\\\"\'"', b"\n\t\r\0\\\"'"),
        (r'"é\xe9\u{1F600}"', b"\xc3\xa9\xe9\xf0\x9f\x98\x80"),
        ('"// /* {"', b"// /* {"),
    ],
)
def test_values(text, value):
    [token, _] = tokens(text)
    assert token.value == value


def test_braces_and_escapes_in_the_text_of_an_fstring():
    pieces = tokens(r'f"{{\u{41}\"}}"')[1:-2]
    assert b"".join(piece.value for piece in pieces) == b'{A"}'


def test_a_very_long_float_keeps_its_side_of_a_halfway_point():
    halfway = "1.00000000000000011102230246251565404236316680908203125"
    [token, _] = tokens(halfway + "0" * 10_000 + "1")
    assert float(Fraction(token.value)) == 1 + 2**-52


@pytest.mark.parametrize("prefix", ["", "0x", "0b", "1e"])
def test_a_huge_number_is_an_error(prefix):
    [error] = diagnose(f"{prefix}{'1' * 100_000};")
    assert error.message == "this number is too large for any type"


def test_dump():
    assert dump_tokens(tokens('let é :=\n  "\x1b";')).splitlines() == [
        "1:1      keyword       let",
        "1:5      NAME          é",
        "1:7      symbol        :=",
        '2:3      STRING        "\\u{1b}"',
        "2:6      symbol        ;",
        "2:7      END",
    ]


def test_a_token_keeps_the_comments_before_it():
    source = Source("#!toyc\n/* a /* b */ */ x // c\n; // d", "test.toy")
    kept = [[each.text for each in token.comments] for token in tokenize(source, Reporter())]
    assert kept == [["#!toyc", "/* a /* b */ */"], ["// c"], ["// d"]]
