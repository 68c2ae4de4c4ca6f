"""The bodies of functions, with every name resolved and every type known.

A type here mentions no type parameters but those of the enclosing function. Whatever a node holds
is evaluated in the order of its fields, unless its docstring says otherwise. Chains of operators
and of `else if` are flat, so the depth of a tree is bounded by the parser's limit on nesting.
"""

from __future__ import annotations

from typing import Literal, NamedTuple, TypeAlias

from toyc.compiler.parsing.fields import Fields
from toyc.compiler.source import Span
from toyc.compiler.toy.typed.declarations import Function, Variable, Variant
from toyc.compiler.toy.typed.types import Type

# ---- Expressions


class Expression(Fields, kw_only=True):
    type: Type
    span: Span
    """What a panic points at: the operator, the `[`, the `?`, or the called or read name."""


class Constant(Expression):
    """A literal that fits its type: `bytes` for a string, 0 for the null `ptr`, and a `float` for
    a float type, already rounded if that is `f32`. If the type is a type parameter it is an `int`,
    whatever number type that stands for."""

    value: bool | int | float | bytes


class Read(Expression):
    variable: Variable


class FunctionValue(Expression):
    """A function or an extern, as a value."""

    function: Function
    type_arguments: tuple[Type, ...]


class Lambda(Expression):
    """The value of its body is its result. A tuple binder is a `Declare` that opens the body."""

    parameters: list[Variable]
    body: Block
    captures: list[Variable]
    """The variables from outside that it, or a lambda inside it, uses; in order of first use."""
    itself: Variable | None = None
    """For a local `def`, its name. That is not among its own captures."""


class Hole(NamedTuple):
    """A value in an f-string, with its spec. No `align` means right for numbers, else left."""

    value: Expression
    align: str | None = None
    zero: bool = False
    width: Expression | None = None
    grouped: bool = False
    precision: Expression | None = None
    style: str | None = None
    """`f` or `e` for a float, `x` or `b` for an integer."""

    @property
    def operands(self) -> list[Expression]:
        return [each for each in (self.value, self.width, self.precision) if each]


class Format(Expression):
    parts: list[bytes | Hole]


class MakeTuple(Expression):
    """With no elements, `()`."""

    elements: list[Expression]


class MakeArray(Expression):
    elements: list[Expression]


class Repeat(Expression):
    """`[element; count]`."""

    count: Expression
    element: Expression


class MakeMap(Expression):
    entries: list[tuple[Expression, Expression]]


class MakeRecord(Expression):
    fields: list[tuple[int, Expression]]
    """Every field's index and value, in the order of evaluation. A default is a `Call`."""


class MakeVariant(Expression):
    variant: Variant
    payload: list[Expression]


class Unary(Expression):
    operator: str
    """One of `- ! ~`."""
    operand: Expression


class Step(NamedTuple):
    operator: str
    """One of `+ - * / % << >> & | ^`."""
    operand: Expression
    span: Span


class Arithmetic(Expression):
    """`first`, with each step applied in turn. All but shift counts have the type of the whole."""

    first: Expression
    steps: list[Step]


class Compare(Expression):
    operator: str
    """One of `== != < <= > >=`."""
    left: Expression
    right: Expression


class Logical(Expression):
    operator: str
    """`&&` or `||`."""
    operands: list[Expression]


class Convert(Expression):
    """`T(x)`: a number or `bool` to a number, or `[u8]` to `string`."""

    operand: Expression


class ToInterface(Expression):
    """If the operand's type is a type parameter, that may stand for the interface itself."""

    operand: Expression


class Member(Expression):
    """A field of a tuple, a struct or a class."""

    container: Expression
    index: int


class Index(Expression):
    """An element of an array or a byte of a string, by an integer of any type; or a map's value."""

    container: Expression
    index: Expression


class Slice(Expression):
    """Part of an array or a string. Each end is an integer of any type."""

    container: Expression
    start: Expression | None
    end: Expression | None


class Try(Expression):
    """`operand?`, on an `Option` or a `Result`."""

    operand: Expression
    returns: Type | None
    """The result type of the enclosing function or lambda. None where it panics."""


class Call(Expression):
    """A call of a known function, method, extern or primitive. A receiver is the first argument."""

    function: Function
    type_arguments: tuple[Type, ...]
    arguments: list[Expression]


