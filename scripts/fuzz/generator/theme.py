"""The features and types of one program.

Each program has only a few, so that they meet each other often and it stays quick to compile.
"""

from __future__ import annotations

from random import Random
from typing import Final, Literal

from fuzz.generator.scope import Draft, Scope
from fuzz.model import tree, types
from fuzz.model.types import ACTOR, BOOL, INT, OPTION, RESULT, STRING, Declaration, T, Type

_FEATURES: Final = {
    "array": 0.6,
    "map": 0.12,
    "string": 0.5,
    "tuple": 0.25,
    "struct": 0.35,
    "class": 0.35,
    "enum": 0.35,
    "option": 0.25,
    "result": 0.12,
    "closure": 0.35,
    "interface": 0.2,
    "defaults": 0.5,
    "generic": 0.3,
    "spec": 0.15,
    "module": 0.12,
    "main": 0.3,
    "loops": 0.4,
    "boundary cases": 0.4,
    "algebra": 0.4,
    "alternatives": 0.3,
    "rarities": 0.5,
    "c": 0.2,
    "defer": 0.5,
}
"""The chance that a program has each."""

_KINDS: Final = ("array", "map", "tuple", "struct", "class", "enum", "option", "result", "closure")


def choose_theme(random: Random) -> Scope:
    """The top-level scope of an empty program."""
    features = [name for name, chance in _FEATURES.items() if random.random() < chance]
    draft = Draft(random, frozenset([*features, "number"]))
    scope = Scope(draft, draft.types)
    if scope.has("module"):
        draft.zero = f"{tree.MODULE}.zero"
    draft.types += [INT, BOOL, *random.sample(types.NUMBERS, random.randint(1, 2))]
    draft.types += [STRING, STRING] * scope.has("string")
    kinds = [kind for kind in _KINDS if scope.has(kind)]
    kinds += ["array"] * (scope.has("array") and scope.chance(0.4))
    for kind in random.sample(kinds, len(kinds)):
        draft.types += [_compound(scope, kind)] * 2
    actors = [each for each in draft.declarations if not each.parameters]
    if scope.has("interface") and actors and ACTOR.declaration:
        for actor in actors:
            actor.is_actor = True
        draft.declarations.append(ACTOR.declaration)
        draft.types += [ACTOR, *[types.array_of(ACTOR)] * scope.has("array")]
    return scope


def _compound(scope: Scope, kind: str) -> Type:
    match kind:
        case "array":
            return types.array_of(_part(scope))
        case "map":
            return types.map_of(scope.pick_type(types.KEY), _part(scope))
        case "tuple":
            return types.tuple_of(*_parts(scope, 2, 3))
        case "option":
            return OPTION(_part(scope))
        case "result":
            return RESULT(_part(scope), _part(scope))
        case "closure":
            return types.function_of(*_parts(scope, 0, 2), scope.pick_result())
        case "struct":
            return _declared(scope, "struct")
        case "class":
            return _declared(scope, "class")
    return _declared(scope, "enum")


def _declared(scope: Scope, kind: Literal["struct", "class", "enum"]) -> Type:
    parameters = (T,) if scope.has("generic") and scope.chance(0.4) else ()
    declaration = Declaration(scope.new_name(kind.title()), kind, parameters)
    itself = declaration(*parameters)
    if kind == "enum":
        payloads = [_parts(scope, 0, 2) for _ in range(scope.random.randint(1, 3))]
        payloads[-1] += parameters
        if scope.chance(0.4):
            held = scope.pick([itself, itself, types.array_of(itself)])
            payloads.append((*_parts(scope, 0, 1), held))
        declaration.cases = {scope.new_name("Case"): payload for payload in payloads}
    else:
        link = (OPTION(itself),) if kind == "class" and not parameters and scope.chance(0.3) else ()
        declaration.cases = {declaration.name: (*parameters, *link, *_parts(scope, 1, 3))}
    scope.draft.declarations.append(declaration)
    return declaration(*[_part(scope) for _ in parameters])


def _parts(scope: Scope, fewest: int, most: int) -> tuple[Type, ...]:
    return tuple(_part(scope) for _ in range(scope.random.randint(fewest, most)))


def _part(scope: Scope) -> Type:
    if scope.chance(0.15):  # Odd sizes make for odd layouts.
        return scope.pick([*types.NUMBERS, types.UNIT])
    return scope.pick(type for type in scope.types if _weight(type) < 7)


def _weight(type: Type, around: tuple[Type, ...] = ()) -> int:
    """About how many literals it takes to write a value."""
    if type in around:
        return 1
    cases = list(type.cases.values()) or [type.parts * 2]
    return max(1, *(sum(_weight(each, (*around, type)) for each in held) for held in cases))
