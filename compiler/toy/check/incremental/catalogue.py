"""Names for declarations and types that mean the same in the next compilation."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from toyc.compiler.database import Database, digest
from toyc.compiler.toy.check.incremental.signatures import Item, Signatures
from toyc.compiler.toy.check.resolve.library import StandardLibrary
from toyc.compiler.toy.check.resolve.namespace import (
    BASIC_TYPES,
    Binding,
    LibraryConstant,
    Namespace,
)
from toyc.compiler.toy.typed import types
from toyc.compiler.toy.typed.declarations import (
    Function,
    Module,
    Record,
    TypeDeclaration,
    Variable,
    type_of,
)
from toyc.compiler.toy.typed.types import Type
from toyc.ir.position import LIBRARY_FOLDER


class Catalogue:
    """A thing is encoded in postfix order, so that even a deep type is a flat list."""

    def __init__(self, database: Database, library: StandardLibrary) -> None:
        self.database = database
        self.signatures = Signatures()
        self._library = library
        self._namespaces: dict[str, Namespace] = {}

    def add(self, namespace: Namespace) -> None:
        self._namespaces[namespace.module.source.name] = namespace

    def key(self, purpose: str, function: Function, types: Sequence[Type] = ()) -> str | None:
        if function.module.is_library:  # It changes only with toyc.
            return digest(purpose, function.span.position, self.described(types, function))
        known = function.fingerprint
        return known and digest(purpose, known, self.described(types, function))

    def described(self, given: Sequence[Type], within: Function) -> object:
        """Plain values that change if the types do, or any declaration behind them."""
        digests = []
        waiting = list(given)
        for type in waiting:  # which grows meanwhile
            waiting += type.arguments
            if isinstance(type, types.RecordType | types.EnumType | types.InterfaceType):
                digests += self.digests_of(type.declaration)
        return self.encode(given, within), digests

    def digests_of(self, declaration: TypeDeclaration) -> list[str]:
        if declaration.module.is_library:
            return []
        namespace = self._namespaces[declaration.module.source.name]
        nodes = namespace.items.get(declaration.name, ())
        return [self.signatures.digest(Item(namespace, node)) for node in nodes]

    def encode(self, things: Sequence[Any], within: Function) -> list[Any]:
        return [step for thing in things for step in _steps(thing, within)]

    def decode(self, encoded: Sequence[Any], within: Function) -> list[Any]:
        stack: list[Any] = []
        for step in encoded:
            if type(step) is not list:
                stack.append(step)
                continue
            kind, count, *names = step
            base = len(stack) - count
            stack[base:] = [self._build(kind, names, stack[base:], within)]
        return stack

    def _build(self, kind: str, names: list[Any], parts: list[Any], within: Function) -> object:
        match kind:
            case "BasicType":
                return BASIC_TYPES[names[0]]
            case "tuple":
                return tuple(parts)
            case "TypeParameter":
                return within.type_parameters[names[0]]
            case "TupleType":
                return types.TupleType(parts)
            case "ArrayType":
                return types.ArrayType(*parts)
            case "MapType":
                return types.MapType(*parts)
            case "FunctionType":
                return types.FunctionType(parts[:-1], parts[-1])
        return self._declared(kind, parts, *names)

    def _declared(self, kind: str, parts: list[Any], file: str, name: str, member: str = "") -> Any:
        namespace = self._namespaces.get(file) or self._library.namespace(
            file.removeprefix(LIBRARY_FOLDER).removesuffix(".toy")
        )
        if kind == "method of a built-in type":
            namespace.finish(namespace.methods[name])
            return namespace.methods[name]
        match symbol := namespace.own(name):
            case Binding():
                return symbol.variable
            case LibraryConstant(function):
                _ = function.body  # Checking it settles its type.
                return function
            case Record() if kind == "default":
                return next(each.default for each in symbol.fields if each.name == member)
            case TypeDeclaration() if member:
                return symbol.functions[member]
            case TypeDeclaration():
                return type_of(symbol, parts)
        assert isinstance(symbol, Function), f"{file} has no {name}"
        return symbol


def _steps(thing: object, within: Function) -> Iterator[object]:
    steps, waiting = [], [thing]
    while waiting:
        each = waiting.pop()
        steps.append(_step(each, within))
        waiting += each.arguments if isinstance(each, Type) else each if type(each) is tuple else ()
    return reversed(steps)


def _step(thing: object, within: Function) -> object:
    """Its kind, how many parts it takes from the stack, and its names."""
    match thing:
        case str() | int():
            return thing
        case tuple():
            return ["tuple", len(thing)]
        case types.TypeParameter():
            return ["TypeParameter", 0, within.type_parameters.index(thing)]
        case types.BasicType():
            return ["BasicType", 0, thing.name]
        case types.RecordType(declared) | types.EnumType(declared) | types.InterfaceType(declared):
            return ["type", len(thing.arguments), _file(declared.module), declared.name]
        case Type():
            return [type(thing).__name__, len(thing.arguments)]
        case Function(owner=TypeDeclaration() as owner):
            kind = "default" if thing.is_expression else "method"
            return [kind, 0, _file(thing.module), owner.name, thing.name]
        case Function():
            kind = "method of a built-in type" if thing.is_method else "function"
            return [kind, 0, _file(thing.module), thing.name]
    assert isinstance(thing, Variable) and thing.module
    return ["variable", 0, _file(thing.module), thing.name]


def _file(module: Module) -> str:
    return module.source.name
