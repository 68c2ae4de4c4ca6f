"""Cautious answers to what evaluating an expression might change."""

from __future__ import annotations

from enum import IntEnum
from typing import Final

from toyc.compiler.toy.typed import tree
from toyc.compiler.toy.typed.walk import Node, children


class _Reach(IntEnum):
    """Each level includes those before it."""

    NOTHING = 0
    CONTAINERS = 1
    LOCALS = 2


_OWN_REACH: Final[dict[type, _Reach]] = {
    tree.Call: _Reach.CONTAINERS,
    tree.InterfaceCall: _Reach.CONTAINERS,
    tree.ValueCall: _Reach.CONTAINERS,
    # These two may call a `to_string`.
    tree.BuiltinCall: _Reach.CONTAINERS,
    tree.Format: _Reach.CONTAINERS,
    tree.Assign: _Reach.LOCALS,
    tree.Update: _Reach.LOCALS,
}


class Effects:
    """It remembers its answers, since each level of a nested expression asks about the next."""

    def __init__(self) -> None:
        self._known: dict[Node, _Reach] = {}

    def may_assign(self, node: tree.Expression) -> bool:
        """Whether it may assign a local variable that has no cell, as an arm of a `match` can."""
        return self._reach(node) >= _Reach.LOCALS

    def may_change_containers(self, node: tree.Expression) -> bool:
        return self._reach(node) >= _Reach.CONTAINERS

    def _reach(self, node: Node) -> _Reach:
        if node not in self._known:
            reach = _OWN_REACH.get(type(node), _Reach.NOTHING)
            for child in children(node):
                reach = max(reach, self._reach(child))
            self._known[node] = reach
        return self._known[node]
