"""Expressions of a given type. A maker gives None where it does not apply."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Final

from fuzz.generator import calls, functions, paths, patterns, statements
from fuzz.generator.constants import COMPARISONS, binary, constant, library, literal, number
from fuzz.generator.scope import Scope
from fuzz.model import tree, types
from fuzz.model.types import (
    ACTOR,
    BOOL,
    BOUNDS,
    FLOATS,
    INT,
    NUM,
    NUMBERS,
    OPTION,
    RESULT,
    STRING,
    WIDTHS,
    Type,
)


def make(scope: Scope, type: Type, depth: int) -> tree.Expr:
    """`depth` is the most operations that may stand one inside another."""
    if depth > 0 and scope.chance(0.85):
        return scope.first_of(_MAKERS, type, depth - 1)
    if type in BOUNDS or scope.chance(0.7 if type in NUMBERS else 0.9):
        found = _path(scope, type, depth - 1) if depth > -2 else None
        if found := found or _variable(scope, type):
            return found
    return fresh(scope, type, depth - 1)


def tuple_of(items: Sequence[tree.Expr]) -> tree.Expr:
    return tree.Aggregate(types.tuple_of(*(item.type for item in items)), tuple(items))


def plainest(type: Type) -> tree.Expr | None:
    """Zero, or what is most like it, if the type has such a value that is short to write."""
    if type in NUMBERS:
        return number(0, type)
    if type in (BOOL, STRING):
        return tree.Literal(type, False if type == BOOL else b"")
    if type.kind in ("array", "map"):
        return None if types.parameters_in(type) else tree.Aggregate(type, ())
    for case, fields in list(type.cases.items())[:1]:
        parts = tuple(filter(None, map(plainest, fields)))
        if len(parts) == len(fields) and not types.parameters_in(type):
            return tree.Construct(type, case, parts) if type.declaration else tuple_of(parts)
    return None


def fresh(scope: Scope, type: Type, depth: int) -> tree.Expr:
    """A value made on the spot."""
    # In a generic function the printer could not give an empty container its type.
    fewest = 1 if types.parameters_in(type) or scope.chance(0.9) else 0
    match type.kind:
        case "tuple":
            return tuple_of([make(scope, part, depth) for part in type.parts])
        case "array" if depth >= -1 and scope.chance(0.3):
            count = binary("+", paths.small(scope, INT, depth), number(fewest * 2))
            return tree.Fill(type, make(scope, type.parts[0], max(depth, 0)), count)
        case "array":
            size = fewest * scope.pick([2, 2, 3, 4] if type.parts[0] in NUMBERS else [2])
            items = [make(scope, type.parts[0], depth - 1) for _ in range(size)]
            return tree.Aggregate(type, tuple(items))
        case "map":
            key, value = type.parts
            keys = [paths.usual_key(scope, key), make(scope, key, depth - 1)]
            pairs = [(each, make(scope, value, depth - 1)) for each in keys[: fewest * 2]]
            return tree.Aggregate(type, tuple(part for pair in pairs for part in pair))
        case "fn":
            return functions.function_value(scope, type, depth)
        case "interface":
            actor = scope.pick(each for each in scope.draft.declarations if each.is_actor)
            return tree.Convert(ACTOR, make(scope, actor(), depth))
        case "struct" | "class" | "enum":
            return _construct(scope, type, depth)
    return make(scope, type, 0) if type in BOUNDS else literal(scope, type)


def _construct(scope: Scope, type: Type, depth: int) -> tree.Expr:
    assert type.declaration
    cases = list(type.cases.items())
    if type.declaration is OPTION and types.parameters_in(type):
        cases = cases[1:]
    elif type.declaration in (OPTION, RESULT):  # Too much failure would end programs early.
        cases += [case for case in cases if case[0] in ("Some", "Ok")]
    case, fields = scope.pick(cases) if depth > -3 else cases[0]
    has_default = type.declaration.default or type.declaration.literal_default is not None
    if has_default and scope.chance(0.5):
        fields = fields[:-1]
    by_name = type.kind != "enum" and scope.chance(0.25)
    order = scope.random.sample(range(len(fields)), len(fields)) if by_name else range(len(fields))
    arguments = tuple(make(scope, fields[index], depth) for index in order)
    return tree.Construct(type, case, arguments, tuple(order) if by_name else ())


def right_operand(scope: Scope, operator: str, type: Type, depth: int) -> tree.Expr:
    if operator in ("<<", ">>"):
        count = scope.pick_type(types.INTEGER)
        return paths.small(scope, count, depth, scope.pick([3, WIDTHS[type] - 1]))
    if type == NUM and scope.chance(0.4):
        return tree.Literal(NUM, scope.pick([0, 1, 2, 3, 127]))
    operand = make(scope, type, depth)
    if operator in "/%" and type in WIDTHS and scope.chance(0.5):
        return binary("|", operand, number(1, type))
    return operand


def operators(type: Type) -> list[str]:
    """Those that take a value of the type and give one."""
    if type in WIDTHS:
        return [*"++--**/%&|^", "<<", ">>"]
    if type in FLOATS:
        return [*"++--**//%"]
    return [*"+-*/"] if type == NUM else ["+"] * (type == STRING)


def _variable(scope: Scope, type: Type) -> tree.Expr | None:
    names = [name for name, variable in scope.variables.items() if variable.type == type]
    return tree.Name(type, scope.pick(names)) if names else None


def _path(scope: Scope, type: Type, depth: int) -> tree.Expr | None:
    return paths.find(scope, type.__eq__, depth)


def _compound(scope: Scope, type: Type, depth: int) -> tree.Expr | None:
    return fresh(scope, type, depth) if type.parts or type.declaration else None


def _operation(scope: Scope, type: Type, depth: int) -> tree.Expr | None:
    if type == BOOL and scope.chance(0.25):
        return binary(scope.pick(["&&", "||"]), make(scope, BOOL, depth), make(scope, BOOL, depth))
    if type == BOOL:
        operator = scope.pick(COMPARISONS)
        type = scope.pick_type(types.EQ if operator in ("==", "!=") else types.ORD)
    elif operators(type):
        operator = scope.pick(operators(type))
    else:
        return None
    return binary(operator, make(scope, type, depth), right_operand(scope, operator, type, depth))


def _unary(scope: Scope, type: Type, depth: int) -> tree.Expr | None:
    signs = "!" * (type == BOOL) + "~" * (type in WIDTHS) + "-" * types.is_signed(type)
    return tree.Unary(type, scope.pick(signs), make(scope, type, depth)) if signs else None


def _conversion(scope: Scope, type: Type, depth: int) -> tree.Expr | None:
    if type not in NUMBERS:
        return None
    source = scope.pick([*(t for t in scope.types if t in NUMBERS), scope.pick(NUMBERS)])
    source = BOOL if type in WIDTHS and scope.chance(0.15) else source
    return tree.Convert(type, make(scope, source, depth))


def _choice(scope: Scope, type: Type, depth: int) -> tree.Expr | None:
    condition = make(scope, BOOL, max(depth, 1))
    return tree.Choice(type, condition, make(scope, type, depth), make(scope, type, depth))


def _match(scope: Scope, type: Type, depth: int) -> tree.Expr | None:
    if scope.nesting > 2:
        return None
    return patterns.match(scope, type, depth - 1, lambda inner: ((), make(inner, type, depth)))


def _with_effect(scope: Scope, type: Type, depth: int) -> tree.Expr | None:
    """An arm's block is how a statement gets inside an expression."""
    if scope.nesting > 2:
        return None
    inner = scope.inner()
    arm = tree.Arm(tree.Bind(), None, statements.effect(inner), make(inner, type, depth))
    return tree.Match(type, number(0), (arm,))


