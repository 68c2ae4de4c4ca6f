"""Finds the variables that closures must share: those that may change after they are captured.

Here the closure takes a copy of `scale`, but `total` must live in a cell:

    var (scale, total) := (1, 0);
    scale *= 2;
    let add := fn() { total += scale; };
"""

from __future__ import annotations

from itertools import count

from toyc.compiler.toy.typed import tree
from toyc.compiler.toy.typed.declarations import Variable
from toyc.compiler.toy.typed.types import is_class
from toyc.compiler.toy.typed.walk import Node, bound_by, children, places

_LOOPS = (tree.While, tree.ForRange, tree.ForEach, tree.Repeat)


def shared_variables(body: tree.Block) -> set[Variable]:
    """Compare times: of each variable's first capture, and of its last assignment."""
    clock = count(1)
    loop_starts: list[int] = []
    declared: dict[Variable, int] = {}
    captured: dict[Variable, int] = {}
    assigned: dict[Variable, int] = {}

    def visit(node: Node) -> None:
        now = next(clock)
        if isinstance(node, tree.Lambda):
            for variable in node.captures:
                # In a loop that the variable outlives, the whole of the next turn comes later.
                later_loops = (at for at in loop_starts if at > declared.get(variable, 0))
                captured.setdefault(variable, next(later_loops, now))
        if isinstance(node, _LOOPS):
            loop_starts.append(now)
        parts = children(node)
        for part in parts:
            if not isinstance(part, tree.Defer):
                visit(part)
        for part in reversed(parts):
            if isinstance(part, tree.Defer):
                visit(part.body)
        if isinstance(node, _LOOPS):
            loop_starts.pop()
        elif isinstance(node, tree.Declare):
            declared.update(dict.fromkeys(bound_by(node.binder), next(clock)))
        elif isinstance(node, tree.LetElse):
            declared.update(dict.fromkeys(bound_by(node.pattern), next(clock)))
        elif isinstance(node, tree.Assign | tree.Update):
            for place in places(node.target if isinstance(node, tree.Assign) else node.place):
                if holder := _holder_of(place):
                    assigned[holder] = next(clock)

    visit(body)
    return {variable for variable, at in captured.items() if assigned.get(variable, 0) > at}


def _holder_of(place: tree.Expression) -> Variable | None:
    """The variable that changes when the place is assigned."""
    while isinstance(place, tree.Member) and not is_class(place.container.type):
        place = place.container
    return place.variable if isinstance(place, tree.Read) else None
