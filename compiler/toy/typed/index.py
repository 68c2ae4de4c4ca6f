"""From each name in a program to its definition, and back."""

from __future__ import annotations

from collections.abc import Iterator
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

Definition: TypeAlias = Variable | Function | TypeDeclaration | Alias | Field | Variant | Module
"""Its `span` is its name where it is declared, or the top of a module's file."""


class Index:
    """The checker fills it as it resolves names, so it also covers a program that has errors.

    A body whose check was put off is checked when an answer needs it.
    """

    def __init__(self) -> None:
        self.modules: list[Module] = []
        self.variables: list[Variable] = []
        self.uses: list[tuple[Span, Definition]] = []

    def definition_at(self, file: str, offset: int) -> Definition | None:
        """For the name at an offset in the source that is called `file`, be it a use or not."""
        functions = (each for each in self._with_bodies() if each.span.source.name == file)
        above = [each for each in functions if each.span.start <= offset]
        if above:
            max(above, key=lambda each: each.span.start).body  # noqa: B018 (asking checks it)
        declared = ((each.span, each) for each in self.definitions())
        for (source, start, end), definition in chain(self.uses, declared):
            if start <= offset < end and source.name == file:
                return definition
        return None

    def uses_of(self, definition: Definition) -> list[Span]:
        """In the user's modules, in order."""
        for function in self._with_bodies():
            function.body  # noqa: B018 (asking checks it)
        order = {module.source: number for number, module in enumerate(self.modules)}
        spans = {span for span, used in self.uses if used is definition and span.source in order}
        return sorted(spans, key=lambda span: (order[span.source], span.start))

    def definitions(self) -> Iterator[Definition]:
        """The user's items and their members, and the variables of the bodies checked so far."""
        for module in self.modules:
            yield from module.functions
            yield from module.aliases
            for declaration in module.types:
                yield declaration
                yield from declaration.functions.values()
                yield from declaration.fields if isinstance(declaration, Record) else ()
                yield from declaration.variants if isinstance(declaration, Enum) else ()
        yield from self.variables

    def _with_bodies(self) -> list[Function]:
        return [each for m in self.modules for each in m.all_functions if each.make_body]
