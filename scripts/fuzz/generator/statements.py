"""Statements. A maker gives a few that belong together, or None where it does not apply."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final

from fuzz.generator import calls, deferrals, expressions, functions, interference, paths, patterns
from fuzz.generator.constants import binary, edge, library, maybe_hidden, number, printed
from fuzz.generator.scope import Scope
from fuzz.model import tree, types
from fuzz.model.types import BOOL, INT, STRING, UNIT, Type


def statement(scope: Scope) -> tree.Body:
    return scope.first_of(_SIMPLE | _COMPOUND if scope.nesting < 2 else _SIMPLE)


def block(scope: Scope) -> tree.Body:
    """It ends in something that can be seen from outside."""
    first = statement(scope) if scope.chance(0.7 if scope.nesting < 2 else 0.3) else ()
    return (*first, *effect(scope))


def effect(scope: Scope) -> tree.Body:
    """A short statement that changes or prints something, or may jump."""
    makers: _Makers = {_assignment: 6, _print: 2, _method: 3, _jump: 1.5, deferrals.simple: 2}
    return scope.first_of(makers)


def declaration(scope: Scope, type: Type | None = None, name: str = "") -> tree.Body:
    type = type or scope.pick_type()
    value = expressions.make(scope, type, _depth(scope))
    mutable = scope.chance(0.75)
    hidden = [n for n, v in scope.variables.items() if v.type == type and n.startswith("v")]
    if (
        not name
        and hidden
        and scope.chance(0.15)
        and (other := scope.pick(hidden)) not in scope.own
    ):
        name = other
    binder: tree.Pattern
    if not name and type.kind == "tuple" and scope.chance(0.3):
        parts = tuple(tree.Bind(scope.declare(part, mutable)) for part in type.parts)
        binder = tree.Destructure("", parts)
    else:
        binder = tree.Bind(scope.declare(type, mutable, name))
    return (tree.Declare(binder, type, value, mutable, annotated=scope.chance(0.5)),)


def _depth(scope: Scope) -> int:
    return scope.pick([1, 2, 2] if scope.nesting == 0 else [1, 1, 2] if scope.nesting < 2 else [1])


def _place(scope: Scope, type: Type | None = None) -> tree.Expr | None:
    wanted = type.__eq__ if type else lambda _: True
    return paths.find(scope, wanted, _depth(scope) - 1, assignable=True)


def _assignment(scope: Scope) -> tree.Body | None:
    if not (place := _place(scope)):
        return None
    if (operators := expressions.operators(place.type)) and scope.chance(0.6):
        operator = scope.pick(operators)
        operand = expressions.right_operand(scope, operator, place.type, _depth(scope))
        return (tree.Assign(place, operator, operand),)
    return (tree.Assign(place, "", expressions.make(scope, place.type, _depth(scope))),)


def _exchange(scope: Scope) -> tree.Body | None:
    if not (one := _place(scope)) or not (other := _place(scope, one.type)):
        return None
    values = [other, expressions.make(scope, one.type, 1)]
    return (tree.Assign(expressions.tuple_of([one, other]), "", expressions.tuple_of(values)),)


def _print(scope: Scope) -> tree.Body | None:
    count = scope.random.randint(1, 2)
    values = [expressions.make(scope, scope.pick_type(), _depth(scope)) for _ in range(count)]
    return (tree.Do(library("print" if scope.chance(0.9) else "write", *values)),)


def _method(scope: Scope) -> tree.Body | None:
    array = paths.find(scope, lambda type: type.kind == "array")
    if array and scope.chance(0.3):
        return (
            tree.Do(library("array.push", array, expressions.make(scope, array.type.parts[0], 1))),
        )
    call = calls.of_library(scope, None, _depth(scope) - 1)
    return (tree.Do(call) if call.type == UNIT else printed(call),) if call else None


def _sorting(scope: Scope) -> tree.Body | None:
    """The order must be consistent and free of effects, or the result is left open."""
    if not (array := paths.find(scope, lambda type: type.kind == "array")):
        return None
    item = array.type.parts[0]
    keys: list[tree.Expr] = [tree.Name(item, "a"), tree.Name(item, "b")]
    if item.fields:
        keys = [tree.Field(item.fields[0], each, 0) for each in keys]
    if not (types.meets(keys[0].type, types.ORD) and types.meets(keys[0].type, types.KEY)):
        return None
    body = (tree.Jump("return", binary(scope.pick("<>"), *keys)),)
    less = tree.Lambda(types.function_of(item, item, BOOL), ("a", "b"), body)
    return (tree.Do(library("special.sort_by", array, less)),)


def _call(scope: Scope) -> tree.Body | None:
    maker = scope.pick([calls.of_function, calls.of_value, calls.of_method])
    call = maker(scope, scope.pick_result(), 1)
    return (tree.Do(call) if scope.chance(0.4) else printed(call),) if call else None


def _unused(scope: Scope) -> tree.Body | None:
    """Dead code, but for its panics and effects."""
    return (tree.Do(expressions.make(scope, scope.pick_type(types.NUM), 2)),)


def _jump(scope: Scope) -> tree.Body | None:
    return (tree.If(expressions.make(scope, BOOL, 1), out),) if (out := jump(scope)) else None


def jump(scope: Scope) -> tree.Body:
    """Empty where there is nothing to leave."""
    if scope.in_loop and scope.chance(0.7):
        return (tree.Jump(scope.pick(["break", "continue"])),)
    return (tree.Jump("return", expressions.make(scope, scope.result, 0)),) if scope.result else ()


def _let_else(scope: Scope) -> tree.Body | None:
    subject = calls.optional_from_library(scope, 0) or patterns.subject(scope, 1)
    inner = scope.inner()
    otherwise = *effect(inner), *(jump(inner) or [tree.Do(library("exit", number(4)))])
    return (tree.LetElse(patterns.pattern(scope, subject.type), subject, otherwise),)


def _joined(inner: Scope) -> tuple[tree.Test, ...]:
    """Further tests for the head of `inner`, which declare their names there."""
    tests = []
    while inner.chance(0.3):
        head = inner.without_jumps()
        if inner.chance(0.5):
            tests.append(tree.Test(expressions.make(head, BOOL, 1)))
        else:
            subject = patterns.subject(head, 0)
            tests.append(tree.Test(subject, patterns.pattern(inner, subject.type)))
    return tuple(tests)


def _stop(scope: Scope) -> tree.Body | None:
    test = expressions.make(scope, BOOL, 1)
    if scope.chance(0.7):
        return (tree.Do(library("assert", test, tree.Literal(STRING, b"no"))),)
    return (tree.If(test, (tree.Do(library("exit", expressions.make(scope, INT, 0))),)),)


def _if(scope: Scope) -> tree.Body | None:
    test = expressions.make(scope, BOOL, _depth(scope))
    otherwise = block(scope.inner()) if scope.chance(0.4) else ()
    return (tree.If(test, block(scope.inner()), otherwise),)


def _if_let(scope: Scope) -> tree.Body | None:
    subject = calls.optional_from_library(scope, 0) or patterns.subject(scope, 1)
    inner = scope.inner()
    pattern = patterns.pattern(inner, subject.type)
    otherwise = effect(scope.inner()) if scope.chance(0.4) else ()
    joined = _joined(inner)
    return (tree.If(subject, block(inner), otherwise, pattern, joined),)


def _match(scope: Scope) -> tree.Body | None:
    return (tree.Do(patterns.match(scope, UNIT, 1, lambda inner: (effect(inner), None))),)


def _assigned_later(scope: Scope) -> tree.Body | None:
    if scope.nesting == 0:  # A function could not use it.
        return None
    type, test = scope.pick_type(), expressions.make(scope, BOOL, 1)
    values = [expressions.make(scope, type, 1) for _ in range(2)]
    name = scope.declare(type, mutable=True)
    yes, no = ((tree.Assign(tree.Name(type, name), "", value),) for value in values)
    return tree.Declare(tree.Bind(name), type, None, True, True), tree.If(test, yes, no)


def _for_range(scope: Scope) -> tree.Body | None:
    type, head = scope.pick_type(types.INTEGER), scope.without_jumps()
    stride = scope.pick([1, 1, 1, 2, 100, *[-1, -3] * types.is_signed(type)])
    step = None if stride == 1 else number(stride, type)
    if scope.chance(0.15):
        step = paths.small(head, type, 0, 3)
    if stride == 1 and scope.chance(0.6):
        start, end = number(0, type), paths.small(head, type, 1, 3)
        end = binary("+", end, number(1, type))
    else:
        least, greatest = types.limits(type)
        last = scope.pick([greatest if stride > 0 else least, edge(scope, type), 3])
        first = min(max(last - stride * scope.random.randint(0, 3) - 1, least), greatest)
        start, end = (maybe_hidden(scope, number(each, type), 0.4) for each in (first, last))
    inner = scope.loop_body()
    return (tree.ForRange(inner.declare(type), start, end, scope.chance(0.4), step, block(inner)),)


def _for_changing_range(scope: Scope) -> tree.Body | None:
    """A range is evaluated once, whatever the body does to the variables that it names."""
    limit, inner = tree.Name(INT, scope.new_name("limit")), scope.loop_body()
    first = tree.Declare(tree.Bind(limit.name), INT, maybe_hidden(scope, number(2), 0.5), True)
    change = tree.Assign(limit, "", paths.small(scope.without_jumps(), INT, 0, 3))
    end, step = scope.pick([(limit, None), (number(5), limit)])
    counter = tree.Name(INT, inner.declare(INT))
    body = (change, printed(counter), *effect(inner))
    return (tree.Block((first, tree.ForRange(counter.name, number(0), end, False, step, body))),)


def _for_each(scope: Scope) -> tree.Body | None:
    head = scope.without_jumps()
    if not (container := paths.find(head, lambda type: type.kind in ("array", "map"))):
        return None
    if scope.chance(0.2):
        container = expressions.make(head, container.type, 1)
    parts = (INT, *container.type.parts)[-2:]
    if scope.chance(0.5):
        parts = container.type.parts[:1]
    inner = scope.loop_body()
    return (tree.ForEach(tuple(inner.declare(each) for each in parts), container, block(inner)),)


def _while(scope: Scope) -> tree.Body | None:
    head, inner = scope.without_jumps(), scope.loop_body()
    turns = inner.declare(INT, name=scope.new_name("turns"))
    start = tree.Declare(tree.Bind(turns), INT, number(0), mutable=True)
    count = tree.Assign(tree.Name(INT, turns), "+", number(1))
    more = binary("<", tree.Name(INT, turns), maybe_hidden(scope, number(3), 0.5))
    if scope.chance(0.6):
        test = binary("&&", more, expressions.make(head, BOOL, 1)) if scope.chance(0.3) else more
        return start, tree.While(test, (count, *block(inner)))
    stop = tree.If(tree.Unary(BOOL, "!", more), (tree.Jump("break"),))
    subject = patterns.subject(head, 0)
    pattern = patterns.pattern(inner, subject.type)
    joined = _joined(inner)
    return start, tree.While(subject, (stop, count, *block(inner)), pattern, joined)


_Makers = dict[Callable[..., tree.Body | None], float]
_SIMPLE: Final[_Makers] = {
    declaration: 4,
    _assignment: 5,
    _print: 3,
    _method: 3,
    _call: 4,
    lambda scope: interference.statement(scope): 2.5,  # Late, as the imports form a cycle.
    _exchange: 0.7,
    _jump: 1,
    _unused: 0.7,
    _sorting: 0.2,
    _stop: 0.2,
}
_COMPOUND: Final[_Makers] = {
    _if: 1.5,
    _if_let: 1,
    _let_else: 0.8,
    lambda scope: functions.local_function(scope): 0.8,
    _match: 1.2,
    _assigned_later: 0.5,
    _for_range: 2,
    _for_changing_range: 0.2,
    _for_each: 2.5,
    _while: 1,
}
