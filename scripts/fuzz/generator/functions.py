"""Functions, methods and lambdas. A function is written when a call first wants one."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Final

from fuzz.generator import expressions, statements
from fuzz.generator.constants import binary, number, plus, printed
from fuzz.generator.scope import Scope
from fuzz.model import tree, types
from fuzz.model.types import INT, OPTION, RESULT, STRING, Declaration, Type, function_of

FUEL: Final = "fuel"
"""Starts the name of a parameter that bounds a recursion."""

PRIVATE: Final = "private"
"""Starts the name of a function that only its maker knows how to call."""

_IN_MODULE: Final = f"{tree.MODULE}."
_GENERIC: Final = (types.T, types.T, types.EQ, types.ORD, types.NUM, types.NUM, types.ACTS)


def in_sight(scope: Scope) -> list[tree.Function]:
    return [
        function
        for function in scope.draft.functions
        if not (function.owner or function.name.startswith(PRIVATE))
        and function.name.startswith(_IN_MODULE) >= scope.in_module
    ]


def new_function(caller: Scope, result: Type) -> tree.Function | None:
    if types.parameters_in(result):
        return None
    in_module = caller.in_module or (caller.has("module") and _is_portable(result))
    scope = _function_scope(caller, in_module)
    name = _IN_MODULE * in_module + scope.new_name("fun")
    parameters = []
    if scope.has("generic") and scope.chance(0.6):
        parameter = scope.pick(_GENERIC[:-1] if in_module else _GENERIC)
        if not any(types.meets(each, parameter) for each in caller.types):
            return None
        result = _abstracted(result, parameter)
        around = [types.array_of(parameter)] * scope.has("array")
        around += [function_of(parameter, parameter)] * scope.has("closure")
        scope.types = [*scope.types, parameter, parameter, parameter, *around]
        parameters.append(parameter)
    parameters += [scope.pick_type() for _ in range(scope.random.randint(0, 2))]
    scope.result = result
    names = [scope.declare(each) for each in parameters]
    if not types.parameters_in(*parameters) and scope.chance(0.25):
        function = _recursive(scope, name, names, function_of(INT, *parameters, result))
    else:
        function = tree.Function(name, tuple(names), function_of(*parameters, result), _body(scope))
    scope.draft.functions.append(function)
    return function


def add_members(top: Scope, declaration: Declaration) -> None:
    """Give a type its methods, and perhaps a default for its last field."""
    if declaration.parameters:
        return
    itself, is_interface = declaration(), declaration.kind == "interface"
    may_inherit = top.has("defaults") and top.chance(0.6)
    acts = top.has("defaults") if is_interface else declaration.is_actor and not may_inherit
    signatures = [("act", INT)] * acts
    if top.chance(0.3) and not is_interface:
        signatures.append((top.new_name("method"), top.pick_result()))
    for name, result in signatures:
        scope = replace(_function_scope(top), result=result, nesting=2)
        names = scope.declare(itself, name="self"), scope.declare(INT, name="n")
        type = function_of(itself, INT, result)
        top.draft.functions.append(tree.Function(name, names, type, _body(scope), declaration))
    if itself.fields and top.chance(0.25):
        shown = tree.Field(itself.fields[-1], tree.Name(itself, "self"), len(itself.fields) - 1)
        body = (tree.Jump("return", tree.Format(STRING, (tree.Hole(b"#", shown),))),)
        method = tree.Function("to_string", ("self",), function_of(itself, STRING), body)
        top.draft.functions.append(replace(method, owner=declaration))
    if len(itself.fields) > 1 and top.chance(0.25):
        scope = replace(_function_scope(top), result=itself.fields[-1], nesting=2)
        name, type = top.new_name("default"), function_of(itself.fields[-1])
        top.draft.functions.append(tree.Function(name, (), type, _body(scope)))
        declaration.default = name
    elif len(itself.fields) > 1 and itself.fields[-1] == INT and top.chance(0.5):
        declaration.literal_default = top.random.randint(-1, 3)


def local_function(scope: Scope) -> tree.Body | None:
    """A `def` in a block that calls itself, and a call of it."""
    outer = scope.inner()
    inner = replace(outer.inner(), result=(result := scope.pick_result()), in_loop=False)
    parameters = [scope.pick_type() for _ in range(scope.random.randint(0, 2))]
    type = function_of(INT, *parameters, result)
    made = _recursive(inner, scope.new_name("local"), [*map(inner.declare, parameters)], type)
    arguments = (
        number(scope.random.randint(0, 3)),
        *(expressions.make(outer, p, 1) for p in parameters),
    )
    call = tree.Call(result, tree.Name(type, made.name), arguments)
    declared = tree.LocalFunction(made.name, tree.Lambda(type, made.parameters, made.body))
    return (tree.Block((declared, *statements.effect(outer), printed(call))),)


def function_value(scope: Scope, type: Type, depth: int) -> tree.Expr:
    named = [each for each in in_sight(scope) if each.type == type]
    if named and not types.parameters_in(type) and scope.chance(0.5):
        return tree.Name(type, scope.pick(named).name)
    inner = replace(scope.inner(), result=type.parts[-1], in_loop=False)
    names = tuple(inner.declare(each) for each in type.parts[:-1])
    effects = statements.effect(inner) if inner.nesting < 3 and scope.chance(0.5) else ()
    value = expressions.make(inner, type.parts[-1], 1 if inner.nesting < 3 else min(depth, 0))
    return tree.Lambda(type, names, (*effects, tree.Jump("return", value)))


def _function_scope(caller: Scope, in_module: bool = False) -> Scope:
    draft = caller.draft
    return Scope(
        draft,
        [each for each in draft.types if _is_portable(each) >= in_module],
        {name: v for name, v in draft.globals.items() if name.startswith(_IN_MODULE) >= in_module},
        in_module=in_module,
        nesting=caller.nesting + 1,
    )


def _is_portable(type: Type) -> bool:
    """Whether the module, which cannot see the main file's declarations, can name it."""
    return all(part.declaration in (None, OPTION, RESULT) for part in type.walk())


