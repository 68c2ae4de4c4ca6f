"""Each analysis of graphs is held to its definition, on small random graphs."""

import random

import pytest
from support.tac import verified

from toyc.ir.analysis.calls import recursive_functions
from toyc.ir.analysis.cfg import predecessors, reverse_postorder
from toyc.ir.analysis.dominators import Dominators
from toyc.ir.analysis.graphs import reachable, strongly_connected
from toyc.ir.analysis.liveness import liveness
from toyc.ir.text.parser import parse_module

each_graph = pytest.mark.parametrize("seed", range(40))


def random_function(seed):
    rng = random.Random(seed)
    size = rng.randint(3, 14)
    lines = ["func @start() {"]
    for index in range(size):
        a, b = rng.sample(range(1, size), 2)
        ending = rng.choice([f"jump b{a}", *[f"branch true, b{a}, b{b}"] * 3])
        lines += [f"b{index}:", ending]
    return parse_module("\n".join([*lines, "}"]), "test.tac").entry


def reached(start, avoiding=None):
    return reachable([start], lambda block: () if block is avoiding else block.successors)


@each_graph
def test_dominators_and_frontiers(seed):
    function = random_function(seed)
    entry, sources = function.blocks[0], predecessors(function)
    dominators = Dominators(function)
    alive = reached(entry)
    assert dominators.reverse_postorder == reverse_postorder(function)
    assert set(dominators.preorder) == alive
    for a in alive:
        dominated = (alive - reached(entry, avoiding=a)) | {a}
        assert {b for b in alive if dominators.dominates(a, b)} == dominated
        frontier = {b for b in alive - (dominated - {a}) if dominated.intersection(sources[b])}
        assert sorted(dominators.frontiers[a], key=str) == sorted(frontier, key=str)


@each_graph
def test_components_come_after_all_that_they_reach(seed):
    blocks = random_function(seed).blocks
    done = set()
    for component in strongly_connected(blocks, lambda block: block.successors):
        first = component[0]
        assert set(component) == {each for each in reached(first) if first in reached(each)}
        done.update(component)
        assert reached(first) <= done
    assert done == set(blocks)


def test_a_phi_reads_at_the_end_of_its_predecessor():
    function = parse_module(
        """
        func @f(a: int, b: int, kept: int, c: bool) {
        entry:
            branch c, left, join
        left:
            jump join
        join:
            x = phi entry: a, left: b
            print x, kept
            return
        }
        """,
        "test.tac",
    ).functions[0]
    live = liveness(function, lambda variable: variable.name != "c").at_start
    names = {block.label: {each.name for each in live[block]} for block in live}
    assert names == {"entry": {"a", "b", "kept"}, "left": {"b", "kept"}, "join": {"kept"}}


def test_recursion_through_a_closure():
    module = verified(
        """
        func @run(f: fn() -> ()) {
        entry:
            apply f
            return
        }
        func @again() {
        entry:
            f = closure @again
            call @run, f
            return
        }
        func @other_type(x: int) {
        entry:
            call @again
            return
        }
        func @start() {
        entry:
            g = closure @other_type
            apply g, 1
            return
        }
        """
    )
    assert {each.name for each in recursive_functions(module)} == {"run", "again"}
