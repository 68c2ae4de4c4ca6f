"""The syntax tree of a TOY file, as it was written.

Nodes compare and hash by identity. Each has a `span`, and a name, operator or bracket that a panic
can point at has a span of its own.

A tree is at most `nesting.NESTING_LIMIT` levels deep, so a stage may recurse over it, with one
exception: `a + b + c + ...` leans left without limit. Walk a `Binary`'s `left` with a loop.
"""

from __future__ import annotations

from collections.abc import Iterator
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


class Name(Node):
    """A name wherever it stands: declared, bound, or read as an expression.

    `self` is a name too, and so is `_`.
    """

    text: str


# ---- Types. Parentheses around one type, binder or pattern leave no node.


class NamedType(Node):
    """`int`, `geometry.Point` or `Stack[int]`. A bound or an interface has no arguments."""

    module: Name | None
    name: Name
    arguments: list[TypeExpr]


class ArrayType(Node):
    element: TypeExpr


class MapType(Node):
    key: TypeExpr
    value: TypeExpr


class TupleType(Node):
    """With no elements, the unit type."""

    elements: list[TypeExpr]


class FunctionType(Node):
    parameters: list[TypeExpr]
    result: TypeExpr | None


TypeExpr: TypeAlias = NamedType | ArrayType | MapType | TupleType | FunctionType


# ---- Literals


class IntLiteral(Node):
    """A minus that joins the literal is part of `value`, and sets `has_minus` even for `-0`."""

    value: int
    has_minus: bool = False


class FloatLiteral(Node):
    """`text` suits `float` and `Fraction`, with a minus that joins it. Round an f32 from it."""

    text: str


class ByteLiteral(Node):
    value: int


class BoolLiteral(Node):
    value: bool


class StringLiteral(Node):
    value: bytes


class FormatSpec(Node):
    """`[<>^][0][width][,][.precision][f|e|x|b]`. A precision comes only with `f` or `e`."""

    align: str | None
    zero: bool
    width: int | Expr | None
    grouped: bool
    precision: int | Expr | None
    kind: str | None


class Hole(Node):
    value: Expr
    spec: FormatSpec | None


class FormatString(Node):
    parts: list[StringLiteral | Hole]


# ---- Binders and patterns


class TupleBinder(Node):
    elements: list[Binder]


Binder: TypeAlias = Name | TupleBinder


class NamePattern(Node):
    """`x`, `_`, `None`, `Some(x)` or `geometry.Shape.Circle(r)`. No parentheses, no arguments."""

    path: list[Name]
    arguments: list[Pattern]


class TuplePattern(Node):
    elements: list[Pattern]


class RangePattern(Node):
    """`low..=high`."""

    low: IntLiteral | ByteLiteral
    high: IntLiteral | ByteLiteral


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


class Group(Node):
    """Parentheses around one expression."""

    inner: Expr


class TupleLiteral(Node):
    """With no elements, the unit value."""

    elements: list[Expr]


class ArrayLiteral(Node):
    elements: list[Expr]


class ArrayRepeat(Node):
    """`[value; count]`."""

    value: Expr
    count: Expr


class MapEntry(Node):
    key: Expr
    value: Expr


class MapLiteral(Node):
    entries: list[MapEntry]


class Unary(Node):
    """`-`, `!` or `~`, which is where the span starts."""

    operator: str
    operand: Expr


class Binary(Node):
    """Any operator between two operands, `&&` and `||` included."""

    left: Expr
    operator: str
    right: Expr
    operator_span: Span


class Argument(Node):
    name: Name | None
    value: Expr


class Call(Node):
    """A method call is a call of a `Member`."""

    callee: Expr
    arguments: list[Argument]


class Index(Node):
    base: Expr
    index: Expr
    bracket_span: Span


class Slice(Node):
    base: Expr
    start: Expr | None
    end: Expr | None
    bracket_span: Span


class Member(Node):
    """`base.name`: a field, a method, a variant, or a module's name."""

    base: Expr
    name: Name


class TupleField(Node):
    """`base.0`."""

    base: Expr
    index: int
    index_span: Span


class Try(Node):
    """`operand?`."""

    operand: Expr
    question_span: Span


class Choice(Node):
    """One `if condition then value`."""

    condition: Expr
    value: Expr


class Conditional(Node):
    """`if a then x else if b then y else otherwise`, with the whole chain in one list."""

    choices: list[Choice]
    otherwise: Expr


class LambdaParameter(Node):
    binder: Binder
    type: TypeExpr | None


class Lambda(Node):
    parameters: list[LambdaParameter]
    result: TypeExpr | None
    body: Expr | Block


class ArmBlock(Node):
    """The block of an arm. `last` is an expression or `match` that ends it without a `;`.

    Where the arm gives a value, `last` is that value. Elsewhere it is one more statement.
    """

    statements: list[Stmt]
    last: Expr | None


