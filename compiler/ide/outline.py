"""The items of a file, from its syntax alone."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from toyc.compiler.ide.describing import Kind
from toyc.compiler.source import Span
from toyc.compiler.toy.check.resolve.namespace import bound_names
from toyc.compiler.toy.syntax import ast


class Symbol(NamedTuple):
    name: str
    kind: Kind
    name_span: Span
    span: Span
    members: list[Symbol]


def symbols(node: ast.Node) -> list[Symbol]:
    return [symbol for child in ast.children(node) for symbol in _declared_by(child, node)]


def _declared_by(node: ast.Node, parent: ast.Node) -> Iterator[Symbol]:
    def named(name: ast.Name, kind: Kind, has_members: bool = False) -> Symbol:
        return Symbol(name.text, kind, name.span, node.span, symbols(node) if has_members else [])

    function: Kind = "function" if isinstance(parent, ast.File) else "method"
    match node:
        case ast.Function(_, signature) | ast.Extern(_, signature) | (ast.Signature() as signature):
            yield named(signature.name, function)
        case ast.Record():
            yield named(node.name, "class" if node.is_class else "struct", has_members=True)
        case ast.Enum():
            yield named(node.name, "enum", has_members=True)
        case ast.Interface():
            yield named(node.name, "interface", has_members=True)
        case ast.Field():
            yield named(node.name, "field")
        case ast.Variant():
            yield named(node.name, "variant")
        case ast.Alias():
            yield named(node.name, "type")
        case ast.TestBlock(_, name):
            yield named(ast.Name(name.span, f"test {name.span.text}"), "function")
        case ast.Declaration(_, is_mutable, binder) | ast.LetElse(_, is_mutable, binder):
            for each in bound_names(binder):
                yield named(each, "variable" if is_mutable else "constant")
