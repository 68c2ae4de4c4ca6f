"""The base of a front end's syntax tree, and any such tree as text, for `--stage=ast`.

File 1:1
  Assign 1:1
    target: Name x 1:1
    value: Binary + 1:6
      left: IntLiteral 4 1:6
      right: Name y 1:10
"""

from __future__ import annotations

from collections.abc import Callable, Iterator

from toyc.compiler.parsing.fields import Fields
from toyc.compiler.source import Span

_DEEPEST_INDENT = 40
"""Past this a line gives its depth as a number, or a long sum's dump would be mostly spaces."""


class Node(Fields):
    span: Span


def fields(node: Node) -> Iterator[tuple[str, object]]:
    """The name and value of each field of a node, in the order declared."""
    return ((name, getattr(node, name)) for name in node.__match_args__)


def plain_details(node: Node) -> list[str]:
    """A node's strings and numbers, and the names of its flags that are set."""
    return [
        name if value is True else str(value)
        for name, value in fields(node)
        if value is not False and isinstance(value, str | int | float)
    ]


def dump_tree(root: Node, details: Callable[[Node], list[str]] = plain_details) -> str:
    """One node a line, under its parent, with the line and column where it starts."""
    lines = []
    pending = [(0, "", root)]
    while pending:
        depth, role, node = pending.pop()
        line, column = node.span.source.locate(node.span.start)
        heading = " ".join([type(node).__name__, *details(node)])
        lines.append(f"{_indent(depth)}{role}{heading} {line}:{column}\n")
        pending += reversed([(depth + 1, role, child) for role, child in _branches(node)])
    return "".join(lines)


def _indent(depth: int) -> str:
    return "  " * depth if depth <= _DEEPEST_INDENT else f"{'  ' * _DEEPEST_INDENT}[{depth}] "


def _branches(node: Node) -> list[tuple[str, Node]]:
    """A node's children, each after the name of its field. Those in a list need none."""
    branches = []
    lists = sum(isinstance(value, list) for _, value in fields(node))
    for name, value in fields(node):
        if isinstance(value, Node):
            branches.append((f"{name}: ", value))
        elif isinstance(value, list):
            role = f"{name}: " if lists > 1 else ""
            branches += [(role, child) for child in value]
    return branches
