"""From each name in a program to its definition, and back."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import chain
from typing import TypeAlias

from toyc.compiler.source import Span
from toyc.compiler.toy.typed.declarations import (
    Alias,
    Enum,
    Field,
    Function,
    Module,
    Record,
    TypeDeclaration,
    Variable,
    Variant,
)
from toyc.compiler.toy.typed.types import TypeParameter

Definition: TypeAlias = (
    Variable | Function | TypeDeclaration | TypeParameter | Alias | Field | Variant | Module
)
"""Its `span` is its name where it is declared, or the top of a module's file."""

Choices: TypeAlias = dict[str, Definition | None]
"""Names, each with what it stands for unless it is built in."""

CURSOR = "_toyc_cursor"
"""An editor ends a name with this, to learn what could stand there."""


class Index:
    """The checker fills it as it resolves names, so it also covers a program that has errors.

    A body whose check was put off is checked when an answer needs it.
    """

    def __init__(self) -> None:
        self.modules: list[Module] = []
        self.variables: list[Variable] = []
        self.uses: list[tuple[Span, Definition]] = []
        self.module_names: list[tuple[Span, Callable[[], Module]]] = []
        """Those in each `use`."""
        self.choices: Choices | None = None
        """For the name that ends in `CURSOR`."""

    def name_at(self, file: str, offset: int) -> tuple[Span, Definition] | None:
        """The name at an offset in the source that is called `file`, be it a use or not."""
        self.check_between(file, offset, offset)
        for span, module in self.module_names:
            if span.start <= offset < span.end and span.source.name == file:
                return span, module()
        declared = ((each.span, each) for each in self.definitions())
        for span, definition in chain(self.uses, declared):
            if span.start <= offset < span.end and span.source.name == file:
                return span, definition
        return None

    def definition_at(self, file: str, offset: int) -> Definition | None:
        found = self.name_at(file, offset)
        return found[1] if found else None

    def uses_of(self, definition: Definition) -> list[Span]:
        """In the user's modules, in order."""
        order = {module.source: number for number, module in enumerate(self.modules)}
        spans = {span for span, used in self.all_uses() if used is definition}
        return sorted(spans, key=lambda span: (order[span.source], span.start))

    def all_uses(self) -> list[tuple[Span, Definition]]:
        """In the user's modules."""
        for function in self._with_bodies():
            function.body  # noqa: B018 (asking checks it)
        sources = {module.source for module in self.modules}
        modules = [(span, module()) for span, module in self.module_names]
        return [use for use in (*self.uses, *modules) if use[0].source in sources]

    def check_between(self, file: str, start: int, end: int) -> None:
        """Enter the names of the bodies that may reach into this stretch."""
        functions = [each for each in self._with_bodies() if each.span.source.name == file]
        first = max((each.span.start for each in functions if each.span.start <= start), default=0)
        for function in functions:
            if first <= function.span.start <= end:
                function.body  # noqa: B018 (asking checks it)

    def definitions(self) -> Iterator[Definition]:
        """The user's items and their members, and the variables of the bodies checked so far."""
        for module in self.modules:
            generics: list[Function | Alias | TypeDeclaration] = [
                *module.functions,
                *module.aliases,
            ]
            for declaration in module.types:
                generics += (
                    declaration,
                    *(f for f in declaration.functions.values() if not f.inherits),
                )
                yield from declaration.fields if isinstance(declaration, Record) else ()
                yield from declaration.variants if isinstance(declaration, Enum) else ()
            yield from generics
            yield from dict.fromkeys(each for owner in generics for each in owner.type_parameters)
            for function in generics:
                if isinstance(function, Function) and not function.make_body:
                    yield from function.parameters
        yield from self.variables

    def _with_bodies(self) -> list[Function]:
        return [each for m in self.modules for each in m.all_functions if each.make_body]
