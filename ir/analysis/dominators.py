"""Dominance: `a` dominates `b` if every path from the entry to `b` goes through `a`."""

from __future__ import annotations

from functools import cached_property

from toyc.ir.analysis.cfg import predecessors
from toyc.ir.module import Block, Function


class Dominators:
    """The dominator tree of a function's reachable blocks."""

    def __init__(self, function: Function) -> None:
        self.predecessors = predecessors(function)
        postorder, self.parent = _immediate_dominators(function.blocks[0], self.predecessors)
        """Each block's immediate dominator. The entry has none."""
        self.reverse_postorder = postorder[::-1]
        self.children: dict[Block, list[Block]] = {block: [] for block in postorder}
        """The blocks that each one immediately dominates, in reverse postorder."""
        for block in self.reverse_postorder[1:]:
            self.children[self.parent[block]].append(block)

        self.preorder: list[Block] = []
        """A walk of the tree: each block, then all that it dominates."""
        pending = [function.blocks[0]]
        while pending:
            self.preorder.append(block := pending.pop())
            pending += reversed(self.children[block])

        # A block dominates one run of the preorder, from itself to its last descendant.
        self._first = {block: place for place, block in enumerate(self.preorder)}
        self._last: dict[Block, int] = {}
        for block in postorder:
            children = self.children[block]
            self._last[block] = self._last[children[-1]] if children else self._first[block]

    def is_reachable(self, block: Block) -> bool:
        return block in self._first

    def dominates(self, a: Block, b: Block) -> bool:
        """Both must be reachable. A block dominates itself."""
        return self._first[a] <= self._first[b] <= self._last[a]

    @cached_property
    def rank(self) -> dict[Block, int]:
        """Each block's place in the reverse postorder."""
        return {block: place for place, block in enumerate(self.reverse_postorder)}

    @cached_property
    def frontiers(self) -> dict[Block, list[Block]]:
        """For each block, the joins at which its dominance ends."""
        frontiers: dict[Block, list[Block]] = {block: [] for block in self.preorder}
        for join, dominator in self.parent.items():
            for block in self.predecessors[join]:
                if block not in frontiers:
                    continue
                while block is not dominator and frontiers[block][-1:] != [join]:
                    frontiers[block].append(join)
                    block = self.parent[block]
        return frontiers


def _immediate_dominators(
    entry: Block, sources: dict[Block, list[Block]]
) -> tuple[list[Block], dict[Block, Block]]:
    """The postorder, and each block's parent in the tree, by Georgiadis' semi-NCA method.

    The simpler iterative method takes quadratic time on a long chain of `else if`.
    """
    number = {entry: 0}  # in depth-first preorder
    parent = [0]
    postorder = []
    path = [(entry, reversed(entry.successors))]
    while path:
        block, unvisited = path[-1]
        for successor in unvisited:
            if successor not in number:
                number[successor] = len(parent)
                parent.append(number[block])
                path.append((successor, reversed(successor.successors)))
                break
        else:
            postorder.append(path.pop()[0])
    blocks = list(number)

    semidominator = list(range(len(blocks)))
    ancestor = parent.copy()  # the depth-first tree, with paths compressed as they are walked
    least = semidominator.copy()  # the least semidominator from a node up to that ancestor
    for node in range(len(blocks) - 1, 0, -1):
        best = parent[node]
        for source in sources[blocks[node]]:
            start = step = number.get(source, node)
            walked = []
            while ancestor[step] > node:
                walked.append(step)
                step = ancestor[step]
            for step in reversed(walked):
                least[step] = min(least[step], least[ancestor[step]])
                ancestor[step] = ancestor[ancestor[step]]
            if least[start] < best:
                best = least[start]
        semidominator[node] = least[node] = best

    for node in range(1, len(blocks)):
        while parent[node] > semidominator[node]:
            parent[node] = parent[parent[node]]
    return postorder, {blocks[node]: blocks[parent[node]] for node in range(1, len(blocks))}
