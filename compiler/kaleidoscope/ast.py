"""The syntax tree of a Kaleidoscope file. Nodes compare and hash by identity."""

from __future__ import annotations

from typing import Any, Literal, TypeAlias, TypeVar

from toyc.compiler.parsing.tree import Node


class Name(Node):
    """A variable or a function. An operator is a function with a name like `binary+`."""

    text: str


class Number(Node):
    value: float


class Call(Node):
    function: Name
    arguments: list[Expr]


class Unary(Node):
    operator: Name
    operand: Expr


class Binary(Node):
    left: Expr
    operator: Name
    right: Expr


class Assign(Node):
    target: Expr
    value: Expr


class If(Node):
    condition: Expr
    then: Expr
    otherwise: Expr


class For(Node):
    variable: Name
    start: Expr
    condition: Expr
    step: Expr | None
    body: Expr


class Binding(Node):
    variable: Name
    value: Expr | None


class Var(Node):
    bindings: list[Binding]
    body: Expr


Expr: TypeAlias = Name | Number | Call | Unary | Binary | Assign | If | For | Var


class Function(Node):
    """A `def`, or with no body an `extern`."""

    kind: Literal["named", "unary", "binary"]
    name: Name
    precedence: Number | None
    parameters: list[Name]
    body: Expr | None = None


class File(Node):
    items: list[Function | Expr]


_Link = TypeVar("_Link", Unary, Binary, Assign, If)
_NEXT_LINK = {Unary: "operand", Binary: "left", Assign: "value", If: "otherwise"}


def chain(first: _Link) -> tuple[list[_Link], Expr]:
    """The links of `- - x`, `a + b + c`, `a = b = c` or `else if`, outermost first, and the rest.

    Such a chain has no limit on its length, so a stage walks it with a loop.
    """
    links = []
    node: Any = first
    while type(node) is type(first):
        links.append(node)
        node = getattr(node, _NEXT_LINK[type(first)])
    return links, node
