"""The limit on how deep a program nests, which lets later stages recurse over its tree."""

from __future__ import annotations

from toyc.compiler.source import Span
from toyc.compiler.toy.syntax import ast

NESTING_LIMIT = 1000
"""How many expressions, statements, types and patterns may stand one inside another.

A chain of binary operators is one level, however long, and so is a chain of `else if`.
"""

_NO_LEVEL = (
    ast.Argument,
    ast.Arm,
    ast.Branch,
    ast.Choice,
    ast.ExprStmt,
    ast.FormatSpec,
    ast.Hole,
    ast.JoinedTests,
    ast.MapEntry,
    ast.Name,
)
"""Nodes that are only a part of their parent."""


def too_deep(file: ast.File) -> Span | None:
    """The first place that is past the limit, if any is."""
    pending: list[tuple[ast.Node, int]] = [(item, 0) for item in reversed(file.items)]
    while pending:
        node, depth = pending.pop()
        # A level takes at least a character, so most of a program is too short to look into.
        if depth + node.span.end - node.span.start < NESTING_LIMIT:
            continue
        inside = depth if isinstance(node, _NO_LEVEL) else depth + 1
        if inside > NESTING_LIMIT:
            return node.span
        if isinstance(node, ast.Binary) and isinstance(node.left, ast.Binary):
            pending += [(node.right, inside), (node.left, depth)]
        else:
            pending += reversed([(child, inside) for child in ast.children(node)])
    return None
