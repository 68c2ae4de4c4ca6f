"""A grammar, written as rules that each name the function that builds their value.

    grammar = Grammar(start="sum")
    grammar.rule("sum: sum @'+' term", build_addition)
    grammar.rule("sum: term")
    grammar.rule("term: NAME ['(' sum,* ')']", build_call)

| notation | means                               | gives the function                     |
| -------- | ----------------------------------- | -------------------------------------- |
| `term`   | another rule                        | its value                              |
| `NAME`   | a token of that kind                | the token's value                      |
| `'('`    | a keyword or symbol                 | nothing                                |
| `@'+'`   | the same                            | the token                              |
| `[a b]`  | an optional part                    | None for each value, if it is left out |
| `a*`     | any number                          | a list                                 |
| `a,*`    | the same with commas, and may trail | a list                                 |
| `a,+`    | the same, but at least one          | a list                                 |
| `a/'.'`  | at least one, with this between     | a list                                 |

The function's first argument is the span of all that the rule matched. A rule without a function
has one value, which it passes on.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from itertools import product
from typing import Any, NamedTuple

from toyc.compiler.source import Span

Build = Callable[..., object]

ABSENT = -1
"""In `Production.arguments`, a value of an optional part that is left out."""

_PART = re.compile(r"\[((?:'[^']+'|[^]'])+)\]|(\S+)")


class Production(NamedTuple):
    """One plain alternative of a rule, as `ply.yacc` takes it."""

    name: str
    symbols: tuple[str, ...]
    arguments: tuple[int, ...]
    """The index of each symbol that gives `build` a value."""
    build: Build | None


class Grammar:
    def __init__(self, start: str) -> None:
        self.start = start
        self.productions: list[Production] = []
        self._lists: set[str] = set()

    def rule(self, text: str, build: Build | None = None) -> None:
        """Add a production for each choice of the rule's optional parts."""
        name, _, body = text.partition(":")
        choices = [
            [(optional.split(), True), (optional.split(), False)] if optional else [([word], True)]
            for optional, word in _PART.findall(body)
        ]
        for parts in product(*choices):
            symbols: list[str] = []
            arguments = []
            for words, present in parts:
                for word in words:
                    if not word.startswith("'"):
                        arguments.append(len(symbols) if present else ABSENT)
                    if present:
                        symbols.append(word.removeprefix("@"))
            self.productions.append(Production(name, tuple(symbols), tuple(arguments), build))
            for symbol in symbols:
                self._define_list(symbol)

    def either(self, name: str, alternatives: str) -> None:
        """Add a rule that passes on the value of any one of these symbols."""
        for symbol in alternatives.split():
            self.rule(f"{name}: {symbol}")

    def _define_list(self, name: str) -> None:
        if name in self._lists or token_kind(name):
            return
        self._lists.add(name)
        if name.endswith(",*"):
            self.rule(f"{name}:", _empty)
            self.rule(f"{name}: {name[:-1]}+")
        elif name.endswith(",+"):
            self.rule(f"{name}: {name[:-2]}/',' [',']")
        elif name.endswith("*"):
            self.rule(f"{name}:", _empty)
            self.rule(f"{name}: {name} {name[:-1]}", _appended)
        elif "/" in name:
            element, separator = name.split("/", 1)
            self.rule(f"{name}: {element}", _single)
            self.rule(f"{name}: {name} {separator} {element}", _appended)


def token_kind(symbol: str) -> str | None:
    """The kind of token that a symbol stands for, or None if it names a rule."""
    if symbol.startswith("'"):
        return symbol[1:-1]
    return symbol if symbol.isupper() and symbol.isidentifier() else None


def _empty(_: Span) -> list[Any]:
    return []


def _single(_: Span, element: object) -> list[Any]:
    return [element]


def _appended(_: Span, elements: list[Any], element: object) -> list[Any]:
    elements.append(element)
    return elements
