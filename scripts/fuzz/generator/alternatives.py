"""Patterns with `|` whose sides bind the same names to different parts of one value."""

from __future__ import annotations

from collections.abc import Iterator

from fuzz.generator import expressions
from fuzz.generator.constants import maybe_hidden, number, printed
from fuzz.generator.scope import Scope
from fuzz.model import tree
from fuzz.model.types import INT, OPTION, RESULT, UNIT, Type, tuple_of

_Place = tuple[int, ...]
"""The way from the whole value to a part of it."""


def statement(scope: Scope) -> tree.Body:
    held = scope.pick([INT, scope.pick_type()])
    subject = expressions.tuple_of([_part(scope, held, scope.pick([0, 0, 1, 2])) for _ in range(2)])
    places = [*_places(subject)]
    inner = scope.inner()
    names = [inner.declare(held) for _ in range(min(len(places) - 1, scope.pick([1, 1, 2])))]
    scope.random.shuffle(places)
    sides = tuple(
        _side(scope, subject, (), dict(zip((places * 3)[start:], names, strict=False)))
        for start in range(scope.pick([2, 2, 2, 3]))
    )
    shown = (printed(*(tree.Name(held, name) for name in names)),)
    otherwise = (printed(number(-1)),)
    if scope.chance(0.5):
        return (tree.If(subject, shown, otherwise, tree.Either(sides)),)
    arms = (
        tree.Arm(tree.Either(sides), None, shown, None),
        tree.Arm(tree.Bind(), None, otherwise, None),
    )
    return (tree.Do(tree.Match(UNIT, subject, arms)),)


def _part(scope: Scope, held: Type, depth: int) -> tree.Expr:
    """Pairs of a value to bind and a small number to test, in tuples and variants."""
    if depth == 0 or scope.chance(0.5):
        flag = maybe_hidden(scope, number(scope.random.randint(0, 1)), 0.6)
        return tree.Aggregate(tuple_of(held, INT), (expressions.fresh(scope, held, -1), flag))
    first = _part(scope, held, depth - 1)
    if scope.chance(0.3):
        return expressions.tuple_of([first, _part(scope, held, 0)])
    if scope.chance(0.5):
        return tree.Construct(OPTION(first.type), "Some", (first,))
    return tree.Construct(RESULT(first.type, first.type), scope.pick(["Ok", "Err"]), (first,))


def _inner_parts(value: tree.Expr) -> tuple[tree.Expr, ...]:
    """Nothing for a pair."""
    if isinstance(value, tree.Construct):
        return value.arguments
    assert isinstance(value, tree.Aggregate)
    return () if value.items[1].type == INT else value.items


def _places(value: tree.Expr, place: _Place = ()) -> Iterator[_Place]:
    if not _inner_parts(value):
        yield place
    for index, part in enumerate(_inner_parts(value)):
        yield from _places(part, (*place, index))


def _side(scope: Scope, value: tree.Expr, place: _Place, names: dict[_Place, str]) -> tree.Pattern:
    """It binds the names at their places, and is likely to fit."""
    if not any(each[: len(place)] == place for each in names) and scope.chance(0.85):
        return tree.Bind()
    if not (parts := _inner_parts(value)):
        flag = scope.pick([tree.Between(0, 0), tree.Between(1, 1), tree.Between(0, 1), tree.Bind()])
        return tree.Destructure("", (tree.Bind(names.get(place, "_")), flag))
    case = value.case if isinstance(value, tree.Construct) else ""
    case = scope.pick(["Ok", "Err", case]) if value.type.declaration is RESULT else case
    inner = (_side(scope, part, (*place, index), names) for index, part in enumerate(parts))
    return tree.Destructure(case, tuple(inner))
