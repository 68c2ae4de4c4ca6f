"""The tree of a generated program. Nodes never change, and compare by identity."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Final, Self, TypeVar, dataclass_transform

from fuzz.model.types import Declaration, Type

MODULE: Final = "lib"
"""A variable or function whose name starts with this and a dot lives in that module."""

_Class = TypeVar("_Class")


@dataclass_transform(frozen_default=True, eq_default=False)
def node(definition: type[_Class]) -> type[_Class]:
    return dataclass(frozen=True, eq=False)(definition)


@node
class Node:
    def walk(self) -> Iterator[Node]:
        yield self
        for held in vars(self).values():
            for child in held if isinstance(held, tuple) else [held]:
                if isinstance(child, Node):
                    yield from child.walk()

    def unshared(self) -> Self:
        """A copy in which no node stands in two places."""

        def copied(held: Any) -> Any:
            if type(held) is tuple:
                return tuple(map(copied, held))
            return held.unshared() if isinstance(held, Node) else held

        return type(self)(*map(copied, vars(self).values()))


@node
class Expr(Node):
    type: Type


@node
class Stmt(Node):
    pass


@node
class Pattern(Node):
    pass


Body = tuple[Stmt, ...]

# ---- Patterns


@node
class Bind(Pattern):
    name: str = "_"


@node
class Between(Pattern):
    """With equal ends, it is one integer, string or `bool`."""

    low: Any
    high: Any


@node
class Destructure(Pattern):
    variant: str
    """Empty for a tuple."""
    parts: tuple[Pattern, ...]


@node
class Either(Pattern):
    sides: tuple[Pattern, ...]


# ---- Expressions


@node
class Literal(Expr):
    value: Any


@node
class Name(Expr):
    name: str


@node
class Unary(Expr):
    operator: str
    operand: Expr


@node
class Binary(Expr):
    operator: str
    left: Expr
    right: Expr


@node
class Convert(Expr):
    """To a number, or to the interface."""

    operand: Expr


@node
class Choice(Expr):
    condition: Expr
    yes: Expr
    no: Expr


@node
class Aggregate(Expr):
    """A tuple, an array, or a map whose keys and values alternate."""

    items: tuple[Expr, ...]


@node
class Fill(Expr):
    item: Expr
    count: Expr


@node
class Construct(Expr):
    case: str
    arguments: tuple[Expr, ...]
    named: tuple[int, ...] = ()
    """The field of each argument, if they are written with names."""


@node
class Field(Expr):
    of: Expr
    index: int


@node
class Index(Expr):
    of: Expr
    index: Expr


@node
class Slice(Expr):
    of: Expr
    start: Expr | None
    end: Expr | None


@node
class Hole(Node):
    before: bytes
    value: Expr
    align: str = ""
    zero: bool = False
    width: int | Expr = 0
    grouped: bool = False
    precision: int | Expr | None = None
    style: str = ""


@node
class Format(Expr):
    holes: tuple[Hole, ...]
    margin: str | None = None
    """Puts it between triple quotes, with this indentation."""


@node
class Call(Expr):
    callee: Expr
    arguments: tuple[Expr, ...]
    type_argument: Type | None = None


@node
class MethodCall(Expr):
    receiver: Expr
    method: str
    arguments: tuple[Expr, ...]


@node
class LibraryCall(Expr):
    routine: str
    """A key of `library.ROUTINES`."""
    arguments: tuple[Expr, ...]


@node
class Lambda(Expr):
    parameters: tuple[str, ...]
    body: Body


@node
class Try(Expr):
    operand: Expr


@node
class Arm(Node):
    pattern: Pattern
    guard: Expr | None
    body: Body
    value: Expr | None
    """None if the `match` is a statement."""


@node
class Match(Expr):
    subject: Expr
    arms: tuple[Arm, ...]


# ---- Statements


@node
class Declare(Stmt):
    binder: Pattern
    type: Type
    value: Expr | None
    mutable: bool = False
    annotated: bool = False


@node
class LetElse(Stmt):
    pattern: Pattern
    value: Expr
    otherwise: Body


@node
class LocalFunction(Stmt):
    name: str
    value: Lambda


@node
class Defer(Stmt):
    body: Body


@node
class Assign(Stmt):
    place: Expr
    """Or a tuple of places."""
    operator: str
    """What stands before the `=` of a compound assignment, else empty."""
    value: Expr


@node
class Do(Stmt):
    value: Expr


@node
class Block(Stmt):
    body: Body


@node
class Test(Node):
    """One that is joined to the first with a comma."""

    value: Expr
    pattern: Pattern | None = None


@node
class If(Stmt):
    test: Expr
    body: Body
    otherwise: Body = ()
    pattern: Pattern | None = None
    """Makes it an `if let`."""
    joined: tuple[Test, ...] = ()


@node
class While(Stmt):
    test: Expr
    body: Body
    pattern: Pattern | None = None
    joined: tuple[Test, ...] = ()


@node
class ForRange(Stmt):
    name: str
    start: Expr
    end: Expr
    inclusive: bool
    step: Expr | None
    body: Body


@node
class ForEach(Stmt):
    names: tuple[str, ...]
    container: Expr
    body: Body


@node
class Jump(Stmt):
    keyword: str
    value: Expr | None = None


# ---- Programs


@node
class Function(Node):
    name: str
    parameters: tuple[str, ...]
    type: Type
    body: Body
    owner: Declaration | None = None
    """The type whose method it is. Then its first parameter is `self`."""


@node
class Program(Node):
    statements: Body
    functions: tuple[Function, ...] = ()
    declarations: tuple[Declaration, ...] = ()
    imports_names: bool = False
    """Whether the main file takes single names from the module."""
