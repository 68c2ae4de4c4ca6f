"""Ways into the variables in sight, such as `v1`, `v1.f0` and `v1[i].f0`."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple

from fuzz.generator import expressions
from fuzz.generator.constants import binary, length, maybe_hidden, number, plus
from fuzz.generator.scope import Scope
from fuzz.model import tree
from fuzz.model.types import INT, INTEGER, STRING, U8, Type


class _Path(NamedTuple):
    variable: str
    steps: tuple[tuple[int | None, Type], ...]
    """Each is a field's number or else None for an element, and the type that it reaches."""
    type: Type
    assignable: bool


def find(
    scope: Scope, wanted: Callable[[Type], bool], depth: int = 0, assignable: bool = False
) -> tree.Expr | None:
    """A path to a value of a wanted type. The latest variables are the likeliest."""
    found = [
        path
        for name, (type, mutable) in scope.variables.items()
        for path in _onward(_Path(name, (), type, mutable))
        if path.assignable >= assignable and wanted(path.type)
    ]
    if not found:
        return None
    [path] = scope.random.choices(found, range(2, len(found) + 2))
    expr: tree.Expr = tree.Name(scope.variables[path.variable].type, path.variable)
    for field, type in path.steps:
        if field is None:
            expr = tree.Index(type, expr, key_of(scope, expr, depth))
        else:
            expr = tree.Field(type, expr, field)
    return expr


def _onward(path: _Path) -> Iterator[_Path]:
    yield path
    if len(path.steps) == 3:
        return
    steps: list[tuple[int | None, Type]] = list(enumerate(path.type.fields))
    if path.type.kind in ("array", "map", "string"):
        steps.append((None, U8 if path.type == STRING else path.type.parts[-1]))
    shared = path.type.kind in ("array", "map", "class")
    assignable = shared or (path.assignable and path.type != STRING)
    for step in steps:
        yield from _onward(_Path(path.variable, (*path.steps, step), step[1], assignable))


def key_of(scope: Scope, container: tree.Expr, depth: int) -> tree.Expr:
    """An index or key that the container is likely to have."""
    if container.type.kind == "map":
        key = container.type.parts[0]
        return usual_key(scope, key) if scope.chance(0.6) else expressions.make(scope, key, depth)
    if isinstance(container, tree.Name) and scope.chance(0.15):
        return plus(length(container), -1)
    return small(scope, INT if scope.chance(0.8) else scope.pick_type(INTEGER), depth)


def usual_key(scope: Scope, type: Type) -> tree.Expr:
    """The key that most maps are given."""
    return expressions.plainest(type) or expressions.make(scope, type, 0)


def small(scope: Scope, type: Type, depth: int, most: int = 1) -> tree.Expr:
    """An integer that is nearly always from 0 to `most`, which is one below a power of two."""
    if scope.chance(0.5):
        return maybe_hidden(scope, number(scope.random.randint(0, most), type), 0.3)
    value = expressions.make(scope, type, depth)
    if isinstance(value, tree.Literal):
        value = maybe_hidden(scope, value, 1)
    return value if scope.chance(0.1) else binary("&", value, number(most, type))
