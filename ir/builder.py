"""Writes a function's instructions, one after another."""

from __future__ import annotations

from toyc.ir import opcodes as op
from toyc.ir.module import Block, Function, Instr, Subject
from toyc.ir.opcodes import Opcode
from toyc.ir.position import Position
from toyc.ir.types import UNIT, Path
from toyc.ir.values import NOTHING, Value, Var


class Builder:
    """Appends to the last block of a function.

    After a terminator, and in a block that nothing jumps to, instructions are dropped. So a front
    end need not ask whether the code that it lowers can be reached.
    """

    def __init__(self, function: Function) -> None:
        self.function = function
        self.position: Position = function.position
        """Given to each instruction that names none of its own."""
        self._jumped_to: set[Block] = set()
        self._open_block: Block | None = function.new_block("entry")
        function.blocks.append(self._open_block)

    @property
    def reachable(self) -> bool:
        return self._open_block is not None

    def emit(
        self,
        opcode: Opcode,
        *args: Value,
        subject: Subject = None,
        path: Path = (),
        into: Var | None = None,
        at: Position | None = None,
    ) -> Value:
        """Add an instruction and give its result, in a new temporary unless `into` is given."""
        instr = Instr(opcode, into, list(args), at or self.position, subject, path)
        result_type = opcode.rule(instr)
        if into is None and result_type != UNIT:
            instr.dest = self.function.new_var(result_type)
        self._append(instr)
        return instr.dest or NOTHING

    def assign(self, variable: Var, value: Value) -> None:
        """Copy a value, in a step of its own."""
        self.emit(op.COPY, value, into=variable)

    def jump(self, target: Block) -> None:
        self._append(Instr(op.JUMP, None, [], self.position, blocks=[target]))

    def branch(self, condition: Value, then: Block, otherwise: Block) -> None:
        self._append(Instr(op.BRANCH, None, [condition], self.position, blocks=[then, otherwise]))

    def give(self, result: Value) -> None:
        """Return from the function."""
        self.emit(op.RETURN, *([] if result.type == UNIT else [result]))

    def enter(self, block: Block) -> None:
        """Go on in a block from `Function.new_block`. The open block, if any, falls into it."""
        self.jump(block)
        if block in self._jumped_to:
            self.function.blocks.append(block)
            self._open_block = block

    def _append(self, instr: Instr) -> None:
        if self._open_block is None:
            return
        self._open_block.instrs.append(instr)
        if instr.op.ends_block:
            self._jumped_to.update(instr.blocks)
            self._open_block = None
