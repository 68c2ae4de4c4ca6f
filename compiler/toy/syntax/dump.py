"""Tokens and syntax trees as text, for `--stage=tokens` and `--stage=ast`."""

from __future__ import annotations

from toyc.compiler.parsing.tokens import dump_tokens, printable
from toyc.compiler.parsing.tree import dump_tree, plain_details
from toyc.compiler.toy.syntax import ast

__all__ = ["dump_ast", "dump_tokens"]


def dump_ast(file: ast.File) -> str:
    return dump_tree(file, _details)


def _details(node: ast.Node) -> list[str]:
    """What a node holds besides other nodes."""
    match node:
        case ast.StringLiteral() | ast.ByteLiteral() | ast.BoolLiteral() | ast.FormatSpec():
            return [printable(node.span.text)]
        case ast.IntLiteral():
            return [str(node.value)]
        case ast.Assign():
            return [node.operator_span.text]
    return plain_details(node)
