"""The syntax tree of a TOY file, as it was written.

Nodes compare and hash by identity. Each has a `span`, and a name, operator or bracket that a panic
can point at has a span of its own.

A tree is at most `nesting.NESTING_LIMIT` levels deep, so a stage may recurse over it, with one
exception: `a + b + c + ...` leans left without limit. Walk a `Binary`'s `left` with a loop.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeAlias

from toyc.compiler.parsing.tree import Node as Node
from toyc.compiler.parsing.tree import fields
from toyc.compiler.source import Span


def children(node: Node) -> Iterator[Node]:
    for _, value in fields(node):
        if isinstance(value, Node):
            yield value
        elif isinstance(value, list):
            yield from value


@dataclass(slots=True, eq=False)
class Name(Node):
    """A name wherever it stands: declared, bound, or read as an expression.

    `self` is a name too, and so is `_`.
    """

    text: str


# ---- Types. Parentheses around one type, binder or pattern leave no node.


@dataclass(slots=True, eq=False)
class NamedType(Node):
    """`int`, `geometry.Point` or `Stack[int]`. A bound or an interface has no arguments."""

    module: Name | None
    name: Name
    arguments: list[TypeExpr]


@dataclass(slots=True, eq=False)
class ArrayType(Node):
    element: TypeExpr


@dataclass(slots=True, eq=False)
class MapType(Node):
    key: TypeExpr
    value: TypeExpr


@dataclass(slots=True, eq=False)
class TupleType(Node):
    """With no elements, the unit type."""

    elements: list[TypeExpr]


@dataclass(slots=True, eq=False)
class FunctionType(Node):
    parameters: list[TypeExpr]
    result: TypeExpr | None


TypeExpr: TypeAlias = NamedType | ArrayType | MapType | TupleType | FunctionType


# ---- Literals


@dataclass(slots=True, eq=False)
class IntLiteral(Node):
    """A minus that joins the literal is part of `value`, and sets `has_minus` even for `-0`."""

    value: int
    has_minus: bool = False


@dataclass(slots=True, eq=False)
class FloatLiteral(Node):
    """`text` suits `float` and `Fraction`, with a minus that joins it. Round an f32 from it."""

    text: str


@dataclass(slots=True, eq=False)
class ByteLiteral(Node):
    value: int


@dataclass(slots=True, eq=False)
class BoolLiteral(Node):
    value: bool


@dataclass(slots=True, eq=False)
class StringLiteral(Node):
    value: bytes


@dataclass(slots=True, eq=False)
class FormatSpec(Node):
    """`[<>^][0][width][.precision][f|e|x|b]`. A precision comes only with `f` or `e`."""

    align: str | None
    zero: bool
    width: int | None
    precision: int | None
    kind: str | None


@dataclass(slots=True, eq=False)
class Hole(Node):
    value: Expr
    spec: FormatSpec | None


@dataclass(slots=True, eq=False)
class FormatString(Node):
    parts: list[StringLiteral | Hole]


# ---- Binders and patterns


@dataclass(slots=True, eq=False)
class TupleBinder(Node):
    elements: list[Binder]


Binder: TypeAlias = Name | TupleBinder


@dataclass(slots=True, eq=False)
class NamePattern(Node):
    """`x`, `_`, `None`, `Some(x)` or `geometry.Shape.Circle(r)`. No parentheses, no arguments."""

    path: list[Name]
    arguments: list[Pattern]


@dataclass(slots=True, eq=False)
class TuplePattern(Node):
    elements: list[Pattern]


@dataclass(slots=True, eq=False)
class RangePattern(Node):
    """`low..=high`."""

    low: IntLiteral | ByteLiteral
    high: IntLiteral | ByteLiteral


@dataclass(slots=True, eq=False)
class OrPattern(Node):
    alternatives: list[Pattern]


Pattern: TypeAlias = (
    NamePattern
    | TuplePattern
    | RangePattern
    | OrPattern
    | IntLiteral
    | ByteLiteral
    | StringLiteral
    | BoolLiteral
)


# ---- Expressions


@dataclass(slots=True, eq=False)
class Group(Node):
    """Parentheses around one expression."""

    inner: Expr


@dataclass(slots=True, eq=False)
class TupleLiteral(Node):
    """With no elements, the unit value."""

    elements: list[Expr]


@dataclass(slots=True, eq=False)
class ArrayLiteral(Node):
    elements: list[Expr]


@dataclass(slots=True, eq=False)
class ArrayRepeat(Node):
    """`[value; count]`."""

    value: Expr
    count: Expr


@dataclass(slots=True, eq=False)
class MapEntry(Node):
    key: Expr
    value: Expr


@dataclass(slots=True, eq=False)
class MapLiteral(Node):
    entries: list[MapEntry]


@dataclass(slots=True, eq=False)
class Unary(Node):
    """`-`, `!` or `~`, which is where the span starts."""

    operator: str
    operand: Expr


@dataclass(slots=True, eq=False)
class Binary(Node):
    """Any operator between two operands, `&&` and `||` included."""

    left: Expr
    operator: str
    right: Expr
    operator_span: Span


@dataclass(slots=True, eq=False)
class Argument(Node):
    name: Name | None
    value: Expr


@dataclass(slots=True, eq=False)
class Call(Node):
    """A method call is a call of a `Member`."""

    callee: Expr
    arguments: list[Argument]


@dataclass(slots=True, eq=False)
class Index(Node):
    base: Expr
    index: Expr
    bracket_span: Span


@dataclass(slots=True, eq=False)
class Slice(Node):
    base: Expr
    start: Expr | None
    end: Expr | None
    bracket_span: Span


@dataclass(slots=True, eq=False)
class Member(Node):
    """`base.name`: a field, a method, a variant, or a module's name."""

    base: Expr
    name: Name


