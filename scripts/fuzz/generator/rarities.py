"""Forms that the general makers never or hardly ever write. `fuzz reach` shows which those are."""

from __future__ import annotations

from fuzz.generator import expressions
from fuzz.generator.constants import binary, constant, library, maybe_hidden, number, plus, printed
from fuzz.generator.functions import PRIVATE
from fuzz.generator.scope import Scope
from fuzz.model import tree, types
from fuzz.model.library import ROUTINES
from fuzz.model.types import ACTOR, ACTS, BOOL, INT, OPTION, STRING, T, Type, U, V, function_of


def statement(scope: Scope) -> tree.Body:
    makers = [_long_literal, _long_format, _against_none, _inside_a_map, _discards, _plain_assert]
    makers += [_routine_as_value, _rotating_recursion, _rotating_recursion, _generic_actor]
    makers.append(_triple_quotes)
    return scope.first_of(dict.fromkeys(makers, 1))


def _simple(scope: Scope, type: Type) -> tree.Expr:
    return expressions.make(scope, type, 0)


def _long_literal(scope: Scope) -> tree.Body | None:
    type = scope.pick([BOOL, STRING, *types.NUMBERS])
    items: list[tree.Expr] = [
        tree.Literal(type, constant(scope, type)) for _ in range(scope.pick([17, 33, 130]))
    ]
    for _ in range(scope.random.randint(0, 2)):
        items[scope.random.randrange(len(items))] = expressions.make(scope, type, 1)
    array = tree.Aggregate(types.array_of(type), tuple(items))
    name = scope.declare(array.type)
    declared = tree.Declare(tree.Bind(name), array.type, array, annotated=True)
    return declared, printed(tree.Name(array.type, name))


def _long_format(scope: Scope) -> tree.Body | None:
    holes = (tree.Hole(b",", number(index)) for index in range(scope.random.randint(15, 34)))
    last = tree.Hole(b"", expressions.make(scope, scope.pick_type(), 1))
    return (printed(tree.Format(STRING, (*holes, last))),)


def _triple_quotes(scope: Scope) -> tree.Body | None:
    texts = (b"", b"\n", b' "a"\n  b ', b"\n\n\t{", b"\\")
    variables = [tree.Name(type, name) for name, (type, _) in scope.variables.items()]
    holes = tuple(tree.Hole(scope.pick(texts), scope.pick(variables)) for _ in range(3))
    return (printed(tree.Format(STRING, holes, margin=scope.pick(["", "  ", "\t "]))),)


def _against_none(scope: Scope) -> tree.Body | None:
    type = OPTION(scope.pick_type())
    none = tree.Construct(type, "None", ())
    return (
        (printed(*(binary(each, _simple(scope, type), none) for each in ("==", "!="))),)
        if types.meets(type, types.EQ)
        else None
    )


def _inside_a_map(scope: Scope) -> tree.Body | None:
    held = scope.pick_type()
    pair = types.tuple_of(INT, held)
    table = tree.Name(types.map_of(INT, pair), scope.new_name("table"))
    entries = tree.Aggregate(table.type, (number(1), _simple(scope, pair)))
    entry = tree.Index(pair, table, maybe_hidden(scope, number(1), 0.5))
    key = tree.Name(INT, scope.new_name("key"))
    body = (
        tree.Declare(tree.Bind(table.name), table.type, entries),
        tree.Assign(tree.Field(INT, entry, 0), "^", expressions.make(scope, INT, 1)),
        tree.Assign(tree.Field(held, entry, 1), "", _simple(scope, held)),
        tree.ForEach((key.name, "_"), table, (printed(key, table),)),
    )
    return (tree.Block(body),)


def _discards(scope: Scope) -> tree.Body | None:
    type = scope.pick_type()
    kept, nowhere = tree.Name(type, scope.new_name("kept")), tree.Name(type, "_")
    target = expressions.tuple_of([nowhere, expressions.tuple_of([kept, nowhere])])
    body = (
        tree.Declare(tree.Bind(kept.name), type, _simple(scope, type), mutable=True),
        tree.Assign(tree.Name(INT, "_"), "", expressions.make(scope, INT, 2)),
        tree.Assign(target, "", expressions.make(scope, target.type, 1)),
        printed(kept),
    )
    return (tree.Block(body),)


def _plain_assert(scope: Scope) -> tree.Body | None:
    return (tree.Do(library("assert", expressions.make(scope, BOOL, 1))),)


def _routine_as_value(scope: Scope) -> tree.Body | None:
    routine = ROUTINES[scope.pick(["math.floor", "math.is_nan", "ffs", "fabsf"])]
    type = function_of(*routine.parameters, routine.result)
    value = tree.Name(type, scope.new_name("routine"))
    call = tree.Call(routine.result, value, (_simple(scope, routine.parameters[0]),))
    declared = tree.Declare(tree.Bind(value.name), type, tree.Name(type, routine.name))
    return (tree.Block((declared, printed(call))),)


def _rotating_recursion(scope: Scope) -> tree.Body | None:
    """Tail calls that turn their type arguments round both ways: a cycle with two entries."""
    callee = tree.Name(function_of(T, U, V, INT, STRING), scope.new_name(PRIVATE))
    a, b, c, fuel = map(tree.Name, callee.type.parts, ("a", "b", "c", "fuel"))

    def again(*values: tree.Expr) -> tree.Stmt:
        return tree.Jump("return", tree.Call(STRING, callee, (*values, plus(fuel, -1)), T))

    text = tree.Format(STRING, (tree.Hole(b"#", a), tree.Hole(b" ", fuel)))
    body = (
        tree.If(binary("<=", fuel, number(0)), (tree.Jump("return", text),)),
        printed(text),
        tree.If(binary("==", binary("%", fuel, number(3)), number(0)), (again(b, c, a),)),
        again(c, a, b),
    )
    turn = tree.Name(INT, scope.new_name("turn"))
    values = [_simple(scope, scope.pick_type()) for _ in range(3)]
    call = tree.Call(STRING, callee, (*values, plus(turn, 3)), T)
    scope.draft.functions.append(
        tree.Function(callee.name, ("a", "b", "c", "fuel"), callee.type, body)
    )
    return (
        tree.ForRange(
            turn.name, number(0), maybe_hidden(scope, number(3), 1), False, None, (printed(call),)
        ),
    )


def _generic_actor(scope: Scope) -> tree.Body | None:
    """A bounded parameter stands for a type, or for the interface itself, and is converted."""
    if ACTOR not in scope.types:
        return None
    callee, actor = (
        tree.Name(function_of(ACTS, ACTOR), scope.new_name(PRIVATE)),
        tree.Name(ACTS, "a"),
    )
    act = tree.MethodCall(INT, actor, "act", (number(1),))
    body = printed(act), tree.Jump("return", tree.Convert(ACTOR, actor))
    type = scope.pick_type(ACTS)
    call = tree.Call(ACTOR, callee, (_simple(scope, type),), type)
    scope.draft.functions.append(tree.Function(callee.name, ("a",), callee.type, body))
    return (printed(tree.MethodCall(INT, call, "act", (number(2),))),)
