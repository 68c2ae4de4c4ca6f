"""Operations whose later operand changes what an earlier one came from, as in `a[i] += shrink(a)`.

They show whether each part is evaluated once, in its turn, and checked when the language says.
"""

from __future__ import annotations

from dataclasses import replace

from fuzz.generator import expressions, paths
from fuzz.generator.constants import binary, library, number, printed
from fuzz.generator.scope import Scope
from fuzz.model import tree
from fuzz.model.types import INT


def statement(scope: Scope) -> tree.Body | None:
    if scope.nesting > 1:
        return None
    if not (place := paths.find(scope, lambda _: True, assignable=True)):
        return None
    if isinstance(place, tree.Name) and scope.chance(0.6):
        return None
    inner = scope.inner()
    aliases: list[tree.Declare] = []
    if scope.chance(0.7):
        place = _through_locals(inner, place, aliases)
    arm = tree.Arm(tree.Bind(), None, _change(inner, place), expressions.make(inner, place.type, 0))
    later = tree.Match(place.type, number(0), (arm,))
    operator = scope.pick(["", *expressions.operators(place.type)[:3:2]])
    uses = [printed(place, later), *[tree.Assign(place, operator, later)] * 2]
    uses += [printed(binary(operator, place, later))] if operator else []
    return (tree.Block((*aliases, scope.pick(uses), printed(_steps(place)[-1]))),)


def _steps(place: tree.Expr) -> list[tree.Expr]:
    """The place, what holds it, and so on out to its variable."""
    return [place, *_steps(place.of)] if isinstance(place, tree.Field | tree.Index) else [place]


def _through_locals(scope: Scope, place: tree.Expr, aliases: list[tree.Declare]) -> tree.Expr:
    """The same path from local variables, which a compiler reads later than it does globals."""

    def local(value: tree.Expr) -> tree.Expr:
        name = scope.declare(value.type, mutable=True)
        aliases.append(tree.Declare(tree.Bind(name), value.type, value, mutable=True))
        return tree.Name(value.type, name)

    match place:
        case tree.Index(_, of, index):
            return replace(place, of=_through_locals(scope, of, aliases), index=local(index))
        case tree.Field(_, of):
            return replace(place, of=_through_locals(scope, of, aliases))
    return local(place)


def _change(scope: Scope, place: tree.Expr) -> tree.Body:
    steps = _steps(place)
    parts = [*steps, *(step.index for step in steps if isinstance(step, tree.Index))]
    changes: list[tree.Stmt] = []
    for part in parts:
        if part.type.kind == "array":
            item = expressions.make(scope, part.type.parts[0], 0)
            changes.append(tree.Do(library("array.push", part, item)))
            changes.append(tree.Do(tree.LibraryCall(item.type, "array.pop", (part,))))
        if part.type.kind == "map":
            changes.append(tree.Do(library("map.clear", part)))
        if _is_assignable(scope, part):
            flipped = binary("^", part, number(1)) if part.type == INT else None
            changes += [
                tree.Assign(part, "", flipped or expressions.fresh(scope, part.type, 0))
            ] * 2
    return (scope.pick(changes),)


def _is_assignable(scope: Scope, place: tree.Expr) -> bool:
    match place:
        case tree.Name(_, name):
            return name in scope.variables and scope.variables[name].mutable
        case tree.Field(_, of):
            return of.type.kind == "class" or _is_assignable(scope, of)
    return isinstance(place, tree.Index) and place.of.type.kind != "string"
