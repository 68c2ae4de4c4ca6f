"""Writes a function's instructions, one after another."""

from __future__ import annotations

from collections.abc import Iterator

from toyc.ir import opcodes as op
from toyc.ir.module import Block, Function, Instr, Subject
from toyc.ir.opcodes import Opcode
from toyc.ir.position import Position
from toyc.ir.types import UNIT, EnumType, Path, RecordType, Variant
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

    def emit_return(self, result: Value) -> None:
        """Return from the function."""
        self.emit(op.RETURN, *([] if result.type == UNIT else [result]))

    def enter(self, block: Block) -> None:
        """Go on in a block from `Function.new_block`. The open block, if any, falls into it."""
        self.jump(block)
        if block in self._jumped_to:
            self.function.blocks.append(block)
            self._open_block = block

    def merge(self, block: Block) -> None:
        """Like `enter`, but if nothing jumps to the block, stay in the open one."""
        if block in self._jumped_to:
            self.enter(block)

    def go_on_if(self, condition: Value, label: str, otherwise: Block) -> None:
        """Branch, and go on in a new block where the condition holds."""
        holds = self.function.new_block(label)
        self.branch(condition, holds, otherwise)
        self.enter(holds)

    def place_after_entry(self, block: Block) -> None:
        """Let the jumps to a block, if there are any, start the finished function again."""
        if block in self._jumped_to:
            entry = self.function.blocks[0]
            block.instrs = entry.instrs
            entry.instrs = [Instr(op.JUMP, None, [], self.function.position, blocks=[block])]
            self.function.blocks.insert(1, block)

    def fields(self, record: Value) -> Iterator[Value]:
        """Take a tuple or a struct apart, each field as it is asked for, so that few are live."""
        assert isinstance(record.type, RecordType)
        return (self.emit(op.GET, record, path=(i,)) for i in range(len(record.type.fields)))

    def payloads(self, value: Value, variant: Variant) -> list[Value]:
        """Take apart an enum value that is known to be of the variant."""
        indexes = range(len(variant.payload))
        return [self.emit(op.PAYLOAD, value, subject=variant, path=(i,)) for i in indexes]

    def each_variant(self, value: Value) -> Iterator[Variant]:
        """Open a block for each variant that a value may be. The caller ends each of them."""
        assert isinstance(value.type, EnumType)
        variants = value.type.variants
        for variant in variants[:-1]:
            otherwise = self.function.new_block("otherwise")
            self.go_on_if(self.emit(op.IS, value, subject=variant), "case", otherwise)
            yield variant
            self.enter(otherwise)
        yield from variants[-1:]
        self.emit(op.UNREACHABLE)

    def _append(self, instr: Instr) -> None:
        if self._open_block is None:
            return
        self._open_block.instrs.append(instr)
        if instr.op.ends_block:
            self._jumped_to.update(instr.blocks)
            self._open_block = None
