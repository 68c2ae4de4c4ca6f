"""Integer operations that stand on the brink of a panic, under tests that bound their operands.

A range analysis that is off by one drops a check that was needed, or decides a test wrongly.
"""

from __future__ import annotations

from fuzz.generator.constants import (
    COMPARISONS,
    binary,
    constant,
    convert,
    edge,
    maybe_hidden,
    number,
    printed,
)
from fuzz.generator.scope import Scope
from fuzz.model import numbers, tree
from fuzz.model.evaluator import Evaluator
from fuzz.model.types import INT, WIDTHS, Type, array_of, is_signed, limits
from fuzz.model.values import Panic


def boundary_case(scope: Scope, failing: bool) -> tree.Body:
    """With `failing`, the last operation goes one step too far."""
    type = scope.pick([INT, scope.pick(WIDTHS)])
    evaluator = Evaluator()
    evaluator.globals[scope.draft.zero] = [0]
    value = maybe_hidden(scope, number(scope.pick([edge, constant])(scope, type), type), 0.85)
    body: list[tree.Stmt] = []
    tests = []
    for last in [False] * scope.random.randint(0, 2) + [True]:
        name = tree.Name(value.type, scope.new_name("x"))
        body.append(tree.Declare(tree.Bind(name.name), name.type, value))
        evaluator.run(body[-1:])
        known = evaluator.evaluate(name, {})
        tests += [_decided_test(scope, name, known) for _ in range(scope.pick([0, 1, 1 + last]))]
        if not last:
            value = _derived(scope, name, evaluator)
    risk = _risk(scope, name, known, failing)
    inner = tree.Do(risk) if scope.chance(0.3) else printed(risk, _near_test(scope, name, known))
    for test, holds in reversed(tests):
        other = (printed(name),)
        inner = tree.If(test, (inner,)) if holds else tree.If(test, other, (inner,))
    return (tree.Block((*body, inner)),)


def _derived(scope: Scope, name: tree.Name, evaluator: Evaluator) -> tree.Expr:
    """An operation on the variable that narrows or moves its range, and does not panic."""
    type = name.type
    while True:
        other = number(scope.pick([edge, constant, constant])(scope, type), type)
        count = number(scope.random.randrange(WIDTHS[type]))
        choices = [
            binary(scope.pick("+-*/%&|^"), *scope.random.sample([name, other], 2)),
            binary(scope.pick("+-*/%&"), name, scope.pick([other, other, name])),
            binary(scope.pick(["<<", ">>", ">>"]), name, count),
            tree.Convert(scope.pick(WIDTHS), name),
            tree.LibraryCall(type, scope.pick(["min", "max"]), (name, other)),
            tree.Unary(type, "-" if is_signed(type) and scope.chance(0.5) else "~", name),
        ]
        try:
            evaluator.evaluate(choice := scope.pick(choices), {})
        except Panic:
            continue
        return choice


def _near_test(scope: Scope, name: tree.Name, known: int) -> tree.Binary:
    near = number(known + scope.pick([-1, 0, 0, 1]), name.type)
    test = binary(scope.pick(COMPARISONS), *scope.random.sample([name, near], 2))
    assert isinstance(test, tree.Binary)
    return test


def _decided_test(scope: Scope, name: tree.Name, known: int) -> tuple[tree.Expr, bool]:
    """A comparison with a neighbouring number, and whether it holds."""
    test = _near_test(scope, name, known)
    return test, Evaluator().evaluate(test, {name.name: [known]})


def _risk(scope: Scope, name: tree.Name, known: int, failing: bool) -> tree.Expr:
    type = name.type
    least, greatest = limits(type)
    top, bottom = greatest + failing, least - failing

    def moved(to: int, into: Type = type) -> tree.Expr:
        """The variable, with what it takes to make it `to`."""
        if numbers.wrapped(type, to - known) == to - known:
            return convert(binary("+", name, number(to - known, type)), into)
        return convert(binary("-", name, number(known - to, type)), into)

    size = scope.random.randint(1, 3)
    items = tree.Aggregate(array_of(INT), tuple(map(number, range(size))))
    choices = [
        moved(top if known > 0 else bottom),
        binary("-", number(known + (top if known < 0 else bottom), type), name),
        binary("*", name, number(scope.pick([greatest, least]) // (known or 1) + failing, type)),
        binary(scope.pick("/%"), number(least, type), moved(scope.pick([-1, 1 - failing]))),
        binary("<<", number(1), moved(scope.pick([63 + failing, -failing]))),
        tree.Index(INT, items, moved(scope.pick([size - 1 + failing, -failing]))),
        tree.Index(INT, items, moved(size - 1 + failing, INT)),
    ]
    return scope.pick(choices)
