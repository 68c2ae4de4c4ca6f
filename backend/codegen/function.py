"""The body of one function: its blocks, its phis, and each instruction in turn."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import accumulate, islice

from toyc.backend.codegen import arrays, calls, records, roots, scalars, strings, world
from toyc.backend.codegen.debug_info import DebugInfo
from toyc.backend.codegen.frame import Emitter, Frame
from toyc.backend.codegen.llvm import Leaves, LlvmBlock, LlvmValue, plain_name, register_type
from toyc.backend.codegen.program import Program
from toyc.ir import opcodes as op
from toyc.ir.analysis.cfg import phis, predecessors, reverse_postorder
from toyc.ir.analysis.dominators import Dominators
from toyc.ir.errors import TacError
from toyc.ir.module import Block, Function, Instr
from toyc.ir.opcodes import Opcode
from toyc.ir.position import Position
from toyc.ir.values import Var

EMITTERS: dict[Opcode, Emitter] = {
    **scalars.EMITTERS,
    **records.EMITTERS,
    **arrays.EMITTERS,
    **strings.EMITTERS,
    **calls.EMITTERS,
    **world.EMITTERS,
}
"""Every opcode but those that join blocks, which this file writes."""


def define_function(program: Program, function: Function, debug_info: DebugInfo | None) -> None:
    writer = _FunctionWriter(program, function, debug_info)
    try:
        writer.write()
    except TacError as error:
        error.position = error.position or writer.position
        raise


class _FunctionWriter:
    def __init__(self, program: Program, function: Function, debug_info: DebugInfo | None) -> None:
        self.program = program
        self.function = function
        self.position = function.position
        self.frame = Frame(program, program.functions[function])
        self.debug = debug_info.describe(function, self.frame) if debug_info else None

        # In this order, every definition is written before its uses, except in phis.
        self.order = reverse_postorder(function)
        self.predecessors = predecessors(function)
        self.first_blocks = {self.order[0]: self.frame.builder.block} | {
            block: self.frame.new_block(plain_name(block.label)) for block in self.order[1:]
        }
        self.last_blocks: dict[Block, LlvmBlock] = {}
        self.final_slots: dict[Block, roots.Slots] = {}
        self.ages: dict[Var, int] = {}
        self.collects = function in program.hidden.takes_roots

    def write(self) -> None:
        self._take_parameters()
        if self.collects:
            self._prepare_roots()
        for block in self.order:
            self._write_block(block)
        for block in self.order:
            self._complete_phis(block)

    def _take_parameters(self) -> None:
        frame = self.frame
        arguments = iter(frame.function.args)
        if self.collects:
            frame.roots_base = next(arguments)
        if self.function in self.program.hidden.takes_site:
            frame.caller_site = next(arguments)
        for param in self.function.params:
            count = len(frame.layouts.of(param.type).leaves)
            self._define(param, [*islice(arguments, count)])
        if self.function in self.program.counts_depth:
            frame.call_runtime("toy_enter", frame.roots_base)

    def _define(self, variable: Var, leaves: Leaves) -> None:
        self.frame.values[variable] = leaves
        self.ages[variable] = len(self.ages)
        if variable.stem:
            for leaf in leaves:
                if getattr(leaf, "name", "").startswith("."):  # llvmlite's mark of the nameless
                    leaf.name = plain_name(variable.name)
        if self.debug:
            self.debug.assign(variable, leaves)

    def _write_block(self, block: Block) -> None:
        frame = self.frame
        if block is not self.order[0]:
            frame.enter(self.first_blocks[block])
        safepoints = self._enter_with_roots(block) if self.collects else {}

        # All of the phis come first, before the stores that `_define` may add for a debugger.
        merged = [
            (phi.dest, self._start_phi(phi.dest, phi.position)) for phi in phis(block) if phi.dest
        ]
        for variable, leaves in merged:
            self._define(variable, leaves)

        for instr in block.instrs[len(phis(block)) :]:
            self.position = instr.position
            if self.debug:
                self.debug.move_to(instr.position)
            if instr in safepoints:
                frame.live_references = self._references(safepoints[instr])
            if instr.blocks or instr.op is op.RETURN:
                self._leave(block, instr)
                continue
            result = EMITTERS[instr.op](frame, instr)
            if instr.dest:
                self._define(instr.dest, result)
        self.last_blocks[block] = frame.builder.block
        self.final_slots[block] = frame.slots

    def _leave(self, block: Block, instr: Instr) -> None:
        frame = self.frame
        if instr.op is op.RETURN:
            if self.function in self.program.counts_depth:
                frame.call_runtime("toy_leave")
            calls.give(frame, frame.all_leaves(instr.args))
            return
        if self.collects:
            self._spill_before_loop(block)
        targets = [self.first_blocks[target] for target in instr.blocks]
        if instr.op is op.JUMP:
            frame.builder.branch(*targets)
        else:
            frame.builder.cbranch(frame.scalar(instr.args[0]), *targets)

    def _start_phi(self, variable: Var, position: Position) -> Leaves:
        if self.debug:
            self.debug.move_to_phi(position)
        leaves = self.frame.layouts.of(variable.type).leaves
        return [self.frame.builder.phi(register_type(leaf)) for leaf in leaves]

    def _complete_phis(self, block: Block) -> None:
        for phi in phis(block):
            for value, source in zip(phi.args, phi.blocks, strict=True):
                if phi.dest and source in self.last_blocks:
                    pairs = zip(self.frame.values[phi.dest], self.frame.leaves(value), strict=True)
                    for merged, leaf in pairs:
                        merged.add_incoming(leaf, self.last_blocks[source])

    # ---- Following the root slots from block to block

    def _prepare_roots(self) -> None:
        may_collect = self.program.hidden.may_collect
        self.live = roots.LiveReferences(self.function, self._holds_references, may_collect)
        self.dominators = Dominators(self.function)

        # Taking a loop to be the blocks from its head to its last one is exact enough for a hint.
        index = {block: number for number, block in enumerate(self.order)}
        collecting = (any(map(may_collect, block.instrs)) for block in self.order)
        collecting_before = [0, *accumulate(collecting)]
        self.collecting_loops = {
            head
            for block in self.order
            for head in block.successors
            if collecting_before[index[head]] < collecting_before[index[block] + 1]
        }

    def _holds_references(self, variable: Var) -> bool:
        return any(leaf.kind == "reference" for leaf in self.frame.layouts.of(variable.type).leaves)

    def _references(self, variables: Iterable[Var]) -> list[LlvmValue]:
        """Oldest first, since the old tend to outlive the young."""
        return self.frame.references_in(sorted(variables, key=self.ages.__getitem__))

    def _enter_with_roots(self, block: Block) -> dict[Instr, set[Var]]:
        sources = [each for each in self.predecessors[block] if each in self.first_blocks]
        slots = roots.agreed(*(self.final_slots[s] for s in sources if s in self.final_slots))
        if later := [source for source in sources if source not in self.final_slots]:
            is_loop = all(self.dominators.dominates(block, source) for source in later)
            slots = roots.only(
                slots, self._references(self.live.at_start[block]) if is_loop else ()
            )
        self.frame.slots = slots
        return self.live.at_safepoints(block)

    def _spill_before_loop(self, block: Block) -> None:
        """Store what lives through a loop once, not at every turn."""
        heads = (each for each in block.successors if each in self.collecting_loops)
        if any(head is not block and head not in self.final_slots for head in heads):
            needed = set().union(*(self.live.at_start[each] for each in block.successors))
            self.frame.live_references = self._references(needed)
            self.frame.store_roots()
