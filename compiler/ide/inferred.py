"""The types that the checker has inferred where none is written."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from toyc.compiler.ide.project import Project
from toyc.compiler.toy.check.resolve.namespace import bound_names
from toyc.compiler.toy.syntax import ast
from toyc.compiler.toy.syntax.parser import parse_body
from toyc.compiler.toy.typed.declarations import Variable


def inferred(project: Project, path: Path, start: int, end: int) -> list[Variable]:
    """The variables that are declared in this stretch without a type, in order."""
    if not (program := project.checked(path).program):
        return []
    program.names.check_between(path.name, start, end)
    untyped = {name.span.start for name in _untyped_names(project.tree(path), start, end)}
    found = {
        each.span.start: each
        for each in program.names.variables
        if each.span.start in untyped and each.span.source.name == path.name
    }
    return [
        each for at, each in sorted(found.items()) if start <= at <= end and not each.type.is_open
    ]


def _untyped_names(file: ast.File, start: int, end: int) -> Iterator[ast.Name]:
    waiting: list[ast.Node] = [file]
    while waiting:
        match node := waiting.pop():
            case ast.UnparsedBlock():
                node = parse_body(node)
            case (
                ast.Declaration(binder=binder, type=None)
                | ast.LambdaParameter(binder=binder, type=None)
            ):
                yield from bound_names(binder)
            case ast.LetElse(pattern=pattern, type=None) | ast.LetTest(pattern=pattern):
                yield from bound_names(pattern)
            case ast.For():
                yield from (name for each in node.binders for name in bound_names(each))
        waiting += (c for c in ast.children(node) if c.span.start <= end and start <= c.span.end)
