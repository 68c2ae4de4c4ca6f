"""Reading the file of a module."""

from __future__ import annotations

from pathlib import Path

from toyc.compiler.diagnostics import CompileError
from toyc.compiler.source import Span
from toyc.compiler.toy.syntax import ast
from toyc.compiler.toy.syntax.lexer import tokenize
from toyc.compiler.toy.syntax.parser import parse
from toyc.compiler.workspace import Workspace


def parse_file(workspace: Workspace, path: Path, name: str, wanted_at: Span | None) -> ast.File:
    """A syntax error raises `CompileError`, as every use of the module would be wrong too."""
    report = workspace.report
    errors_before = report.error_count
    source = workspace.read(path, name, wanted_at)
    file = parse(source, tokenize(source, report), report)
    if report.error_count > errors_before:
        raise CompileError(report.diagnostics)
    return file
