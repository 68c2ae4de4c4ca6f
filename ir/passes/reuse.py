"""Value numbering: what was already computed, loaded, stored or checked above is not done again.

    t0 = length a                       t0 = length a
    check_index i, t0                   check_index i, t0
    store a[i], x                       store a[i], x
    t1 = length a               =>      print x
    check_index i, t1
    t2 = load a[i]
    print t2

An instruction goes if one with the same opcode and operands dominates it: that gave the same
result, and would have panicked first. For a load, or a call of a function that only reads, no path
between the two may write what is read (see `analysis.effects`); so `m[k] := m.get(k)...` probes the
map once. A branch on a condition that a dominating branch decided goes too.
"""

from __future__ import annotations

from collections.abc import Hashable
from itertools import count
from typing import Final

from toyc.ir import opcodes as op
from toyc.ir.analysis.cfg import condition_on_entry, phis
from toyc.ir.analysis.dominators import Dominators
from toyc.ir.analysis.effects import PLAIN_READS, Locations, is_repeatable
from toyc.ir.analysis.intervals import CHECKED
from toyc.ir.analysis.scopes import ScopedTable
from toyc.ir.module import Block, Function, Instr
from toyc.ir.opcodes import Opcode
from toyc.ir.passes.context import Context
from toyc.ir.passes.editing import Renaming, remove_unreachable_blocks, settle_branch
from toyc.ir.remarks import CHECK_NAMES, is_check
from toyc.ir.transform.identities import COMMUTATIVE
from toyc.ir.types import Path
from toyc.ir.values import FALSE, NOTHING, TRUE, Value, Var, integer

_COMPUTATIONS: Final = frozenset(
    row for row in op.BY_NAME.values() if is_repeatable(row) and not row.ends_block
) - {op.PHI, op.COPY}

_MOST_INPUTS: Final = 16
"""Calls of a function that reads more locations than this are not compared."""

_LOAD_OF: Final = {
    op.STORE: op.LOAD,
    op.STORE_FIELD: op.LOAD_FIELD,
    op.STORE_GLOBAL: op.LOAD_GLOBAL,
    op.INIT_GLOBAL: op.LOAD_GLOBAL,
}


def reuse_values(function: Function, context: Context) -> None:
    _Numbering(function, context).run()