class InterfaceCall(Expression):
    """A call of an interface's method. The first argument is the receiver, and its type is the
    interface or a type parameter bounded by it."""

    method: Function
    arguments: list[Expression]


class ValueCall(Expression):
    callee: Expression
    arguments: list[Expression]


BuiltinName: TypeAlias = Literal["print", "eprint", "write", "str", "panic", "assert", "exit"]


class BuiltinCall(Expression):
    """`panic` and `exit` give no value, so they may have any type."""

    name: BuiltinName
    arguments: list[Expression]


class Block(Expression):
    statements: list[Statement]
    value: Expression | None
    """Without one the block gives `()`, or it diverges and may have any type."""
    diverges: bool
    """Whether its end cannot be reached."""


class Branch(NamedTuple):
    condition: Expression
    body: Expression


class If(Expression):
    """`if … then`, or an `if` statement: that has the type `()`, and blocks for bodies."""

    branches: list[Branch]
    otherwise: Expression | None


class Matches(Expression):
    """`let pattern := subject`: the condition of an `If` or a `While`, or a part of a `Joined`."""

    subject: Expression
    pattern: Pattern


class Joined(Expression):
    """The condition of an `If` or a `While`: tests that are tried until one fails."""

    tests: list[Expression]


class Arm(NamedTuple):
    pattern: Pattern
    guard: Expression | None
    body: Expression


class Match(Expression):
    """Some arm always fits. As a statement it has the type `()`, and blocks for bodies."""

    subject: Expression
    arms: list[Arm]


# ---- Patterns. Each has the type of what it is matched against.


class Pattern(Fields, kw_only=True):
    span: Span


class Wildcard(Pattern):
    pass


class Bind(Pattern):
    variable: Variable


class Equals(Pattern):
    value: bool | int | bytes


class InRange(Pattern):
    """Both ends are included."""

    low: int
    high: int


class TuplePattern(Pattern):
    elements: list[Pattern]


class VariantPattern(Pattern):
    variant: Variant
    payload: list[Pattern]


class Alternatives(Pattern):
    """Each option binds the very same variables."""

    options: list[Pattern]


# ---- Statements. A binder is a pattern made of `Bind`, `Wildcard` and `TuplePattern`.


class Statement(Fields, kw_only=True):
    span: Span
    """It starts where the statement does."""


class Evaluate(Statement):
    """An expression whose value is dropped. It may be a `Block`, an `If` or a `Match`."""

    value: Expression


class Declare(Statement):
    binder: Pattern
    value: Expression | None
    """Without one, the variable is assigned on every path before it is read or captured."""


class LetElse(Statement):
    """The pattern's names are declared for the rest of the block. `otherwise` diverges."""

    pattern: Pattern
    value: Expression
    otherwise: Block


class Defer(Statement):
    """The body is evaluated when the enclosing block is left. Nothing jumps out of it."""

    body: Block


Target: TypeAlias = "Read | Member | Index | list[Target] | None"
"""A place, a tuple of targets, or `_`.

A place is a `Read`, an `Index` of an array or a map, a `Member` of a class, or a `Member` of a
struct or tuple that is itself a place.
"""


class Assign(Statement):
    """A tuple of targets is evaluated after the value, one place at a time."""

    target: Target
    value: Expression


class Update(Statement):
    """`place += operand` and its kin."""

    place: Read | Member | Index
    step: Step


class While(Statement):
    condition: Expression
    body: Block
    diverges: bool
    """Whether it is a `while true` without a `break`."""


class ForRange(Statement):
    binder: Pattern
    start: Expression
    end: Expression
    step: Expression | None
    step_span: Span | None
    """The whole step, where a zero one panics."""
    inclusive: bool
    body: Block


class ForEach(Statement):
    """A loop over an array or a map. The `key` of an array's element is its index."""

    container: Expression
    key: Pattern | None
    value: Pattern | None
    body: Block


class Return(Statement):
    value: Expression | None


class Break(Statement):
    """It leaves the innermost loop whose `body` holds it. A loop's head is outside that loop."""


class Continue(Statement):
    pass


def shown_comparison(call: BuiltinCall) -> Compare | None:
    """The comparison whose operands a failed `assert` shows."""
    first = call.arguments[0] if call.name == "assert" else None
    return first if isinstance(first, Compare) else None


def is_always_true(condition: Expression) -> bool:
    return isinstance(condition, Constant) and condition.value is True
