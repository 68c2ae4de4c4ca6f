"""Algorithms on any directed graph, none of them recursive."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import TypeVar

Node = TypeVar("Node", bound=Hashable)


def reachable(roots: Iterable[Node], successors: Callable[[Node], Iterable[Node]]) -> set[Node]:
    """The roots, and every node that a path from one leads to."""
    seen = set(roots)
    pending = list(seen)
    while pending:
        for successor in successors(pending.pop()):
            if successor not in seen:
                seen.add(successor)
                pending.append(successor)
    return seen


def strongly_connected(
    nodes: Iterable[Node], successors: Callable[[Node], Iterable[Node]]
) -> list[list[Node]]:
    """The components, each after all that it leads to: callees first. This is Tarjan's method."""
    components: list[list[Node]] = []
    finished: set[Node] = set()
    undecided: list[Node] = []
    lowest: dict[Node, int] = {}  # the earliest place in `undecided` that a node is known to reach
    path: list[tuple[Node, int, Iterator[Node]]] = []

    def enter(node: Node) -> None:
        lowest[node] = len(undecided)
        path.append((node, len(undecided), iter(successors(node))))
        undecided.append(node)

    for root in nodes:
        if root not in lowest:
            enter(root)
        while path:
            node, place, unvisited = path[-1]
            for successor in unvisited:
                if successor not in lowest:
                    enter(successor)
                    break
                if successor not in finished:
                    lowest[node] = min(lowest[node], lowest[successor])
            else:
                path.pop()
                if lowest[node] == place:
                    components.append(undecided[place:])
                    finished.update(components[-1])
                    del undecided[place:]
                else:
                    parent = path[-1][0]
                    lowest[parent] = min(lowest[parent], lowest[node])
    return components


def cyclic_nodes(nodes: Iterable[Node], successors: Callable[[Node], Iterable[Node]]) -> set[Node]:
    """The nodes from which a path leads back to themselves."""
    return {
        node
        for component in strongly_connected(nodes, successors)
        if len(component) > 1 or component[0] in successors(component[0])
        for node in component
    }
