"""A slice of a string that is only looked at is looked at where it lies, and not copied.

    word = substring text, i, j             t0 = eq_slice text, i, j, "if"
    t0 = eq word, "if"              =>      call @count.slice, text, i, j
    call @count, word

A function that is passed the slice gets a copy that takes the three parts, makes the slice again
and is treated in the same way. A use that needs a string of its own, as a map does for a new key,
keeps the `substring`, which `sink` then moves to it.
"""

from __future__ import annotations

from enum import Enum, auto
from functools import cached_property
from typing import Final

from toyc.ir import opcodes as op
from toyc.ir.analysis.cfg import size_of
from toyc.ir.analysis.placement import Placement, Use, uses_of
from toyc.ir.module import Block, Function, Instr, Module
from toyc.ir.passes.context import Context
from toyc.ir.passes.editing import rewrite
from toyc.ir.transform.cloning import clone_body
from toyc.ir.types import BOOL, INT, STRING
from toyc.ir.values import Value

# Sizes, in instructions.
_LARGEST: Final = 200
_LEAST_BUDGET: Final = 4000

_DEEPEST: Final = 8
"""How many calls a slice is followed through."""

_POSITIONS: Final = {
    op.SIZE: 0,
    op.BYTE: 1,
    **dict.fromkeys((op.SUBSTRING, op.WORD, op.EQ_SLICE, op.MIX_SLICE), 2),
}
"""What looks into its first operand, and how many places in it come next."""


class _Copies(Enum):
    """How often a slice must become a string."""

    NEVER = auto()
    SOMETIMES = auto()
    ALWAYS = auto()


def read_slices_in_place(module: Module, context: Context) -> None:
    slicer = _Slicer(module)
    for function in context.visit(module.functions):  # and so the copies, as they are added
        if any(instr.op is op.SUBSTRING for instr in function.instructions()):
            slicer.treat(function, context)


class _Body:
    """What is asked about a function. Rewriting leaves its blocks as they are."""

    def __init__(self, function: Function) -> None:
        self.function = function
        self.uses = uses_of(function, STRING)

    @cached_property
    def placement(self) -> Placement:
        return Placement(self.function)


class _Slicer:
    def __init__(self, module: Module) -> None:
        self._module = module
        self._verdicts: dict[tuple[Function, int], _Copies] = {}
        self._copies: dict[tuple[Function, int], Function] = {}
        self._depth = 0
        self._spent = 0

    @cached_property
    def _budget(self) -> int:
        return max(_LEAST_BUDGET, sum(map(size_of, self._module.functions)) // 8)

    def treat(self, function: Function, context: Context) -> None:
        body = _Body(function)
        # An outer slice comes first, and leaves a slice of it as one of the whole string.
        for block in body.placement.dominators.reverse_postorder:
            for maker in block.instrs.copy():
                if maker.op is not op.SUBSTRING or not maker.dest:
                    continue
                copies, readers = self._judge(body, maker.dest, block)
                if copies is not _Copies.ALWAYS and readers:
                    context.remark(maker, "this slice is read in place")
                    for instr, home in readers:
                        place = home.instrs.index(instr)
                        home.instrs[place:place] = self._read(function, instr, maker)

    # ---- Which uses need no string

    def _judge(self, body: _Body, text: Value, home: Block) -> tuple[_Copies, list[Use]]:
        uses: dict[_Copies, list[Use]] = {each: [] for each in _Copies}
        for use in body.uses[text]:
            uses[self._needs(use.instr, text)].append(use)
        readers, sometimes, always = uses.values()
        if not sometimes and not always:
            return _Copies.NEVER, readers
        is_alone = len(sometimes) == 1 and not always
        if is_alone and not body.placement.repeats(sometimes[0].block, home):
            return _Copies.SOMETIMES, readers + sometimes
        target = body.placement.latest(home, (use.block for use in sometimes + always))
        return _Copies.ALWAYS if target is home else _Copies.SOMETIMES, readers

    def _needs(self, instr: Instr, text: Value) -> _Copies:
        if instr.args.count(text) != 1:
            return _Copies.ALWAYS
        number = instr.args.index(text)
        if instr.op is op.CALL and isinstance(instr.subject, Function):
            return self._verdict(instr.subject, number)
        only_reads = instr.op in (op.EQ, op.NE) or (instr.op in _POSITIONS and number == 0)
        return _Copies.NEVER if only_reads else _Copies.ALWAYS

    def _verdict(self, callee: Function, number: int) -> _Copies:
        if (callee, number) not in self._verdicts:
            self._verdicts[callee, number] = _Copies.ALWAYS  # which a recursive call is told
            size = size_of(callee)
            if self._depth < _DEEPEST and size <= min(_LARGEST, self._budget - self._spent):
                self._spent += size
                self._depth += 1
                verdict, _ = self._judge(_Body(callee), callee.params[number], callee.blocks[0])
                self._depth -= 1
                self._verdicts[callee, number] = verdict
        return self._verdicts[callee, number]

    # ---- Rewriting them

    def _read(self, function: Function, instr: Instr, maker: Instr) -> list[Instr]:
        """Make an instruction look at the whole string, and give what must come before it."""
        text, start, end = maker.args
        assert maker.dest
        number, added = instr.args.index(maker.dest), []
        if isinstance(instr.subject, Function):
            instr.subject = self._copy(instr.subject, number)
            instr.args[number : number + 1] = maker.args
        elif instr.op is op.SIZE:
            rewrite(instr, op.SUB_UNCHECKED, end, start)
        elif instr.op is op.EQ:
            rewrite(instr, op.EQ_SLICE, *maker.args, instr.args[1 - number])
        elif instr.op is op.NE:
            same, operands = function.new_var(BOOL), [*maker.args, instr.args[1 - number]]
            added.append(Instr(op.EQ_SLICE, same, operands, instr.position))
            rewrite(instr, op.NOT, same)
        else:
            instr.args[0] = text
            for place in range(1, 1 + _POSITIONS[instr.op]):
                moved, operands = function.new_var(INT), [start, instr.args[place]]
                added.append(Instr(op.ADD_UNCHECKED, moved, operands, instr.position))
                instr.args[place] = moved
        return added

    def _copy(self, model: Function, number: int) -> Function:
        if (model, number) not in self._copies:
            name, position = f"{model.name}.slice", model.position
            copy = self._module.add_function(name, model.result, position, model.source_name)
            arguments = [*map(copy.new_var_like, model.params)]
            parts = [
                copy.new_var(STRING, "text"),
                *(copy.new_var(INT, s) for s in ("start", "end")),
            ]
            copy.params = [*arguments[:number], *parts, *arguments[number + 1 :]]
            copy.blocks = clone_body(model, copy, arguments)
            copy.blocks[0].instrs.insert(
                0, Instr(op.SUBSTRING, arguments[number], [*parts], position)
            )
            self._copies[model, number] = copy
        return self._copies[model, number]
