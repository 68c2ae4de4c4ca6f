"""Which of a loop's instructions could be run before it, and would give the same result there."""

from __future__ import annotations

from collections.abc import Collection
from typing import Final

from toyc.ir import opcodes as op
from toyc.ir.analysis.effects import PLAIN_READS, Effects
from toyc.ir.analysis.graphs import reachable
from toyc.ir.analysis.loops import Loop
from toyc.ir.module import Function, Instr, Module
from toyc.ir.types import Type
from toyc.ir.values import Const, Value, Var

_SAFE_ANYWHERE: Final = frozenset((op.LENGTH, op.LOAD_FIELD, op.SIZE, op.GET, op.CONVERT))


def possibly_undefined(function: Function, stored: Collection[Type] = ()) -> set[Value]:
    """The values that may be `undef`, at which no instruction may look on a guess.

    Any variable of a type in `stored` may be. For the rest, it follows copies and phis.
    """
    operands = [value for block in function.blocks for each in block.instrs for value in each.args]
    roots: list[Value] = [
        value for value in operands if type(value) is Const and value.value is None
    ]
    if stored:
        roots += (value for value in operands if type(value) is Var and value.type in stored)
    takers: dict[Value, list[Value]] = {}
    for instr in function.instructions() if roots else ():
        if (instr.op is op.PHI or instr.op is op.COPY) and instr.dest:
            for value in instr.args:
                takers.setdefault(value, []).append(instr.dest)
    return reachable(roots, lambda value: takers.get(value, ()))


def stored_undefined(module: Module) -> set[Type]:
    """The types of which an `undef` may lie in memory, or come as an argument or a result."""
    types: set[Type] = set()
    for function in module.functions:
        undefined = possibly_undefined(function)
        for instr in function.instructions() if undefined else ():
            if instr.op is not op.PHI and instr.op is not op.COPY:
                types.update(value.type for value in instr.args if value in undefined)
    return types


class Invariance:
    def __init__(self, loop: Loop, effects: Effects, undefined: set[Value]) -> None:
        instrs = loop.instructions()
        self._effects = effects
        self._undefined = undefined
        self._written = effects.written_by_any(instrs)
        self._checked_globals = {each.subject for each in instrs if each.op is op.CHECK_INIT}

    def is_defined(self, value: Value) -> bool:
        return value not in self._undefined

    def reads_unchanged(self, instr: Instr) -> bool:
        """Whether it is a read of a location that the loop never writes."""
        return instr.op in PLAIN_READS and not self._effects.read_by(instr) & self._written

    def can_run_early(self, instr: Instr) -> bool:
        """Whether, given the same defined operands, it is safe and the same before the loop.

        Every path to a load of a global has passed its `check_init` or `init_global`. If the loop
        holds neither, then so has every path to the loop.
        """
        if instr.op is op.LOAD_GLOBAL:
            return self.reads_unchanged(instr) and instr.subject not in self._checked_globals
        return instr.op in _SAFE_ANYWHERE and (not instr.op.reads or self.reads_unchanged(instr))
