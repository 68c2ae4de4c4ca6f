"""What the checker knows while it is inside one body: a function's, or a file's top level."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from toyc.compiler.diagnostics import Note
from toyc.compiler.parsing.fields import Fields
from toyc.compiler.source import Span
from toyc.compiler.toy.check.infer.unification import (
    ERROR,
    Kind,
    TypeVariable,
    head,
    poison,
    resolve,
    unify,
)
from toyc.compiler.toy.check.messages.wording import note_at
from toyc.compiler.toy.check.resolve.namespace import Namespace
from toyc.compiler.toy.check.resolve.scopes import Scopes
from toyc.compiler.toy.check.resolve.written_types import TypeReader, bound_need
from toyc.compiler.toy.check.session import Session
from toyc.compiler.toy.syntax import ast
from toyc.compiler.toy.typed import tree
from toyc.compiler.toy.typed.declarations import Alias, Function, Variable
from toyc.compiler.toy.typed.types import Bound, Type, TypeParameter, bind, mentions, substitute


class Expected(Fields):
    """The type that a place needs, and where that need comes from."""

    type: Type
    origin: Span | None = None
    reason: str = "expected because of this"
    variable: Variable | None = None
    """The variable that is being assigned, or whose element is."""

    def part(self, type: Type) -> Expected:
        """A need for a part of the type, which comes from the same place."""
        return Expected(type, self.origin, self.reason)

    @property
    def notes(self) -> list[Note]:
        return note_at(self.origin, self.reason)


ANYTHING = Expected(ERROR)
"""For what is checked only for its own errors, as its surroundings are already wrong."""


def declared_result(type: Type, signature: ast.Signature) -> Expected:
    if signature.result:
        return Expected(type, signature.result.span, "the result type is declared here")
    return Expected(type, signature.name.span, "it has no `->`, so it returns `()`")


class Frame:
    """The function or lambda that a `return`, a `?` or a `break` belongs to."""

    def __init__(self, result: Expected | None) -> None:
        self.result = result
        """None where nothing can return: at the top level, and in a field's default."""
        self.loops_broken: list[bool] = []
        """For each loop that is open, whether it has a `break` so far."""
        self.try_panics = False
        """At the top level and in a test, `?` does what `unwrap()` does."""
        self.defer: Span | None = None
        """The innermost `defer` that is open. `loops_broken` has only the loops inside it."""
        self.captures: dict[Variable, None] = {}


class Rule(Fields):
    """A check that waits for a type to be whole."""

    type: Type
    span: Span
    check: Callable[[Type], None]


class Context:
    def __init__(
        self,
        session: Session,
        namespace: Namespace,
        function: Function,
        result: Expected | None = None,
    ) -> None:
        self.session = session
        self.report = session.report
        self.namespace = namespace
        self.function = function
        self.is_top_level = False
        self.frames = [Frame(result)]
        """The body's own, and then one for each lambda that is open."""
        self.scopes = Scopes(session, function.type_parameters)
        self.types = TypeReader(session, namespace, self.scopes.visible, lambda check: check())
        self.unknowns: list[TypeVariable] = []
        self.open_literals: list[Type] = []
        """The types of the literals in the statements that are open."""
        self.rules: list[Rule] = []
        self.calls_seen = 0
        """Calls and `?`s so far, by which a statement can tell whether it does anything."""
        self.undefined: dict[str, int] = {}
        """Where each such name has been reported. One fix mends its later uses too."""
        self.initialising: list[Span] = []
        """The binders whose initialisers are being checked."""
        self.first_use = len(session.index.uses)
        self.errors_elsewhere = session.report.error_count
        self.is_broken = False
        """Whether a syntax error has hidden a part of the body, which might have done anything."""

    @property
    def has_errors(self) -> bool:
        return self.is_broken or self.report.error_count > self.errors_elsewhere

    def fail(
        self, span: Span, message: str, help: str | None = None, notes: Iterable[Note] = ()
    ) -> tree.Expression:
        """Report an error, and give an expression to stand in for the wrong one."""
        self.report.error(span, message, help, notes)
        return broken(span)

    def warn(
        self, span: Span, message: str, help: str | None = None, notes: Iterable[Note] = ()
    ) -> None:
        if not (self.namespace.module.is_library or self.is_broken):
            self.report.warning(span, message, help, notes)

    def unknown(self, span: Span, what: str, kind: Kind = Kind.ANY) -> TypeVariable:
        self.unknowns.append(TypeVariable(kind, span, what))
        return self.unknowns[-1]

    def never(self, span: Span) -> TypeVariable:
        """The type of something that gives no value."""
        return self.unknown(span, "", Kind.NEVER)

    def instantiate(
        self, name: str, parameters: Sequence[TypeParameter], span: Span
    ) -> tuple[Type, ...]:
        """TypeVariable type arguments for a generic, which will have to meet its bounds."""
        arguments = []
        for parameter in parameters:
            arguments.append(self.unknown(span, f"the type `{parameter}` of `{name}`"))
            for bound in parameter.bounds:
                self.require(arguments[-1], bound, span, bound_need(name, parameter, bound))
        return tuple(arguments)

    def settle_by_alias(self, arguments: Sequence[Type], alias: Alias | None, span: Span) -> None:
        """Give a type's unknown arguments, which come first, those of the alias that named it."""
        if alias and alias.type:
            parameters = [each for each in alias.type_parameters if mentions(alias.type, each)]
            given = bind(parameters, self.instantiate(alias.name, parameters, span))
            for unknown, known in zip(arguments, alias.type.arguments, strict=False):
                unify(unknown, substitute(known, given))

    def refuse_to_leave_defer(self, span: Span, word: str, help: str | None = None) -> bool:
        """Report a jump or a `?` if it stands in a `defer`, and say whether it does."""
        if defer := self.frames[-1].defer:
            notes = note_at(defer, "this runs while its block is already being left")
            self.report.error(span, f"`{word}` cannot leave a `defer`", help, notes)
        return defer is not None

    def settle_literals(self, mark: int) -> None:
        """Give its default type to each literal since `open_literals` had the length `mark`."""
        while len(self.open_literals) > mark:
            if isinstance(type := head(self.open_literals.pop()), TypeVariable):
                type.settle()

    def known(self, type: Type, span: Span, purpose: str) -> Type:
        """The outermost part of a type that must be known by now, or `ERROR`."""
        type = head(type)
        if not isinstance(type, TypeVariable):
            return type
        if type.kind is Kind.ANY:
            self.report.error(
                span,
                f"the type of this value must be known here, to {purpose}",
                "types are inferred in source order: write this one where it is declared",
                note_at(type.span if type.span != span else None, "it is left open here"),
            )
            poison(type)
        else:
            type.settle()
        return head(type)

    def when_whole(self, type: Type, span: Span, check: Callable[[Type], None]) -> None:
        """Run `check` on the type once all of it is known, unless it is in error."""
        type = resolve(type)
        if type.is_open:
            self.rules.append(Rule(type, span, check))
        else:
            check(type)

    def require(self, type: Type, bound: Bound, span: Span, need: str) -> None:
        self.when_whole(type, span, partial(self.session.require_bound, bound, span, need))


def broken(span: Span) -> tree.Expression:
    """What stands for an expression whose error has been reported."""
    return tree.Constant(0, type=ERROR, span=span)
