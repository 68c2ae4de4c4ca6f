"""What every part of the checker shares during one compilation."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial

from toyc.compiler.diagnostics import Edit, Fix, Note
from toyc.compiler.source import Span
from toyc.compiler.suggest import nearest
from toyc.compiler.toy.check.incremental.catalogue import Catalogue
from toyc.compiler.toy.check.infer.bounds import Bounds, advice
from toyc.compiler.toy.check.infer.unification import ERROR
from toyc.compiler.toy.check.messages.wording import quote
from toyc.compiler.toy.check.resolve.library import StandardLibrary
from toyc.compiler.toy.check.resolve.namespace import (
    AliasMember,
    Binding,
    Builtin,
    Import,
    LibraryConstant,
    Namespace,
    Symbol,
    Variants,
)
from toyc.compiler.toy.syntax import ast
from toyc.compiler.toy.typed.declarations import Alias, Function, Variable
from toyc.compiler.toy.typed.index import CURSOR, Choices, Definition, Index
from toyc.compiler.toy.typed.types import Bound, Type, TypeParameter
from toyc.compiler.workspace import Workspace

_ERRORS_WITH_GUESSES = 20
"""A guess looks at every name in sight, so a file of nothing but errors gets only so many."""


class Session:
    def __init__(
        self,
        workspace: Workspace,
        declare: Callable[[Session, Namespace, dict[ast.Use, Import]], None],
    ) -> None:
        self.workspace = workspace
        self.report = workspace.report
        self.library = StandardLibrary(workspace, partial(declare, self))
        self.namespaces: dict[str, Namespace] = {}
        """The user's modules, by their real paths."""
        self.bounds = Bounds()
        self.bindings: dict[Variable, Binding] = {}
        self.mentioned: set[Function] = set()
        self.open_aliases: list[Alias] = []
        """Those that are being read, each for the sake of the one before it."""
        self.index = Index()
        database = workspace.database
        self.catalogue = Catalogue(database, self.library) if database else None

    def note_use(self, name: ast.Name, symbol: Symbol | Definition | None) -> None:
        """Enter a name in the index, unless it is built in or in error."""
        if definition := definition_of(symbol):
            self.index.uses.append((name.span, definition))

    def offer(self, name: ast.Name, choices: Callable[[], Choices]) -> None:
        """Say what could have stood for a name that is unknown, if an editor's cursor is in it."""
        if name.text.endswith(CURSOR):
            self.index.choices = choices()

    def guess(self, word: str, candidates: Iterable[str], at: Span | None = None) -> str | None:
        """A help line with the nearest of the candidates. `at` is the word, if the error is not."""
        if self.report.error_count >= _ERRORS_WITH_GUESSES:
            return None
        found = nearest(word, candidates)
        return Fix(f"did you mean `{found}`?", Edit(found, at)) if found else None

    def require_bound(self, bound: Bound, span: Span, need: str, type: Type) -> None:
        """Report unless the whole type `type` meets the bound. `need` says who asks for it."""
        if culprit := self.bounds.culprit(type, bound):
            holds = "" if culprit is type else f", as it holds {quote(culprit)}"
            message = f"{need}, which {quote(type)} is not{holds}"
            self.report.error(span, message, advice(culprit, bound))

    def refuse_dots(self, signature: ast.Signature) -> None:
        if signature.dots:
            message = "only an `extern def` can take `...`"
            self.report.error(signature.dots.span, message, "take an array")

    def declared_twice(self, name: ast.Name, first: Span) -> None:
        earlier, later = sorted((first, name.span), key=lambda span: span.start)
        self.report.error(
            later,
            f"`{name.text}` is declared twice",
            notes=[Note(earlier, "it is first declared here")],
        )


def definition_of(symbol: Symbol | Definition | None) -> Definition | None:
    if isinstance(symbol, Binding):
        return symbol.variable
    if isinstance(symbol, Namespace):
        return symbol.module
    if isinstance(symbol, LibraryConstant):
        return symbol.function
    if isinstance(symbol, Variants):
        return symbol.options[0]
    if isinstance(symbol, Function):
        return symbol.inherits or symbol
    if isinstance(symbol, TypeParameter):
        return symbol
    return None if isinstance(symbol, (Builtin, AliasMember, Type)) else symbol


def choices_among(names: Iterable[str], find: Callable[[str], Symbol | None]) -> Choices:
    symbols = ((name, find(name)) for name in names)
    return {name: definition_of(symbol) for name, symbol in symbols if symbol is not ERROR}