def _abstracted(type: Type, parameter: Type) -> Type:
    """The type with the parameter in place of itself or its element, if one meets the bound."""
    if (type.kind == "array" or type.declaration is OPTION) and types.meets(
        type.parts[0], parameter
    ):
        return type._replace(parts=(parameter,))
    return parameter if types.meets(type, parameter) else type


def _body(scope: Scope) -> tree.Body:
    assert scope.result
    first = statements.block(scope) if scope.nesting < 2 else statements.effect(scope)
    return (*first, tree.Jump("return", expressions.make(scope, scope.result, 1)))


def _recursive(scope: Scope, name: str, names: Sequence[str], type: Type) -> tree.Function:
    """A function that calls itself until its fuel is gone, in a tail call or not."""
    *parameters, result = type.parts[1:]
    fuel = scope.declare(INT, name=scope.new_name(FUEL))
    spent = binary("<=", tree.Name(INT, fuel), number(0))
    last = expressions.make(scope, result, 1)
    passed = [expressions.make(scope, each, 1) for each in parameters]
    again = tree.Call(result, tree.Name(type, name), (plus(tree.Name(INT, fuel), -1), *passed))
    stop = tree.If(spent, (tree.Jump("return", last),))
    body: tree.Body
    if scope.chance(0.4):
        body = (
            *statements.effect(scope),
            tree.Jump("return", tree.Choice(result, spent, last, again)),
        )
    elif scope.chance(0.5):
        body = (stop, *statements.effect(scope), tree.Jump("return", again))
    else:
        body = (stop, tree.Declare(tree.Bind(scope.declare(result)), result, again), *_body(scope))
    return tree.Function(name, (fuel, *names), type, body)
