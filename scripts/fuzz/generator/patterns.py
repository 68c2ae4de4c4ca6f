"""Patterns, and the arms of a `match`."""

from __future__ import annotations

from collections.abc import Callable

from fuzz.generator import expressions, paths
from fuzz.generator.constants import constant
from fuzz.generator.scope import Scope
from fuzz.model import tree
from fuzz.model.types import BOOL, STRING, WIDTHS, Type

ArmMaker = Callable[[Scope], tuple[tree.Body, tree.Expr | None]]


def subject(scope: Scope, depth: int) -> tree.Expr:
    if scope.chance(0.6) and (found := paths.find(scope, lambda t: t.kind == "enum", depth)):
        return found
    parts = [
        expressions.make(scope, scope.pick_type(), depth) for _ in range(scope.pick([1, 1, 2]))
    ]
    return parts[0] if len(parts) == 1 else expressions.tuple_of(parts)


def match(scope: Scope, type: Type, depth: int, make_arm: ArmMaker) -> tree.Expr:
    matched = subject(scope, depth)
    arms = []
    for _ in range(scope.random.randint(0 if matched.type.kind == "enum" else 1, 2)):
        inner = scope.inner()
        tried = pattern(inner, matched.type)
        guarded = isinstance(tried, tree.Bind) or scope.chance(0.3)
        guard = expressions.make(inner, BOOL, 1) if guarded else None
        arms.append(tree.Arm(tried, guard, *make_arm(inner)))
    by_variant = matched.type.kind == "enum" and (not arms or scope.chance(0.3))
    for variant, fields in matched.type.cases.items() if by_variant else [("", (matched.type,))]:
        inner = scope.inner()
        names = tuple(tree.Bind(inner.declare(each)) for each in fields)
        rest = tree.Destructure(variant, names) if by_variant else names[0]
        arms.append(tree.Arm(rest, None, *make_arm(inner)))
    return tree.Match(type, matched, tuple(arms))


def pattern(scope: Scope, type: Type, depth: int = 2, binds: bool = True) -> tree.Pattern:
    """Its names are declared in the scope."""
    if depth > 0 and scope.chance(0.15):
        return tree.Either(tuple(pattern(scope, type, depth - 1, binds=False) for _ in range(2)))
    if depth == 2 or scope.chance(0.6):
        if type in WIDTHS and scope.chance(0.5):
            return tree.Between(*sorted([constant(scope, type), constant(scope, type)]))
        if type in WIDTHS or type in (BOOL, STRING):
            return tree.Between(value := constant(scope, type), value)
        if type.kind in ("enum", "tuple") and depth >= 0:
            case, fields = scope.pick(type.cases.items())
            parts = tuple(pattern(scope, each, depth - 1, binds) for each in fields)
            return tree.Destructure(case if type.kind == "enum" else "", parts)
    return tree.Bind(scope.declare(type) if binds and scope.chance(0.8) else "_")
