"""Guesses at misspelt names."""

import pytest

from toyc.compiler.suggest import nearest

NAMES = ["count", "counts", "print", "Shape", "len", "x", "total_size"]


@pytest.mark.parametrize(
    ("word", "guess"),
    [
        ("cuont", "count"),
        ("prnt", "print"),
        ("shape", "Shape"),
        ("totalSize", "total_size"),
        ("lne", "len"),
        ("X", "x"),
        ("y", None),
        ("banana", None),
        ("print", None),
    ],
)
def test_nearest(word, guess):
    assert nearest(word, NAMES) == guess


def test_a_tie_does_not_depend_on_order():
    assert nearest("cat", ["cut", "cot"]) == nearest("cat", ["cot", "cut"]) == "cot"
