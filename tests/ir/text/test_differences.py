"""The edits between two versions of a function."""

from hypothesis import given
from hypothesis import strategies as st

from toyc.ir.text.differences import edits, pair_up

lines = st.lists(st.integers(0, 8), max_size=20)


@given(lines, lines)
def test_the_edits_turn_the_old_into_the_new(old, new):
    changed = [*old]
    for start, removed, added in reversed(edits(old, new)):
        changed[start : start + removed] = added
    assert changed == new


def test_only_what_changed_is_in_an_edit():
    assert edits([1, 2, 3], [1, 2, 3]) == []
    assert edits([1, 2, 3, 4, 5], [1, 9, 3, 5]) == [(1, 1, [9]), (3, 1, [])]
    assert edits([1, 2, 3, 4], [4, 1, 2, 3]) == [(0, 0, [4]), (3, 1, [])]


def test_a_line_that_repeats_is_kept_after_its_first_copy_goes():
    assert edits([0, 1, 2, 0, 3], [1, 2, 0, 3]) == [(0, 1, [])]


def test_copies_pair_up_in_order_wherever_they_have_moved():
    assert pair_up("abac", "caad") == [(3, 0), (0, 1), (2, 2)]
