"""The base of the trees' classes."""

import pytest

from toyc.compiler.parsing.fields import Fields


class Placed(Fields, kw_only=True):
    line: int


class Number(Placed):
    value: int
    base: int = 10


class Negative(Number):
    pass


def test_fields_are_inherited_and_given_by_position_keyword_or_default():
    assert vars(Number(1, line=2)) == {"value": 1, "base": 10, "line": 2}
    assert vars(Negative(base=2, value=3, line=4)) == {"value": 3, "base": 2, "line": 4}
    assert Negative.__match_args__ == ("value", "base")
    with pytest.raises(TypeError):
        Number(1, 2, 3)


def test_objects_compare_by_identity():
    assert len({Number(1, line=1), Number(1, line=1)}) == 2
