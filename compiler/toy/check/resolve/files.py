"""Reading the file of a module."""

from __future__ import annotations

from pathlib import Path

from toyc.compiler.source import Span
from toyc.compiler.toy.syntax import ast
from toyc.compiler.toy.syntax.lexer import tokenize
from toyc.compiler.toy.syntax.parser import parse
from toyc.compiler.workspace import Workspace


def parse_file(workspace: Workspace, path: Path, name: str, wanted_at: Span | None) -> ast.File:
    report, database = workspace.report, workspace.database
    source = workspace.read(path, name, wanted_at)
    return parse(source, tokenize(source, report, database), report, database)