class Arm(Node):
    pattern: Pattern
    guard: Expr | None
    body: ArmBlock | Expr | Assign | Jump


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


class Block(Node):
    statements: list[Stmt]


class Declaration(Node):
    """`var`, which is mutable, or `let`. The parser lets any of them go without a value."""

    mutable: bool
    binder: Binder
    type: TypeExpr | None
    value: Expr | None
    public: bool = False


class LetElse(Node):
    """A declaration with a pattern. The parser lets it go without its value or its `else`."""

    mutable: bool
    pattern: Pattern
    type: TypeExpr | None
    value: Expr | None
    otherwise: Block | None
    public: bool = False


class ExprStmt(Node):
    value: Expr


class Assign(Node):
    """`operator` is None for `:=`, and "+" for `+=`. The target may be any expression."""

    target: Expr
    operator: str | None
    value: Expr
    operator_span: Span


class LetTest(Node):
    """`let pattern := value`, after `if` or `while`."""

    pattern: Pattern
    value: Expr


class JoinedTests(Node):
    """Two or more, with commas between them."""

    tests: list[Expr | LetTest]


Test: TypeAlias = Expr | LetTest | JoinedTests


class Branch(Node):
    """One `if test { ... }`."""

    test: Test
    body: Block


class If(Node):
    """An `if` with all its `else if`s in one list."""

    branches: list[Branch]
    otherwise: Block | None


class While(Node):
    test: Test
    body: Block


class Range(Node):
    start: Expr
    end: Expr
    inclusive: bool
    step: Expr | None


class For(Node):
    """`binders` holds one or two."""

    binders: list[Binder]
    source: Expr | Range
    body: Block
    keyword_span: Span


class Return(Node):
    value: Expr | None


class Break(Node):
    pass


class Continue(Node):
    pass


class Defer(Node):
    body: Block | ExprStmt | Assign


class Broken(Node):
    """Statements or items with a syntax error, which has been reported."""


Jump: TypeAlias = Return | Break | Continue


# ---- Items


class ImportedName(Node):
    name: Name
    alias: Name | None


class Use(Node):
    """With `names`, it brings those in, and not the module's own name."""

    path: list[Name]
    alias: Name | None
    names: list[ImportedName]


class TypeParameter(Node):
    name: Name
    bounds: list[NamedType]


class Parameter(Node):
    """Only `self` goes without a type, and only the library may give it one.

    The parser lets `self` stand anywhere in the list.
    """

    name: Name
    type: TypeExpr | None


class Dots(Node):
    """`...`, which the parser lets stand anywhere among any function's parameters."""


class Signature(Node):
    name: Name
    generics: list[TypeParameter]
    parameters: list[Parameter]
    result: TypeExpr | None
    dots: Dots | None


class UnparsedBlock(Node):
    """A body that is known to be well formed. `parser.parse_body` gives its tree."""


class Function(Node):
    """A `def`. One in a block is a statement."""

    signature: Signature
    body: Block | UnparsedBlock
    public: bool = False
    exported: bool = False


class Extern(Node):
    signature: Signature
    symbol: StringLiteral | None
    public: bool = False


class Field(Node):
    name: Name
    type: TypeExpr
    default: Expr | None


class Record(Node):
    """A struct or a class."""

    is_class: bool
    name: Name
    generics: list[TypeParameter]
    interfaces: list[NamedType]
    fields: list[Field]
    functions: list[Function]
    public: bool = False
    is_extern: bool = False


class Variant(Node):
    name: Name
    payload: list[TypeExpr]


class Enum(Node):
    name: Name
    generics: list[TypeParameter]
    interfaces: list[NamedType]
    variants: list[Variant]
    functions: list[Function]
    public: bool = False


class Interface(Node):
    name: Name
    methods: list[Signature | Function]
    public: bool = False

    @property
    def functions(self) -> list[Function]:
        """The methods that have a default."""
        return [each for each in self.methods if isinstance(each, Function)]


class Alias(Node):
    """`type Name[T] := type;`."""

    name: Name
    generics: list[TypeParameter]
    type: TypeExpr
    public: bool = False


class TestBlock(Node):
    """`test "name" panics "start of message" { ... }`."""

    name: StringLiteral
    panics: StringLiteral | None
    body: Block


Stmt: TypeAlias = (
    Declaration
    | LetElse
    | ExprStmt
    | Assign
    | Block
    | If
    | While
    | For
    | Jump
    | Defer
    | Function
    | Broken
)
Item: TypeAlias = Use | Function | Extern | Record | Enum | Interface | Alias | TestBlock


class File(Node):
    """Items and top-level statements, in the order written."""

    items: list[Item | Stmt]
    broken: tuple[Span, ...] = ()
    """Where its `Broken` nodes are, at any depth."""
