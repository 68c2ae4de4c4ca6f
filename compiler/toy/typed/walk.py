"""Going over a typed tree without naming each kind of node."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeAlias

from toyc.compiler.toy.typed import tree
from toyc.compiler.toy.typed.declarations import Variable
from toyc.compiler.unhandled import unhandled

Node: TypeAlias = tree.Expression | tree.Statement


def places(target: tree.Target) -> list[tree.Expression]:
    """The places that an assignment stores to, in order."""
    if isinstance(target, list):
        return [place for part in target for place in places(part)]
    return [] if target is None else [target]


def bound_by(binder: tree.Pattern) -> list[Variable]:
    """The variables that a binder or any other pattern declares."""
    match binder:
        case tree.TuplePattern(parts) | tree.VariantPattern(_, parts):
            return [variable for part in parts for variable in bound_by(part)]
        case tree.Alternatives(options):
            return bound_by(options[0])
    return [binder.variable] if isinstance(binder, tree.Bind) else []


def _assign_parts(node: tree.Assign) -> list[tree.Expression]:
    if isinstance(node.target, list):
        return [node.value, *places(node.target)]
    return [*places(node.target), node.value]


_PARTS: dict[type, Callable[[Any], Iterable[Node | None]]] = {
    **dict.fromkeys((tree.Constant, tree.Read, tree.FunctionValue), lambda _: ()),
    **dict.fromkeys((tree.Break, tree.Continue), lambda _: ()),
    tree.Lambda: lambda n: [n.body],
    tree.Format: lambda n: [e for p in n.parts if isinstance(p, tree.Hole) for e in p.operands],
    tree.MakeTuple: lambda n: n.elements,
    tree.MakeArray: lambda n: n.elements,
    tree.Repeat: lambda n: [n.count, n.element],
    tree.MakeMap: lambda n: [part for entry in n.entries for part in entry],
    tree.MakeRecord: lambda n: [value for _, value in n.fields],
    tree.MakeVariant: lambda n: n.payload,
    tree.Unary: lambda n: [n.operand],
    tree.Arithmetic: lambda n: [n.first, *[step.operand for step in n.steps]],
    tree.Compare: lambda n: [n.left, n.right],
    tree.Logical: lambda n: n.operands,
    tree.Convert: lambda n: [n.operand],
    tree.ToInterface: lambda n: [n.operand],
    tree.Member: lambda n: [n.container],
    tree.Index: lambda n: [n.container, n.index],
    tree.Slice: lambda n: [n.container, n.start, n.end],
    tree.Try: lambda n: [n.operand],
    tree.Call: lambda n: n.arguments,
    tree.InterfaceCall: lambda n: n.arguments,
    tree.ValueCall: lambda n: [n.callee, *n.arguments],
    tree.BuiltinCall: lambda n: n.arguments,
    tree.Block: lambda n: [*n.statements, n.value],
    tree.If: lambda n: [*[part for branch in n.branches for part in branch], n.otherwise],
    tree.Matches: lambda n: [n.subject],
    tree.Joined: lambda n: n.tests,
    tree.Match: lambda n: [n.subject, *[part for a in n.arms for part in (a.guard, a.body)]],
    tree.Evaluate: lambda n: [n.value],
    tree.Declare: lambda n: [n.value],
    tree.LetElse: lambda n: [n.value, n.otherwise],
    tree.Defer: lambda n: [n.body],
    tree.Assign: _assign_parts,
    tree.Update: lambda n: [n.place, n.step.operand],
    tree.While: lambda n: [n.condition, n.body],
    tree.ForRange: lambda n: [n.start, n.end, n.step, n.body],
    tree.ForEach: lambda n: [n.container, n.body],
    tree.Return: lambda n: [n.value],
}


def children(node: Node) -> list[Node]:
    """The expressions and statements directly inside a node, in the order of evaluation."""
    if not (parts := _PARTS.get(type(node))):
        raise unhandled(node)
    return [part for part in parts(node) if part is not None]


def walk(root: Node) -> Iterator[Node]:
    """`root` and all that it holds, lambdas' bodies included, each before its children."""
    waiting = [root]
    while waiting:
        yield (node := waiting.pop())
        waiting += reversed(children(node))
