"""What every part of the checker shares during one compilation."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial

from toyc.compiler.diagnostics import Note
from toyc.compiler.source import Span
from toyc.compiler.suggest import nearest
from toyc.compiler.toy.check.incremental.catalogue import Catalogue
from toyc.compiler.toy.check.infer.bounds import Bounds, advice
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
from toyc.compiler.toy.typed.index import Definition, Index
from toyc.compiler.toy.typed.types import Bound, Type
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
        if isinstance(symbol, Binding):
            symbol = symbol.variable
        elif isinstance(symbol, Namespace):
            symbol = symbol.module
        elif isinstance(symbol, LibraryConstant):
            symbol = symbol.function
        elif isinstance(symbol, Variants):
            symbol = symbol.options[0]
        elif isinstance(symbol, Function):
            symbol = symbol.inherits or symbol
        if symbol is not None and not isinstance(symbol, (Builtin, AliasMember, Type)):
            self.index.uses.append((name.span, symbol))

    def guess(self, word: str, candidates: Iterable[str]) -> str | None:
        """A help line with the nearest of the candidates."""
        if self.report.error_count >= _ERRORS_WITH_GUESSES:
            return None
        found = nearest(word, candidates)
        return f"did you mean `{found}`?" if found else None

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
