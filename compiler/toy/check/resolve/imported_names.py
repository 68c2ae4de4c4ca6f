"""`use module.{a, b as c};`: taking single names out of a module."""

from __future__ import annotations

from collections.abc import Iterator

from toyc.compiler.toy.check.infer.unification import ERROR
from toyc.compiler.toy.check.resolve.namespace import Import, Namespace, Symbol, Variants
from toyc.compiler.toy.check.resolve.written_types import module_member
from toyc.compiler.toy.check.session import Session
from toyc.compiler.toy.syntax import ast
from toyc.compiler.toy.typed.declarations import Enum


def take(
    session: Session, namespace: Namespace, use: ast.Use, found: Import | None
) -> Iterator[tuple[ast.Name, Symbol]]:
    """Each name as the importer knows it, and what it stands for."""
    for each in use.names:
        name = each.alias or each.name
        if found is None:
            yield name, ERROR
            continue
        module = found.load()
        namespace.origins.setdefault(name.text, []).append((module, each.name.text))
        symbol = module_member(session, module, each.name)
        if each.alias:
            session.note_use(each.alias, symbol)
        yield name, symbol


def add_variants(namespace: Namespace) -> None:
    """Let each imported enum bring its variants. Unlike its own, the file may hide these."""
    for name, [(module, _), *_] in list(namespace.origins.items()):
        enum = namespace.symbols.get(name)
        for variant in enum.variants if isinstance(enum, Enum) else ():
            shared = namespace.symbols.get(variant.name)
            if isinstance(shared, Variants):
                options = list(dict.fromkeys([*shared.options, variant]))
            elif variant.name in namespace.declared_at:
                continue
            else:
                options = [variant]
            namespace.symbols[variant.name] = Variants(options)
            namespace.origins.setdefault(variant.name, []).append((module, variant.name))
            namespace.items.setdefault(variant.name, []).extend(namespace.items[name])