def _part_of_temporary(scope: Scope, type: Type, depth: int) -> tree.Expr | None:
    holders = [t for t in scope.types if type in t.fields or t == types.array_of(type)]
    if not holders:
        return None
    whole = make(scope, scope.pick(holders), depth)
    if whole.type.kind == "array":
        return tree.Index(type, whole, paths.key_of(scope, whole, depth))
    index = scope.pick(i for i, field in enumerate(whole.type.fields) if field == type)
    return tree.Field(type, whole, index)


def _slice(scope: Scope, type: Type, depth: int) -> tree.Expr | None:
    if type.kind not in ("array", "string"):
        return None
    start = paths.small(scope, INT, depth) if scope.chance(0.6) else None
    end = paths.small(scope, INT, depth, 3) if scope.chance(0.4) else None
    return tree.Slice(type, make(scope, type, depth), start, end)


def _format(scope: Scope, type: Type, depth: int) -> tree.Expr | None:
    if type != STRING:
        return None
    values = [make(scope, scope.pick_type(), depth) for _ in range(scope.random.randint(1, 2))]
    return tree.Format(type, tuple(_hole(scope, value) for value in values))


def _hole(scope: Scope, value: tree.Expr) -> tree.Hole:
    before = constant(scope, STRING) if scope.chance(0.4) else b""
    if not scope.has("spec") or value.type in BOUNDS:
        return tree.Hole(before, value)
    styles = [""]
    styles += ["x", "b"] * (value.type in WIDTHS)
    styles += ["f", "e"] * (value.type in FLOATS)
    style, is_number = scope.pick(styles), value.type in NUMBERS
    width = _size(scope, [0, 1, 4, 9])
    zero = bool(width) and is_number and scope.chance(0.4)
    grouped = is_number and style not in ("x", "b") and scope.chance(0.3)
    precision = _size(scope, [0, 1, 3, 17]) if style in ("f", "e") else None
    align = scope.pick(["", "", *"<>^"])
    return tree.Hole(before, value, align, zero, width, grouped, precision, style)


def _size(scope: Scope, usual: list[int]) -> int | tree.Expr:
    return paths.small(scope, INT, 1, 15) if scope.chance(0.3) else scope.pick(usual)


def _try(scope: Scope, type: Type, depth: int) -> tree.Expr | None:
    result = scope.result
    is_top = result is None and not scope.in_defer
    if is_top and scope.has("option") and not scope.has("main") and scope.chance(0.1):
        result = OPTION(type)
    if result is None or result.declaration not in (OPTION, RESULT):
        return None
    operand = result._replace(parts=(type, *result.parts[1:]))
    if result.declaration is RESULT and types.parameters_in(operand):
        return None
    return tree.Try(type, make(scope, operand, depth))


def _failure(scope: Scope, type: Type, depth: int) -> tree.Expr | None:
    message = library("panic", tree.Literal(STRING, b"gave up"))
    return tree.Choice(type, make(scope, BOOL, 1), make(scope, type, depth), message)


_MAKERS: Final[dict[Callable[..., tree.Expr | None], float]] = {
    _operation: 12,
    _compound: 5,
    _path: 4,
    _format: 8,
    _try: 8,
    _conversion: 2,
    _with_effect: 2,
    _slice: 1.5,
    _unary: 1,
    _choice: 1,
    _match: 0.7,
    _part_of_temporary: 0.7,
    _failure: 0.1,
    # These modules import this one, so their names are looked up late.
    lambda *given: calls.of_library(*given): 4,
    lambda *given: calls.of_function(*given): 3,
    lambda *given: calls.of_value(*given): 5,
    lambda *given: calls.of_method(*given): 4,
}
