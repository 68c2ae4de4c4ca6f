"""Tokens and syntax trees as text, for `--stage=tokens` and `--stage=ast`.

File 1:1
  Assign 1:1
    target: Name x 1:1
    value: Binary + 1:6
      left: IntLiteral 4 1:6
      right: Name y 1:10
"""

from __future__ import annotations

from toyc.compiler.parsing.tokens import dump_tokens, printable
from toyc.compiler.toy.syntax import ast

__all__ = ["dump_ast", "dump_tokens"]

_DEEPEST_INDENT = 40
"""Past this a line gives its depth as a number, or a long sum's dump would be mostly spaces."""


def dump_ast(file: ast.File) -> str:
    """One node a line, under its parent, with the line and column where it starts."""
    lines = []
    pending: list[tuple[int, str, ast.Node]] = [(0, "", file)]
    while pending:
        depth, role, node = pending.pop()
        line, column = node.span.source.locate(node.span.start)
        lines.append(f"{_indent(depth)}{role}{_heading(node)} {line}:{column}\n")
        pending += reversed([(depth + 1, role, child) for role, child in _branches(node)])
    return "".join(lines)


def _indent(depth: int) -> str:
    return "  " * depth if depth <= _DEEPEST_INDENT else f"{'  ' * _DEEPEST_INDENT}[{depth}] "


def _heading(node: ast.Node) -> str:
    """A node's class, and what it holds besides other nodes."""
    words = [type(node).__name__]
    match node:
        case ast.StringLiteral() | ast.ByteLiteral() | ast.BoolLiteral() | ast.FormatSpec():
            words.append(printable(node.span.text))
        case ast.IntLiteral():
            words.append(str(node.value))
        case ast.Assign():
            words.append(node.operator_span.text)
        case _:
            for name, value in ast.fields(node):
                if value is True:
                    words.append(name)
                elif value is not False and isinstance(value, str | int):
                    words.append(str(value))
    return " ".join(words)


def _branches(node: ast.Node) -> list[tuple[str, ast.Node]]:
    """A node's children, each after the name of its field. Those in a list need none."""
    branches = []
    lists = sum(isinstance(value, list) for _, value in ast.fields(node))
    for name, value in ast.fields(node):
        if isinstance(value, ast.Node):
            branches.append((f"{name}: ", value))
        elif isinstance(value, list):
            role = f"{name}: " if lists > 1 else ""
            branches += [(role, child) for child in value]
    return branches
