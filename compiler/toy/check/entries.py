"""Checks the entries at a prompt. Each is a module that sees what those before it declared.

A new declaration hides an old one of its name, and code that was checked against the old keeps it.
But a function with the old one's signature also takes its place, so that its callers follow.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from toyc.compiler.source import Source, Span
from toyc.compiler.toy.check.program import check_files
from toyc.compiler.toy.check.resolve.declarations import declare_items
from toyc.compiler.toy.check.resolve.modules import load_modules
from toyc.compiler.toy.check.resolve.namespace import Binding, Namespace, Symbol, Variants
from toyc.compiler.toy.check.rules.instances import check_instances
from toyc.compiler.toy.check.session import Session
from toyc.compiler.toy.syntax import ast
from toyc.compiler.toy.typed import tree
from toyc.compiler.toy.typed.declarations import Function, Module, Program, Variable
from toyc.compiler.toy.typed.index import Index
from toyc.compiler.toy.typed.types import FunctionType, bind, substitute
from toyc.compiler.workspace import Workspace
from toyc.ir.position import GENERATED

_NOWHERE = Span(Source("", GENERATED.file), 0, 0)


class Entry(NamedTuple):
    namespace: Namespace
    imported: list[Module]
    """Those that no earlier entry has used, each before its importers."""
    replaced: dict[Function, tree.Block]
    """The body that each older function is to have."""
    names: Index

    @property
    def module(self) -> Module:
        return self.namespace.module


class EntryChecker:
    def __init__(self, workspace: Workspace) -> None:
        self._session = Session(workspace, declare_items)
        self._symbols: dict[str, Symbol] = {}
        self._modules: list[Module] = []

    def program(self, *more: Module) -> Program:
        session = self._session
        return Program([*self._modules, *more], None, session.library, session.index, None)

    @contextmanager
    def trying(self, file: ast.File) -> Iterator[Entry]:
        """Errors go to the reporter. Unless the entry is accepted meanwhile, it is forgotten."""
        session = self._session
        session.index = Index()
        session.open_aliases.clear()
        try:
            *imported, last = files = load_modules(session, file)
            namespace = last.namespace
            namespace.earlier, namespace.module.is_entry = dict(self._symbols), True
            check_files(session, files)
            session.index.modules = [each.namespace.module for each in files]
            modules = [each.namespace.module for each in imported]
            entry = Entry(namespace, modules, self._replacements(namespace), session.index)
            if not session.report.error_count:
                self._check_instances(entry)
            yield entry
        finally:
            kept = set(self._modules)
            for path, each in [*session.namespaces.items()]:
                if each.module not in kept:
                    del session.namespaces[path]
                    session.workspace.sources.pop(each.module.source.name, None)

    def accept(self, entry: Entry) -> None:
        """From now on its functions and types are in use, even if its statements go wrong."""
        self._modules += *entry.imported, entry.module
        for old, body in entry.replaced.items():
            old.body = body

    def publish(self, entry: Entry, has_value: Callable[[Variable], bool]) -> None:
        """Let later entries see its names, but for the variables that it never came to."""
        hidden = [self._symbols.get(name) for name in entry.namespace.symbols]
        self._symbols = {
            name: symbol
            for name, symbol in self._symbols.items()
            if not (isinstance(symbol, Variants) and symbol.options[0].enum in hidden)
        }
        for name in entry.namespace.symbols:
            symbol = entry.namespace.own(name)
            if symbol and (not isinstance(symbol, Binding) or has_value(symbol.variable)):
                self._symbols[name] = symbol

    def _replacements(self, namespace: Namespace) -> dict[Function, tree.Block]:
        pairs = ((self._symbols.get(new.name), new) for new in namespace.module.functions)
        return {
            old: _forwarding(old, new)
            for old, new in pairs
            if isinstance(old, Function) and old.module.is_entry and _can_stand_in(new, old)
        }

    def _check_instances(self, entry: Entry) -> None:
        """A replacement may close a cycle of generics that grow without end."""
        bodies = {old: old.body for old in entry.replaced}
        try:
            for old, body in entry.replaced.items():
                old.body = body
            check_instances(self._session.report, self.program(*entry.imported, entry.module))
        finally:
            for old, body in bodies.items():
                old.body = body


def _can_stand_in(new: Function, old: Function) -> bool:
    bounds = [[set(each.bounds) for each in f.type_parameters] for f in (new, old)]
    if old.is_extern or bounds[0] != bounds[1] or new.is_variadic:
        return False
    given = bind(new.type_parameters, old.type_parameters)
    return substitute(_type_of(new), given) == _type_of(old)


def _type_of(function: Function) -> FunctionType:
    return FunctionType([each.type for each in function.parameters], function.result)


def _forwarding(old: Function, new: Function) -> tree.Block:
    """It stands in no source, so that a backtrace lists only the new function."""
    passed: list[tree.Expression] = [
        tree.Read(p, type=p.type, span=_NOWHERE) for p in old.parameters
    ]
    call = tree.Call(new, old.type_parameters, passed, type=old.result, span=_NOWHERE)
    return tree.Block([], call, False, type=old.result, span=_NOWHERE)
