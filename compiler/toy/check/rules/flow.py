"""What control does not come out of."""

from __future__ import annotations

from toyc.compiler.toy.typed import tree
from toyc.compiler.toy.typed.walk import Node, children
from toyc.compiler.unhandled import unhandled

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
    return True in [diverges(part) for part in always_run(node)]


def always_run(node: Node) -> list[Node]:
    """The first children, which run whenever `node` does. It must make no choice among the rest."""
    parts = children(node)
    match node:
        case tree.Logical() | tree.Joined() | tree.Repeat() | tree.LetElse():
            return parts[:1]
        case tree.ForRange() | tree.ForEach():
            return parts[:-1]
        case tree.Expression() | tree.Evaluate() | tree.Declare() | tree.Assign() | tree.Update():
            return parts
        case tree.Return() | tree.Break() | tree.Continue():
            return parts
    raise unhandled(node)
