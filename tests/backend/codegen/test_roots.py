"""Which roots are stored, and where."""

import re

from hypothesis import given
from hypothesis import strategies as st
from support.programs import dump_text

from toyc.backend.codegen.llvm import NULL
from toyc.backend.codegen.roots import agreed, only, plan_spill

A, B, C, D = REFERENCES = [object() for _ in range(4)]


def test_a_reference_in_its_slot_is_not_stored_again():
    assert plan_spill((A, B), [A, B, C]) == ([(2, C)], (A, B, C))


def test_a_dead_slot_is_reused_or_nulled():
    assert plan_spill((A, B, C), [C, D]) == ([(0, D), (1, NULL)], (D, NULL, C))


def test_paths_keep_what_they_agree_on():
    assert agreed((A, B, C), (A, D)) == (A, None)
    assert only((A, B, C), [C, A]) == (A, None, C)


@given(st.lists(st.lists(st.sampled_from(REFERENCES))))
def test_the_slots_hold_exactly_what_lives(history):
    memory, known = {}, ()
    for live in history:
        stores, known = plan_spill(known, live)
        memory.update(stores)
        seen = [memory[slot] for slot in range(len(known))]
        assert sorted(id(each) for each in seen if each is not NULL) == sorted({*map(id, live)})
        # A callee is free to overwrite everything above the top.
        memory = dict(enumerate(seen))


def test_only_a_function_that_may_collect_takes_the_root_stack():
    text = """
    def pure(a: [int]) -> int { return a[0]; }
    def maker(n: int) -> [int] { return [n]; }
    print(pure(maker(1)));
    """
    lines = dump_text(text, "llvm", opt_level=0).splitlines()
    heads = {re.search(r"@(.*?)\(", line)[1]: line for line in lines if line.startswith("define")}
    assert "roots" in heads["toy.maker"]
    assert "roots" not in heads["toy.pure"]