class _Numbering:
    def __init__(self, function: Function, context: Context) -> None:
        self._function = function
        self._context = context
        self._effects = context.effects
        self._dominators = Dominators(function)
        self._replaced: Renaming = {}
        self._table: ScopedTable[Hashable, Value] = ScopedTable()
        """Maps a computation to its result, a condition to its truth, and a location to its era."""
        self._eras = count()
        self._unchanged: Locations = 0
        """The locations that have not been written since their present era began."""

    def run(self) -> None:
        dominators, replaced = self._dominators, self._replaced
        written_before = self._written_on_the_way()
        unchanged_after: dict[Block | None, Locations] = {None: 0}
        lost_edges = False
        for block in self._table.walk(dominators):
            self._unchanged = unchanged_after[dominators.parent.get(block)] & ~written_before[block]
            if outcome := condition_on_entry(block, dominators.predecessors[block]):
                self._table.bind(outcome[0], TRUE if outcome[1] else FALSE)
            block.instrs = [instr for instr in block.instrs if self._is_needed(instr)]
            unchanged_after[block] = self._unchanged

            last = block.terminator
            if last.op is op.BRANCH and (truth := self._table.get(last.args[0])):
                self._context.remark(last, "an earlier test decides this one")
                settle_branch(last, last.blocks[0 if truth is TRUE else 1])
                lost_edges = True

        for block in self._function.blocks:
            for phi in phis(block):
                phi.args = [replaced.get(value, value) for value in phi.args]
        if lost_edges:
            remove_unreachable_blocks(self._function)

    def _written_on_the_way(self) -> dict[Block, Locations]:
        """For each block, what may be written between its immediate dominator and itself.

        These are the places where SSA form would give the location a phi.
        """
        order = self._dominators.reverse_postorder
        before = dict.fromkeys(order, 0)
        within = {block: self._effects.written_by_any(block.instrs) for block in order}
        pending = [block for block in reversed(order) if within[block]]
        waiting = set(pending)
        while pending:
            waiting.remove(block := pending.pop())
            written = before[block] | within[block]
            for join in self._dominators.frontiers[block]:
                if written & ~before[join]:
                    before[join] |= written
                    if join not in waiting:
                        waiting.add(join)
                        pending.append(join)
        return before

    def _is_needed(self, instr: Instr) -> bool:
        args, opcode = instr.args, instr.op
        for index, value in enumerate(args):
            if isinstance(value, Var) and value in self._replaced:
                args[index] = self._replaced[value]
        if opcode in _COMPUTATIONS:
            return self._is_new_computation(instr)
        if instr.dest and (key := self._key_if_it_only_reads(instr)):
            if earlier := self._table.get(key):
                if isinstance(instr.subject, Function):
                    message = f"reused an earlier call of `{instr.subject.source_name}`"
                    self._context.remark(instr, message)
                self._replaced[instr.dest] = earlier
                return False
            self._table.bind(key, instr.dest)
        elif opcode is op.COPY and instr.dest:
            self._replaced[instr.dest] = args[0]
            return False
        elif opcode.writes or opcode.fresh:
            if opcode.writes:
                self._unchanged &= ~self._effects.written_by(instr)
            for read, value in _contents_after(instr):
                self._table.bind(self._key_of_read(read), value)
        return True

    def _is_new_computation(self, instr: Instr) -> bool:
        opcode = CHECKED.get(instr.op, instr.op)
        key = (opcode, instr.subject, instr.path, *instr.args)
        earlier = self._table.get(key)
        if earlier is None and opcode in COMMUTATIVE:
            earlier = self._table.get((*key[:3], *reversed(instr.args)))
        if earlier and is_check(instr):
            message = f"removed the {CHECK_NAMES[instr.op]}, which repeats an earlier one"
            self._context.remark(instr, message)

        if instr.dest is None:
            if earlier is None and instr.can_panic:
                self._table.bind(key, NOTHING)
            return earlier is None
        if earlier and earlier.type == instr.dest.type:
            self._replaced[instr.dest] = earlier
            return False
        if earlier:  # Only the check was made, and the result dropped.
            instr.op = op.UNCHECKED.get(instr.op, instr.op)
        self._table.bind(key, instr.dest)
        return True

    def _key_if_it_only_reads(self, instr: Instr) -> Hashable:
        if instr.op in PLAIN_READS:
            return self._key_of_read(instr)
        if instr.op is not op.CALL or not isinstance(instr.subject, Function):
            return None
        inputs = self._effects.inputs_of(instr.subject)
        if inputs is None or inputs.bit_count() > _MOST_INPUTS:
            return None
        eras = []
        while inputs:
            eras.append(self._era(lowest := inputs & -inputs))
            inputs ^= lowest
        return instr.subject, *eras, *instr.args

    def _key_of_read(self, read: Instr) -> Hashable:
        return self._era(self._effects.read_by(read)), read.path, *read.args

    def _era(self, location: Locations) -> Value:
        """Reads match only within one era of their location. After a write, a new era begins."""
        if not location & self._unchanged:
            self._unchanged |= location
            self._table.bind(location.bit_length(), integer(next(self._eras)))
        return self._table[location.bit_length()]


def _contents_after(instr: Instr) -> list[tuple[Instr, Value]]:
    """The reads whose results an instruction has just settled, each with that result."""

    def read(opcode: Opcode, *args: Value, path: Path = instr.path) -> Instr:
        return Instr(opcode, None, list(args), instr.position, instr.subject, path)

    made = instr.dest
    match instr.op:
        case op.STORE | op.STORE_FIELD | op.STORE_GLOBAL | op.INIT_GLOBAL:
            return [(read(_LOAD_OF[instr.op], *instr.args[:-1]), instr.args[-1])]
        case op.TRUNCATE:
            return [(read(op.LENGTH, instr.args[0]), instr.args[1])]
        case op.FILL if made:
            return [(read(op.LENGTH, made), instr.args[0])]
        case op.RESERVE if made:
            return [(read(op.LENGTH, made), integer(0))]
        case op.ARRAY if made:
            return [(read(op.LENGTH, made), integer(len(instr.args)))]
        case op.NEW if made:
            fields = enumerate(instr.args)
            return [(read(op.LOAD_FIELD, made, path=(index,)), value) for index, value in fields]
    return []
