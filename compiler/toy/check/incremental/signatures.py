"""A digest of each item's signature, which covers every signature that it leads to.

A body can reach a declaration only by a name in its text, or by a name in the signature of one that
it has reached: fields, methods and variants come with their type's. So following the words of the
text finds all that it depends on, whatever the checker goes on to do with them. A word that names
nothing adds nothing, and so the digest also changes when it starts to name something.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from toyc.compiler.database import digest
from toyc.compiler.toy.check.resolve.namespace import Import, Namespace
from toyc.compiler.toy.syntax import ast
from toyc.compiler.toy.syntax.lexer import possible_names
from toyc.ir.analysis.graphs import strongly_connected


class Item(NamedTuple):
    namespace: Namespace
    node: ast.Node


class Mentions(NamedTuple):
    """What the words of a text may stand for, in the user's modules."""

    items: list[Item]
    variables: list[tuple[Namespace, str]]
    imports: list[tuple[str, str]]
    """The text of each `use`, and the file that it found."""


def mentions(namespace: Namespace, text: str) -> Mentions:
    found, words = Mentions([], [], []), possible_names(text)
    searched = [namespace]
    for module in searched:  # which grows meanwhile
        for word in sorted(word for word in words if word in module.items):
            for node in module.items[word]:
                if not isinstance(node, ast.Use):
                    _add(found, module, word, node)
                elif module is namespace:
                    symbol = module.symbols.get(word)
                    if isinstance(symbol, Import) and not symbol.is_library:
                        searched.append(symbol.load())
                        found.imports.append((node.span.text, symbol.load().module.source.name))
                    else:
                        found.imports.append((node.span.text, type(symbol).__name__))
    for word in sorted(word for word in words if word in namespace.origins):
        for module, name in namespace.origins[word]:
            found.imports.append((word, module.module.source.name))
            for node in () if module.module.is_library else module.items.get(name, ()):
                _add(found, module, name, node)
    return found


def _add(found: Mentions, module: Namespace, name: str, node: ast.Node) -> None:
    if isinstance(node, ast.Declaration | ast.LetElse):
        found.variables.append((module, name))
    else:
        found.items.append(Item(module, node))


class Signatures:
    def __init__(self) -> None:
        self._digests: dict[Item, str] = {}
        self._mentions: dict[Item, Mentions] = {}

    def digest(self, item: Item) -> str:
        if item not in self._digests:
            for cycle in strongly_connected([item], self._not_yet_digested):
                shared = digest(sorted(map(self._described, cycle)))
                self._digests |= dict.fromkeys(cycle, shared)
        return self._digests[item]

    def _not_yet_digested(self, item: Item) -> list[Item]:
        if item not in self._mentions:
            self._mentions[item] = mentions(item.namespace, _signature(item.node))
        return [each for each in self._mentions[item].items if each not in self._digests]

    def _described(self, item: Item) -> tuple[object, ...]:
        items, variables, imports = self._mentions[item]
        return (
            item.namespace.module.source.name,
            _signature(item.node),
            [self._digests.get(each, "") for each in items],
            [(module.module.source.name, name) for module, name in variables],
            imports,
        )


def _signature(item: ast.Node) -> str:
    """Its text without the bodies of its functions."""
    return "{}".join(_between_bodies(item))


def _between_bodies(item: ast.Node) -> Iterator[str]:
    source, start, end = item.span
    functions = item.functions if isinstance(item, ast.Record | ast.Enum | ast.Interface) else []
    for function in [item] if isinstance(item, ast.Function) else functions:
        yield source.text[start : function.body.span.start]
        start = function.body.span.end
    yield source.text[start:end]
