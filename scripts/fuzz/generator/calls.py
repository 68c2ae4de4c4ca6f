"""Calls that give a value of a wanted type. A maker gives None where it finds nothing to call."""

from __future__ import annotations

from collections.abc import Sequence

from fuzz.generator import expressions, functions, paths
from fuzz.generator.scope import Scope
from fuzz.model import tree
from fuzz.model.library import ROUTINES
from fuzz.model.types import (
    ACTS,
    INT,
    OPTION,
    RESULT,
    Type,
    meets,
    parameters_in,
    substitute,
    unify,
)


def of_library(scope: Scope, type: Type | None, depth: int) -> tree.Expr | None:
    """Without a type, the call is of a method of some container in sight, whatever it gives."""
    candidates = []
    for name, routine in ROUTINES.items():
        binding: dict[Type, Type] = {}
        if not scope.has(routine.group):
            continue
        if unify(routine.result, type, binding) if type else routine.parameters[0].parts:
            candidates.append((name, routine, binding))
    if not candidates:
        return None
    name, routine, binding = scope.pick(candidates)
    first, *rest = routine.parameters
    receiver = None
    if first.parts:
        receiver = paths.find(scope, lambda held: unify(first, held, dict(binding)), depth)
        if receiver:
            unify(first, receiver.type, binding)
        elif type is None or first.kind == "map" or first.declaration is RESULT:
            return None
    if not _bind_the_rest(scope, routine.parameters, binding):
        return None
    result = substitute(routine.result, binding)
    if result.declaration is RESULT and parameters_in(result):
        return None
    arguments = [receiver or expressions.make(scope, substitute(first, binding), depth)]
    for each in rest:
        if each == INT:  # An index or a count.
            arguments.append(paths.small(scope, INT, depth))
        else:
            arguments.append(expressions.make(scope, substitute(each, binding), depth))
    return tree.LibraryCall(result, name, tuple(arguments))


def optional_from_library(scope: Scope, depth: int) -> tree.Expr | None:
    return of_library(scope, OPTION(scope.pick_type()), depth)


def of_function(scope: Scope, type: Type, depth: int) -> tree.Expr | None:
    known = [
        function
        for function in functions.in_sight(scope)
        if unify(function.type.parts[-1], type, {})
    ]
    if known and scope.chance(0.75):
        function = scope.pick(known)
    elif scope.nesting < 2 and (made := functions.new_function(scope, type)):
        function = made
    else:
        return None
    binding: dict[Type, Type] = {}
    *parameters, result = function.type.parts
    if not (unify(result, type, binding) and _bind_the_rest(scope, parameters, binding)):
        return None
    arguments = [
        paths.small(scope, INT, depth, 7)
        if name.startswith(functions.FUEL)
        else expressions.make(scope, substitute(each, binding), depth)
        for name, each in zip(function.parameters, parameters, strict=True)
    ]
    callee = tree.Name(function.type, function.name)
    return tree.Call(type, callee, tuple(arguments), next(iter(binding.values()), None))


def of_value(scope: Scope, type: Type, depth: int) -> tree.Expr | None:
    callee = paths.find(scope, lambda held: held.kind == "fn" and held.parts[-1] == type, depth)
    if callee is None:
        return None
    return tree.Call(type, callee, _arguments(scope, callee.type.parts[:-1], depth))


def of_method(scope: Scope, type: Type, depth: int) -> tree.Expr | None:
    if type == INT and (actor := paths.find(scope, lambda held: meets(held, ACTS), depth)):
        return tree.MethodCall(INT, actor, "act", _arguments(scope, [INT], depth))
    methods = [f for f in scope.draft.functions if f.owner and f.type.parts[-1] == type]
    if scope.in_module or not methods:
        return None
    method = scope.pick(methods)
    receiver, *arguments = _arguments(scope, method.type.parts[:-1], depth)
    return tree.MethodCall(type, receiver, method.name, tuple(arguments))


def _arguments(scope: Scope, types: Sequence[Type], depth: int) -> tuple[tree.Expr, ...]:
    return tuple(expressions.make(scope, each, depth) for each in types)


def _bind_the_rest(scope: Scope, types: Sequence[Type], binding: dict[Type, Type]) -> bool:
    for parameter in parameters_in(*types):
        if parameter not in binding:
            choices = [each for each in scope.types if meets(each, parameter)]
            if not choices:
                return False
            binding[parameter] = scope.pick(choices)
    return True
