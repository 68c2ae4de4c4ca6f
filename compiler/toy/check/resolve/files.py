"""Reading the file of a module."""

from __future__ import annotations

from pathlib import Path

from toyc.compiler.source import Span
from toyc.compiler.toy.syntax import ast
from toyc.compiler.toy.syntax.lexer import tokenize
from toyc.compiler.toy.syntax.parser import parse
from toyc.compiler.workspace import Workspace


def parse_file(workspace: Workspace, path: Path, name: str, wanted_at: Span | None) -> ast.File:
    report, database, trees = workspace.report, workspace.database, workspace.trees
    source = workspace.read(path, name, wanted_at)
    known: ast.File | None = trees.get((source.path, name)) if trees else None
    if known and known.span.source.text == source.text:
        workspace.sources[name] = known.span.source
        return known
    count = len(report.diagnostics)
    tokens = tokenize(source, report, database)
    file = parse(source, tokens, report, database, workspace.is_being_typed)
    if trees is not None and len(report.diagnostics) == count:
        trees[source.path, name] = file
    return file
