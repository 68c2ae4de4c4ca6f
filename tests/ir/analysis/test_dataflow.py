"""The solver, against analyses that are worked out in other ways."""

import pytest
from support.tac import program, verified

from fuzz.tac import tangles
from toyc.ir.analysis.dataflow import NoFixedPoint, solve
from toyc.ir.analysis.dominators import Dominators
from toyc.ir.analysis.graphs import reachable


@pytest.mark.parametrize("seed", range(10))
def test_dominance_going_forward_and_reachability_going_backward(seed):
    for function in verified(tangles.random_program(seed)).functions:

        def add(block, blocks):
            return blocks | {block}

        everything, tree = frozenset(function.blocks), Dominators(function)
        above = solve(function, add, meet=frozenset.intersection, initial=everything).at_end
        below = solve(function, add, backward=True).at_start
        for block in tree.preorder:
            assert above[block] == {each for each in tree.preorder if tree.dominates(each, block)}
            assert below[block] == reachable([block], lambda each: each.successors)


def test_facts_that_never_settle_are_refused():
    function = verified(program("jump loop", "loop:", "jump loop")).entry
    with pytest.raises(NoFixedPoint, match="`loop`"):
        solve(function, lambda _, n: n + 1, meet=max, boundary=0, initial=0)
