"""Cautious answers to what evaluating an expression might change."""

from __future__ import annotations

from toyc.compiler.toy.typed import tree
from toyc.compiler.toy.typed.walk import walk

_ASSIGNMENTS = (tree.Assign, tree.Update)
# A hole in an f-string may call `to_string`.
_CALLS = (tree.Call, tree.InterfaceCall, tree.ValueCall, tree.BuiltinCall, tree.Format)
_LEAVES = (tree.Constant, tree.Read)


def may_assign(node: tree.Expression) -> bool:
    """Whether it may assign a local variable that has no cell, as an arm of a `match` can."""
    return _holds(node, _ASSIGNMENTS)


def may_change_containers(node: tree.Expression) -> bool:
    return _holds(node, _ASSIGNMENTS + _CALLS)


def _holds(node: tree.Expression, kinds: tuple[type, ...]) -> bool:
    return not isinstance(node, _LEAVES) and any(isinstance(each, kinds) for each in walk(node))
