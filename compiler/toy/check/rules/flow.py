"""What control does not come out of."""

from __future__ import annotations

from toyc.compiler.toy.typed import tree
from toyc.compiler.toy.typed.walk import Node, children

LEAVING_BUILTINS = ("panic", "exit")


def diverges(node: Node) -> bool:
    """Whether control never comes out at the end of `node`. It looks inside no block."""
    match node:
        case tree.Constant() | tree.Read() | tree.Lambda() | tree.Defer():
            return False
        case tree.Block():
            return node.diverges
        case tree.Return() | tree.Break() | tree.Continue():
            return True
        case tree.BuiltinCall() if node.name in LEAVING_BUILTINS:
            return True
        case tree.While():
            return node.diverges or diverges(node.condition)
        case tree.If():
            for condition, body in node.branches:
                if diverges(condition):
                    return True
                if not diverges(body):
                    return False
            return node.otherwise is not None and diverges(node.otherwise)
        case tree.Match():
            return diverges(node.subject) or False not in [diverges(a.body) for a in node.arms]
    # Not `any`: newer Pythons bound recursion through a built-in, whatever the recursion limit.
    return True in [diverges(part) for part in _always_run(node)]


def _always_run(node: Node) -> list[Node]:
    """The children that run whenever `node` does, for a node that makes no choice among them."""
    parts = children(node)
    if isinstance(node, (tree.Logical, tree.Joined, tree.Repeat, tree.LetElse)):
        return parts[:1]
    return parts[:-1] if isinstance(node, (tree.ForRange, tree.ForEach)) else parts
