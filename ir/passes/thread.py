"""Jump threading: a path on which a coming branch is already decided goes round that branch.

    found:                                  found:
        a = variant Option.Some, v              a = variant Option.Some, v
        jump join                               jump some
    join:                           =>      join:
        o = phi found: a, other: b              t0 = is b, Option.Some
        t0 = is o, Option.Some                  branch t0, some, none
        branch t0, some, none

The path gets its own copy of the few instructions on the way, so it does all that it did before.
No loop's header is copied, which would give the loop a second way in.
"""

from __future__ import annotations

from typing import Final, NamedTuple

from toyc.ir import opcodes as op
from toyc.ir.analysis.cfg import phis, reverse_postorder
from toyc.ir.module import Block, Function, Instr
from toyc.ir.passes.context import Context
from toyc.ir.passes.editing import add_edge_like, duplicate, insert_blocks, jump, replace_block
from toyc.ir.passes.ssa import restore_ssa
from toyc.ir.passes.tidy import tidy
from toyc.ir.transform.constants import evaluate
from toyc.ir.types import Variant
from toyc.ir.values import FALSE, TRUE, Const, Value

_LONGEST_PATH: Final = 12
"""In instructions, phis apart."""

_MOST_PHIS: Final = 8

_MOST_ROUNDS: Final = 3
"""One round may lay bare a payload, on which the next can thread."""

Knowledge = dict[Value, Const | Variant]


class _Shortcut(NamedTuple):
    """`source` goes by `instrs` to `target`, in place of the blocks from `first` to `last`."""

    source: Block
    first: Block
    instrs: list[Instr]
    last: Block
    target: Block


def thread_jumps(function: Function, context: Context) -> None:
    for _ in range(_MOST_ROUNDS):
        joins = [block for block in function.blocks if block.instrs[0].op is op.PHI]
        if not joins or not (shortcuts := _Planner(function).plan(joins)):
            return
        added: dict[Block, list[Block]] = {}
        for source, first, instrs, last, target in shortcuts:
            context.remark(last.terminator, "a path that has decided this test skips it")
            block = function.new_block(first.stem)
            block.instrs = [*instrs, jump(target, last.terminator.position)]
            replace_block(source.terminator, first, block)
            add_edge_like(target, last, block)
            added.setdefault(first, []).append(block)
        insert_blocks(function, added)
        restore_ssa(function)
        tidy(function, context)


class _Planner:
    def __init__(self, function: Function) -> None:
        self._variants: Knowledge = {
            instr.dest: instr.subject
            for block in function.blocks
            for instr in block.instrs
            if instr.op is op.VARIANT and instr.dest and isinstance(instr.subject, Variant)
        }
        self._headers: set[Block] = set()
        above = set()
        for block in reverse_postorder(function):
            above.add(block)
            self._headers.update(target for target in block.successors if target in above)
        self._edge_numbers: dict[Instr, dict[Block, int]] = {}

    def plan(self, joins: list[Block]) -> list[_Shortcut]:
        shortcuts: list[_Shortcut] = []
        for join in joins:
            if join not in self._headers:
                informed = {
                    source: None
                    for phi in phis(join)
                    for value, source in zip(phi.args, phi.blocks, strict=True)
                    if isinstance(value, Const) or value in self._variants
                }
                shortcuts += filter(None, (self._follow(source, join) for source in informed))
        return shortcuts

    def _follow(self, source: Block, first: Block) -> _Shortcut | None:
        """Run ahead from an edge, as far as the last branch that is decided."""
        known: Knowledge = {}
        instrs: list[Instr] = []
        best = None
        room = _LONGEST_PATH
        previous, block = source, first
        while block not in self._headers and len(block.instrs) <= room + _MOST_PHIS:
            room -= len(block.instrs) - len(phis(block))
            if room < 0:
                break
            for original in block.instrs[:-1]:
                instrs.append(instr := self._on_edge(original, previous))
                if instr.dest and (result := self._result(instr, known)):
                    known[instr.dest] = result
            last = block.terminator
            if last.op is op.JUMP:
                target = last.blocks[0]
            elif last.op is op.BRANCH and last.args[0] in known:
                target = last.blocks[0 if known[last.args[0]] == TRUE else 1]
                best = _Shortcut(source, first, instrs.copy(), block, target)
            else:
                break
            previous, block = block, target
        return best

    def _on_edge(self, instr: Instr, source: Block) -> Instr:
        """A copy of an instruction, for a path that enters its block from `source`."""
        if instr.op is not op.PHI:
            return duplicate(instr)
        if instr not in self._edge_numbers:
            self._edge_numbers[instr] = {block: index for index, block in enumerate(instr.blocks)}
        operand = instr.args[self._edge_numbers[instr][source]]
        return Instr(op.COPY, instr.dest, [operand], instr.position)

    def _result(self, instr: Instr, known: Knowledge) -> Const | Variant | None:
        operands = [known.get(each) or self._variants.get(each, each) for each in instr.args]
        values = [each for each in operands if not isinstance(each, Variant)]
        if len(values) == len(operands):
            return evaluate(instr, values)
        if instr.op is op.IS:
            return TRUE if operands[0] == instr.subject else FALSE
        return operands[0] if instr.op is op.COPY and isinstance(operands[0], Variant) else None
