"""`flatten` and `sums` move overflow checks. Each must still fail just when, and where, it did."""

from itertools import product
from random import Random

import pytest
from support.optimising import optimised
from support.tac import outcome, verified

MAX = 2**63 - 1
EDGES = [0, 1, -1, *(s * (2**bits + d) for s in (1, -1) for bits in (56, 61, 62) for d in (-1, 0))]
EDGES += [MAX // 3, MAX // 3 + 1, MAX, -MAX, -MAX - 1]


def before_and_after(text, name):
    remarks = []
    after = optimised(text, ["copies", name], remarks)
    assert name in {remark.pass_name for remark in remarks}
    return verified(text), after


def behaviour(module, inputs):
    return outcome(module, c_functions={"input": iter(inputs).__next__})


@pytest.mark.parametrize(
    ("then", "otherwise"),
    [
        ("a = add a, b", ""),
        ("a = sub a, b", ""),
        ("a = neg a", ""),
        ("a = sub b, a", ""),
        ("a = add a, b", "a = sub a, b"),
        ("a = mul a, 3\na = add a, 1", "a = shr a, 1"),
        ("b = add b, 1\na = mul a, b", "a = neg b"),
    ],
)
def test_a_flattened_branch(then, otherwise):
    text = f"""extern @input() -> int
        func @start() {{
        entry:
            jump loop
        loop:
            way = call_c @input
            a = call_c @input
            b = call_c @input
            is_taken = eq way, 1
            branch is_taken, then, otherwise
        then:
            {then}
            jump joined
        otherwise:
            {otherwise}
            jump joined
        joined:
            print a, b
            again = eq way, 2
            branch again, loop, done
        done:
            return
        }}"""
    before, after = before_and_after(text, "flatten")
    for inputs in product((0, 1), EDGES, EDGES[:3] + EDGES[-7:]):
        assert behaviour(after, inputs) == behaviour(before, inputs), inputs


@pytest.mark.parametrize("additions", [["add"], ["sub"], ["add"] * 8])
def test_a_sum_that_is_checked_once(additions):
    count, body = 31, "\n".join(f"sum = {each} sum, x" for each in additions)
    text = f"""extern @input() -> int
        func @start() {{
        entry:
            sum = call_c @input
            usual = call_c @input
            odd = call_c @input
            place = call_c @input
            a = fill {count}, usual
            store a[place], odd
            i = 0
            jump test
        test:
            more = lt i, {count}
            branch more, body, done
        body:
            x = load a[i]
            {body}
            i = add_unchecked i, 1
            jump test
        done:
            print sum
            return
        }}"""
    before, after = before_and_after(text, "sums")
    random = Random(1)
    amounts = [
        sign * (2**bits - less) for sign in (1, -1) for bits in range(49, 60) for less in (0, 1)
    ]
    for _ in range(300):
        inputs = (
            random.choice(EDGES),
            random.choice(amounts),
            random.choice(EDGES),
            random.randrange(count),
        )
        assert behaviour(after, inputs) == behaviour(before, inputs), inputs
