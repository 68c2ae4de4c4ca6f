"""Literals, with a taste for edges, and short ways to write common nodes."""

from __future__ import annotations

from typing import Any, Final

from fuzz.generator.scope import Scope
from fuzz.model import numbers, tree
from fuzz.model.library import ROUTINES
from fuzz.model.types import BOOL, F32, FLOATS, INT, STRING, WIDTHS, Type, limits
from fuzz.model.values import ORDERS

COMPARISONS: Final = ("==", "!=", *ORDERS)

_TAME_FLOATS: Final = (0.0, -0.0, 1.0, -1.0, 0.5, 2.0, 0.1, 2.5, -3.5, 7.25, 100.0)
_EDGE_FLOATS: Final = (
    *(2.0**bits + off for bits in (7, 8, 24, 31, 32, 53, 63, 64) for off in (-1, -0.5, 0)),
    *(-(2.0**31), -(2.0**63), -0.9, 0.49999999999999994, 1e15, 1e16, 1e-4, 1e-5, 1e22, 1e-45, 3e38),
)
_EDGE_DOUBLES: Final = (5e-324, 2.2250738585072014e-308, 1.7976931348623157e308)
_STRINGS: Final = (
    *(b"", b"a", b"b", b"ab", b"a,b,,c", b",", b" Ab\tc ", b"x\r\ny\n", b'q"\\', b"{}", b"\0"),
    *(b"12", b"-7", b"+1.5e3", b"9223372036854775808", b"eight888"),
    b"long text " * 26,  # Long strings may share a buffer.
    *("é€😀".encode(), b"\xff\xc3"),
)


def constant(scope: Scope, type: Type) -> Any:
    if type == BOOL:
        return scope.chance(0.5)
    if type == STRING:
        return scope.pick(_STRINGS)
    if type in FLOATS:
        edges = _EDGE_FLOATS if type == F32 else _EDGE_FLOATS + _EDGE_DOUBLES
        return numbers.rounded(type, scope.pick(edges if scope.chance(0.3) else _TAME_FLOATS))
    if scope.chance(0.7):
        return numbers.wrapped(type, scope.pick([-2, -1, 0, 0, 1, 1, 2, 2, 3, 4, 5, 7, 8, 10]))
    return edge(scope, type)


def edge(scope: Scope, type: Type) -> int:
    power = 1 << scope.pick([7, 8, 15, 16, 31, 32, scope.random.randrange(WIDTHS[type])])
    near = scope.pick([*limits(type), power, -power, scope.random.getrandbits(64)])
    return numbers.wrapped(type, near + scope.pick([-1, 0, 0, 1]))


def literal(scope: Scope, type: Type) -> tree.Expr:
    if type in FLOATS and scope.chance(0.08):  # NaN and the infinities have no literals.
        return binary("/", number(scope.pick([0, 1, -1]), type), number(0, type))
    return maybe_hidden(scope, tree.Literal(type, constant(scope, type)), 0.3)


def maybe_hidden(scope: Scope, value: tree.Expr, chance: float) -> tree.Expr:
    """The same number, perhaps in a form that the constant folder cannot see through."""
    if not (value.type in WIDTHS or value.type in FLOATS) or not scope.chance(chance):
        return value
    zero = convert(tree.Name(INT, scope.draft.zero), value.type)
    return binary("-" if value.type in FLOATS else "^", value, zero)


def number(value: int, type: Type = INT) -> tree.Expr:
    return tree.Literal(type, numbers.converted(type, value))


def convert(value: tree.Expr, type: Type) -> tree.Expr:
    return value if value.type == type else tree.Convert(type, value)


def binary(operator: str, left: tree.Expr, right: tree.Expr) -> tree.Expr:
    return tree.Binary(BOOL if operator in COMPARISONS else left.type, operator, left, right)


def plus(value: tree.Expr, amount: int) -> tree.Expr:
    if amount == 0:
        return value
    return binary("+" if amount > 0 else "-", value, number(abs(amount), value.type))


def library(routine: str, *arguments: tree.Expr) -> tree.Expr:
    """A call of a routine whose result has no type parameter."""
    return tree.LibraryCall(ROUTINES[routine].result, routine, arguments)


def length(container: tree.Expr) -> tree.Expr:
    return library(f"{container.type.kind}.len", container)


def printed(*values: tree.Expr) -> tree.Stmt:
    return tree.Do(library("print", *values))