@dataclass(slots=True, eq=False)
class TupleField(Node):
    """`base.0`."""

    base: Expr
    index: int
    index_span: Span


@dataclass(slots=True, eq=False)
class Try(Node):
    """`operand?`."""

    operand: Expr
    question_span: Span


@dataclass(slots=True, eq=False)
class Choice(Node):
    """One `if condition then value`."""

    condition: Expr
    value: Expr


@dataclass(slots=True, eq=False)
class Conditional(Node):
    """`if a then x else if b then y else otherwise`, with the whole chain in one list."""

    choices: list[Choice]
    otherwise: Expr


@dataclass(slots=True, eq=False)
class LambdaParameter(Node):
    binder: Binder
    type: TypeExpr | None


@dataclass(slots=True, eq=False)
class Lambda(Node):
    parameters: list[LambdaParameter]
    result: TypeExpr | None
    body: Expr | Block


@dataclass(slots=True, eq=False)
class ArmBlock(Node):
    """The block of an arm. `last` is an expression or `match` that ends it without a `;`.

    Where the arm gives a value, `last` is that value. Elsewhere it is one more statement.
    """

    statements: list[Stmt]
    last: Expr | None


@dataclass(slots=True, eq=False)
class Arm(Node):
    pattern: Pattern
    guard: Expr | None
    body: ArmBlock | Expr | Assign | Jump


@dataclass(slots=True, eq=False)
class Match(Node):
    """A `match` that is the whole of an `ExprStmt` is a statement, and so are its arms."""

    subject: Expr
    arms: list[Arm]
    keyword_span: Span


Expr: TypeAlias = (
    Name
    | IntLiteral
    | FloatLiteral
    | ByteLiteral
    | BoolLiteral
    | StringLiteral
    | FormatString
    | Group
    | TupleLiteral
    | ArrayLiteral
    | ArrayRepeat
    | MapLiteral
    | Unary
    | Binary
    | Call
    | Index
    | Slice
    | Member
    | TupleField
    | Try
    | Conditional
    | Lambda
    | Match
)


def ungrouped(expression: Expr) -> Expr:
    """The expression inside any parentheses."""
    while isinstance(expression, Group):
        expression = expression.inner
    return expression


