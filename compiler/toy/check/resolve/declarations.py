"""Entering a file's items in its namespace. Their types are left for `signatures` to read."""

from __future__ import annotations

from functools import partial

from toyc.compiler.diagnostics import write
from toyc.compiler.toy.check import bodies
from toyc.compiler.toy.check.infer.unification import ERROR
from toyc.compiler.toy.check.resolve import imported_names, signatures
from toyc.compiler.toy.check.resolve.namespace import (
    Import,
    LibraryConstant,
    Namespace,
    Symbol,
    Variants,
    bound_names,
    is_capitalised,
    perhaps_declared,
)
from toyc.compiler.toy.check.resolve.written_types import TypeReader
from toyc.compiler.toy.check.session import Session
from toyc.compiler.toy.syntax import ast
from toyc.compiler.toy.typed.declarations import Alias, Enum, Function, Interface, Record, Variant


def declare_items(session: Session, namespace: Namespace, imports: dict[ast.Use, Import]) -> None:
    declarer = _Declarer(session, namespace)
    for item in namespace.file.items:
        declarer.item = item
        match item:
            case ast.Use() if item.names:
                for name, symbol in imported_names.take(
                    session, namespace, item, imports.get(item)
                ):
                    declarer.enter(name, symbol, public=False)
            case ast.Use():
                name = item.alias or item.path[-1]
                declarer.enter(name, imports.get(item, ERROR), public=False)
                namespace.imported.append(name.text)
            case ast.Function() | ast.Extern():
                declarer.function(item)
            case ast.Record() | ast.Enum() | ast.Interface():
                declarer.type(item)
            case ast.Alias():
                declarer.alias(item)
            case ast.Declaration() if namespace.module.is_library:
                declarer.constant(item)
            case ast.Declaration():
                declarer.variables(item.binder, item.public)
            case ast.LetElse():
                declarer.variables(item.pattern, item.public)
    imported_names.add_variants(namespace)
    for item in namespace.file.items:
        if isinstance(item, ast.Broken):
            _declare_broken(namespace, item)


def _declare_broken(namespace: Namespace, item: ast.Broken) -> None:
    visible = {*namespace.visible_names(), *namespace.declared_at}
    for name in perhaps_declared(item, visible.__contains__):
        if name not in namespace.declared_at:
            namespace.symbols[name] = ERROR
            namespace.public.add(name)
        namespace.items.setdefault(name, []).append(item)


class _Declarer:
    def __init__(self, session: Session, namespace: Namespace) -> None:
        self._session = session
        self._namespace = namespace
        self._module = namespace.module
        self._reader = TypeReader.for_items(session, namespace)
        self.item: ast.Node = namespace.file

    def enter(self, name: ast.Name, symbol: Symbol | Import, public: bool) -> None:
        if self._reserve(name, public):
            self._namespace.symbols[name.text] = symbol

    def _reserve(self, name: ast.Name, public: bool) -> bool:
        if name.text == "_":
            return False
        self._namespace.items.setdefault(name.text, []).append(self.item)
        if first := self._namespace.declared_at.get(name.text):
            self._session.declared_twice(name, first)
            return False
        self._namespace.declared_at[name.text] = name.span
        if public:
            self._namespace.public.add(name.text)
        return True

    def variables(self, binder: ast.Binder | ast.Pattern, public: bool) -> None:
        for name in bound_names(binder):
            self._reserve(name, public)

    def alias(self, item: ast.Alias) -> None:
        alias = Alias(item.name.text, self._module, item.name.span)
        alias.type_parameters = signatures.type_parameters(item.generics)
        self._module.aliases.append(alias)
        self._namespace.unfinished[alias] = partial(
            signatures.read_alias, self._reader, alias, item
        )
        self.enter(item.name, alias, item.public)

    def constant(self, item: ast.Declaration) -> None:
        assert isinstance(item.binder, ast.Name) and not item.mutable
        function = Function(item.binder.text, self._module, item.binder.span)
        function.is_expression = True
        function.make_body = partial(
            bodies.check_constant, self._session, self._namespace, function, item
        )
        self._namespace.bodies[item] = [function]
        self.enter(item.binder, LibraryConstant(function), item.public)

    def function(self, item: ast.Function | ast.Extern) -> None:
        name, parameters = item.signature.name, item.signature.parameters
        function = Function(name.text, self._module, name.span)
        self._module.functions.append(function)
        self._namespace.unfinished[function] = partial(
            signatures.read_function, self._reader, function, item
        )
        if isinstance(item, ast.Function):
            self._namespace.bodies[item] = [function]
        if self._module.is_library and parameters and parameters[0].name.text == "self":
            self._namespace.methods[name.text] = function
            if item.public:
                self._namespace.public_methods.add(name.text)
        else:
            self.enter(name, function, item.public)

    def type(self, item: ast.Record | ast.Enum | ast.Interface) -> None:
        name = item.name
        declaration: Record | Enum | Interface
        if isinstance(item, ast.Interface):
            declaration = Interface(name.text, self._module, name.span)
        else:
            if isinstance(item, ast.Record):
                declaration = Record(name.text, self._module, name.span, item.is_class)
                declaration.is_extern = item.is_extern
            else:
                declaration = Enum(name.text, self._module, name.span)
            declaration.type_parameters = signatures.type_parameters(item.generics)
        self._module.types.append(declaration)
        self._namespace.unfinished[declaration] = partial(
            signatures.read_type, self._reader, declaration, item
        )
        self.enter(name, declaration, item.public)
        if isinstance(item, ast.Enum) and isinstance(declaration, Enum):
            for variant in item.variants:
                self._variant(declaration, variant.name, item.public)

    def _variant(self, enum: Enum, name: ast.Name, public: bool) -> None:
        if not is_capitalised(name.text):
            better = name.text[0].upper() + name.text[1:]
            self._session.report.error(
                name.span,
                "a variant's name starts with a capital letter",
                write(better) if is_capitalised(better) else None,
            )
        variant = Variant(name.text, enum, len(enum.variants), name.span)
        enum.variants.append(variant)
        shared = self._namespace.symbols.get(name.text)
        if not isinstance(shared, Variants):
            self.enter(name, Variants([variant]), public)
        elif shared.options[-1].enum is enum:
            self._session.declared_twice(name, shared.options[-1].span)
        else:
            self._namespace.symbols[name.text] = Variants([*shared.options, variant])
            self._namespace.items[name.text].append(self.item)
            if public:
                self._namespace.public.add(name.text)
