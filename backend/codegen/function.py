"""The body of one function: its blocks, its phis, and each instruction in turn."""

from __future__ import annotations

from functools import cache
from itertools import islice

from toyc.backend.codegen import arrays, calls, records, roots, scalars, strings, world
from toyc.backend.codegen.barriers import stores_with_barriers
from toyc.backend.codegen.debug_info import DebugInfo
from toyc.backend.codegen.function_builder import Emitter, LlvmFunctionBuilder
from toyc.backend.codegen.llvm import Leaves, LlvmBlock, register_type
from toyc.backend.codegen.program import Program
from toyc.backend.plan.functions import calls_in
from toyc.backend.plan.symbols import plain_name
from toyc.ir import opcodes as op
from toyc.ir.analysis.cfg import phis, reverse_postorder
from toyc.ir.analysis.frequency import repeated_blocks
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
"""Every opcode but those for C, and those that join blocks, which this file writes."""


def emitter_of(opcode: Opcode) -> Emitter:
    """Most programs never load what deals with C."""
    if opcode in EMITTERS:
        return EMITTERS[opcode]
    from toyc.backend.codegen import c_calls

    return c_calls.EMITTERS[opcode]


def define_function(
    program: Program, function: Function, debug_info: DebugInfo | None, verify: bool
) -> None:
    fb = LlvmFunctionBuilder(program, program.functions[function])
    if program.plans[function].takes_roots:

        @cache
        def references_in(variable: Var) -> int:
            return len(program.layouts.of(variable.type).reference_offsets)

        fb.roots = roots.plan_roots(function, references_in, program.may_collect)
        if verify:
            from toyc.backend.codegen.root_check import check_roots

            check_roots(function, fb.roots, references_in, program.may_collect)
    fb.barriers = stores_with_barriers(function, program.may_collect)
    if program.has_backtraces:
        from toyc.backend.codegen.trail import Trail

        fb.trail = Trail(fb, function)
    _FunctionWriter(function, fb, debug_info).write()
    if fb.trail:
        fb.trail.finish()


class _FunctionWriter:
    def __init__(
        self, function: Function, fb: LlvmFunctionBuilder, debug_info: DebugInfo | None
    ) -> None:
        self.program = fb.program
        self.function = function
        self.fb = fb
        self.plan = self.program.plans[function]
        self.repeated = repeated_blocks(function, self.plan.is_called_often)
        made = calls_in(function)
        fb.kept_calls = {made[number] for number in self.plan.kept_calls}
        self.debug = debug_info.describe(function, fb) if debug_info else None

        # In this order, every definition is written before its uses, except in phis.
        self.order = reverse_postorder(function)
        self.first_blocks = {self.order[0]: fb.builder.block} | {
            block: fb.new_block(plain_name(block.label)) for block in self.order[1:]
        }
        self.edge_sources: dict[tuple[Block, Block], LlvmBlock] = {}

    def write(self) -> None:
        self._take_parameters()
        for block in self.order:
            self._write_block(block)
        for block in self.order:
            self._complete_phis(block)

    def _take_parameters(self) -> None:
        fb = self.fb
        arguments = iter(fb.function.args)
        if self.plan.takes_roots:
            fb.roots_base = next(arguments)
        if self.plan.takes_site:
            fb.caller_site = next(arguments)
        for param in self.function.params:
            count = len(fb.layouts.of(param.type).leaves)
            self._define(param, [*islice(arguments, count)])
        if self.plan.checks_stack:
            fb.call_runtime("toy_enter", fb.roots_base)

    def _define(self, variable: Var, leaves: Leaves) -> None:
        self.fb.values[variable] = leaves
        if variable.stem:
            for leaf in leaves:
                if getattr(leaf, "name", "").startswith("."):  # llvmlite's mark of the nameless
                    leaf.name = plain_name(variable.name)
        if self.debug:
            self.debug.assign(variable, leaves)

    def _write_block(self, block: Block) -> None:
        fb = self.fb
        if block is not self.order[0]:
            fb.enter(self.first_blocks[block])
        fb.runs_once = block not in self.repeated

        # All of the phis come first, before the stores that `_define` may add for a debugger.
        merged = [
            (phi.dest, self._start_phi(phi.dest, phi.position)) for phi in phis(block) if phi.dest
        ]
        for variable, leaves in merged:
            self._define(variable, leaves)

        for instr in block.instrs[len(phis(block)) :]:
            if self.debug:
                self.debug.move_to(instr.position)
            if stores := fb.roots.before.get(instr):
                fb.store_roots(stores)
            fb.safepoint, fb.kept = fb.roots.safepoints.get(instr), []
            if instr.blocks or instr.op is op.RETURN:
                self._leave(block, instr)
                continue
            result = emitter_of(instr.op)(fb, instr)
            if instr.dest:
                self._define(instr.dest, result)

    def _leave(self, block: Block, instr: Instr) -> None:
        fb = self.fb
        if instr.op is op.RETURN:
            if self.plan.checks_stack:
                fb.call_runtime("toy_leave")
            calls.emit_return(fb, fb.all_leaves(instr.args))
            return
        detours = {
            target: fb.new_block("reroot")
            for target in instr.blocks
            if (block, target) in fb.roots.on_edge
        }
        targets = [detours.get(target, self.first_blocks[target]) for target in instr.blocks]
        if instr.op is op.JUMP:
            fb.builder.branch(*targets)
        else:
            fb.builder.cbranch(fb.scalar(instr.args[0]), *targets)
        for target in instr.blocks:
            self.edge_sources[block, target] = detours.get(target, fb.builder.block)
        for target, detour in detours.items():
            fb.enter(detour)
            fb.store_roots(fb.roots.on_edge[block, target])
            fb.builder.branch(self.first_blocks[target])

    def _start_phi(self, variable: Var, position: Position) -> Leaves:
        if self.debug:
            self.debug.move_to_phi(position)
        leaves = self.fb.layouts.of(variable.type).leaves
        return [self.fb.builder.phi(register_type(leaf)) for leaf in leaves]

    def _complete_phis(self, block: Block) -> None:
        for phi in phis(block):
            for value, source in zip(phi.args, phi.blocks, strict=True):
                if phi.dest and (source, block) in self.edge_sources:
                    pairs = zip(self.fb.values[phi.dest], self.fb.leaves(value), strict=True)
                    for merged, leaf in pairs:
                        merged.add_incoming(leaf, self.edge_sources[source, block])
