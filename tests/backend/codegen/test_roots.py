"""Which roots are stored, and where; and that the checker of plans refuses wrong ones."""

import re

import pytest
from support.optimising import optimised
from support.programs import dump_text
from support.tac import program

import toyc
from fuzz.tac import tangles
from toyc.backend.codegen import roots
from toyc.backend.codegen.root_check import RootFault, check_roots
from toyc.backend.codegen.roots import Safepoint, Stores, plan_roots
from toyc.ir import opcodes as op
from toyc.ir.types import STRING, ArrayType, ClassType


def references_in(variable):
    return int(variable.type == STRING or isinstance(variable.type, ArrayType | ClassType))


def may_collect(instr):
    return instr.op.allocates


def planned(*lines):
    function = optimised(program(*lines), []).entry
    return function, plan_roots(function, references_in, may_collect)


def stores_by_line(plan):
    """What is saved, and which slots are cleared, before each line that has stores."""
    return {
        instr.position.line: ([each.name for each in saved], [*roots.members(cleared)])
        for instr, (saved, cleared) in plan.before.items()
    }


THREE_STRINGS = (
    "a = text 1",
    "b = text 2",
    "c = text 3",
    "print a",
    "text 4",
    "print b, c",
    "return",
)


def test_a_reference_is_saved_once_and_its_slot_cleared_when_it_dies():
    _, plan = planned(*THREE_STRINGS)
    assert stores_by_line(plan) == {4: (["a"], []), 5: (["b"], []), 7: (["c"], [0])}


def test_what_lives_through_a_loop_is_saved_before_it():
    loop = ("top:", "text 2", "n = argument_count", "c = gt n, 0", "branch c, top, done", "done:")
    _, plan = planned("a = text 1", "jump top", *loop, "print a", "return")
    assert (stores_by_line(plan), plan.on_edge) == ({4: (["a"], [])}, {})


def test_an_inline_allocation_stores_roots_only_on_its_slow_path():
    _, plan = planned("a = text 1", "b = array int, 1", "print a", "return")
    assert stores_by_line(plan) == {}
    assert [[each.name for each in point.stores.saved] for point in plan.safepoints.values()] == [
        [],
        ["a"],
    ]


def test_stores_grow_in_step_with_the_function():
    def count_stores(count):
        made = [f"s{n} = text {n}" for n in range(count)]
        used = [
            f"branch c, yes{n}, no{n}\nyes{n}:\nconcat s{n}, s{n}\njump no{n}\nno{n}:"
            for n in range(count)
        ]
        _, plan = planned("n = argument_count", "c = gt n, 0", *made, *used, "return")
        return sum(len(saved) + cleared.bit_count() for saved, cleared in plan.before.values())

    assert count_stores(400) < 5 * count_stores(100)


def test_plans_for_tangled_graphs_are_right(monkeypatch):
    detours = 0
    for seed in range(120):
        monkeypatch.setattr(roots, "_MOST_PUT_OFF", seed % 2 * 8)
        function = optimised(tangles.random_program(seed), []).entry
        plan = plan_roots(function, references_in, may_collect)
        check_roots(function, plan, references_in, may_collect)
        detours += len(plan.on_edge)
    assert detours


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda stores: stores._replace(cleared=0), "`a` is a root, but not live"),
        (lambda stores: stores._replace(saved=()), "a root slot may hold anything"),
        (lambda stores: stores._replace(cleared=3), "`b` is live, but not a root"),
    ],
)
def test_a_wrong_plan_is_refused(damage, message):
    function, plan = planned(*THREE_STRINGS)
    last = [instr for instr in function.instructions() if instr.op is op.TEXT][-1]
    plan.before[last] = damage(plan.before[last])
    with pytest.raises(RootFault, match=message):
        check_roots(function, plan, references_in, may_collect)


def test_verify_each_checks_the_roots(monkeypatch):
    monkeypatch.setattr(roots, "Safepoint", lambda *_: Safepoint(0, Stores()))
    with pytest.raises(toyc.InternalError, match="is live, but not a root"):
        dump_text(program(*THREE_STRINGS), "llvm", "test.tac", opt_level=0, verify_each=True)


def test_only_a_function_that_may_collect_takes_the_root_stack():
    text = """
    def pure(a: [int]) -> int { return a[0]; }
    def maker(n: int) -> [int] { return [n]; }
    print(pure(maker(1)));
    """
    lines = dump_text(text, "llvm", passes=[]).splitlines()
    heads = {re.search(r"@(.*?)\(", line)[1]: line for line in lines if line.startswith("define")}
    assert "roots" in heads["toy.maker"]
    assert "roots" not in heads["toy.pure"]