# ---- Statements


@dataclass(slots=True, eq=False)
class Block(Node):
    statements: list[Stmt]


@dataclass(slots=True, eq=False)
class Declaration(Node):
    """`var`, which is mutable, or `let`. The parser lets any of them go without a value."""

    mutable: bool
    binder: Binder
    type: TypeExpr | None
    value: Expr | None
    public: bool = False


@dataclass(slots=True, eq=False)
class ExprStmt(Node):
    value: Expr


@dataclass(slots=True, eq=False)
class Assign(Node):
    """`operator` is None for `:=`, and "+" for `+=`. The target may be any expression."""

    target: Expr
    operator: str | None
    value: Expr
    operator_span: Span


@dataclass(slots=True, eq=False)
class LetTest(Node):
    """`let pattern := value`, after `if` or `while`."""

    pattern: Pattern
    value: Expr


Test: TypeAlias = Expr | LetTest


@dataclass(slots=True, eq=False)
class Branch(Node):
    """One `if test { ... }`."""

    test: Test
    body: Block


@dataclass(slots=True, eq=False)
class If(Node):
    """An `if` with all its `else if`s in one list."""

    branches: list[Branch]
    otherwise: Block | None


@dataclass(slots=True, eq=False)
class While(Node):
    test: Test
    body: Block


@dataclass(slots=True, eq=False)
class Range(Node):
    start: Expr
    end: Expr
    inclusive: bool
    step: Expr | None


@dataclass(slots=True, eq=False)
class For(Node):
    """`binders` holds one or two."""

    binders: list[Binder]
    source: Expr | Range
    body: Block
    keyword_span: Span


@dataclass(slots=True, eq=False)
class Return(Node):
    value: Expr | None


@dataclass(slots=True, eq=False)
class Break(Node):
    pass


@dataclass(slots=True, eq=False)
class Continue(Node):
    pass


Jump: TypeAlias = Return | Break | Continue
Stmt: TypeAlias = Declaration | ExprStmt | Assign | Block | If | While | For | Jump


# ---- Items


@dataclass(slots=True, eq=False)
class Use(Node):
    path: list[Name]
    alias: Name | None


@dataclass(slots=True, eq=False)
class TypeParameter(Node):
    name: Name
    bounds: list[NamedType]


@dataclass(slots=True, eq=False)
class Parameter(Node):
    """Only `self` goes without a type, and only the library may give it one.

    The parser lets `self` stand anywhere in the list.
    """

    name: Name
    type: TypeExpr | None


@dataclass(slots=True, eq=False)
class Signature(Node):
    name: Name
    generics: list[TypeParameter]
    parameters: list[Parameter]
    result: TypeExpr | None


@dataclass(slots=True, eq=False)
class Function(Node):
    signature: Signature
    body: Block
    public: bool = False


@dataclass(slots=True, eq=False)
class Extern(Node):
    signature: Signature
    public: bool = False


@dataclass(slots=True, eq=False)
class Field(Node):
    name: Name
    type: TypeExpr
    default: Expr | None


@dataclass(slots=True, eq=False)
class Record(Node):
    """A struct or a class."""

    is_class: bool
    name: Name
    generics: list[TypeParameter]
    interfaces: list[NamedType]
    fields: list[Field]
    functions: list[Function]
    public: bool = False


@dataclass(slots=True, eq=False)
class Variant(Node):
    name: Name
    payload: list[TypeExpr]


@dataclass(slots=True, eq=False)
class Enum(Node):
    name: Name
    generics: list[TypeParameter]
    interfaces: list[NamedType]
    variants: list[Variant]
    functions: list[Function]
    public: bool = False


@dataclass(slots=True, eq=False)
class Interface(Node):
    name: Name
    methods: list[Signature]
    public: bool = False


Item: TypeAlias = Use | Function | Extern | Record | Enum | Interface


@dataclass(slots=True, eq=False)
class File(Node):
    """Items and top-level statements, in the order written."""

    items: list[Item | Stmt]
