"""Small changes to a function, which several passes make."""

from __future__ import annotations

from collections.abc import Container

from toyc.ir.analysis.cfg import phis, reverse_postorder
from toyc.ir.module import Block, Function, Instr


def remove_unreachable_blocks(function: Function) -> None:
    """Drop the blocks that nothing leads to, and the entries of phis for edges that are gone."""
    alive = set(reverse_postorder(function))
    function.blocks = [block for block in function.blocks if block in alive]
    for block in function.blocks:
        if merges := phis(block):
            sources = {
                each for each in merges[0].blocks if each in alive and block in each.successors
            }
            if len(sources) < len(merges[0].blocks):
                for phi in merges:
                    _keep_entries(phi, sources)


def _keep_entries(phi: Instr, sources: Container[Block]) -> None:
    phi.args = [arg for arg, source in zip(phi.args, phi.blocks, strict=True) if source in sources]
    phi.blocks = [source for source in phi.blocks if source in sources]
