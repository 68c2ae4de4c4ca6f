"""Scalar replacement: an object that never leaves its function becomes a variable for each field.

    cell = new Cell, 0                      value = 0
    store_field cell.value, n       =>      value_1 = n
    t0 = load_field cell.value              t0 = value_1

The object must be used only to load and store its own fields. Then no other name for it exists,
and as it reaches no phi, only the latest one that its `new` made can be seen. This is what becomes
of a captured variable once its closures are inlined; `dce` drops the closures themselves.

An empty array that is pushed to, and likewise never leaves, is a work list. It starts with room,
which in one that might be kept could be a waste.
"""

from __future__ import annotations

from typing import Final

from toyc.ir import opcodes as op
from toyc.ir.module import Function, Instr
from toyc.ir.passes.context import Context
from toyc.ir.passes.editing import assignment, read_part, removal, rewrite
from toyc.ir.passes.ssa import restore_ssa
from toyc.ir.types import ClassType
from toyc.ir.values import Value, Var, integer

_ON_THE_FIRST: Final = frozenset(
    (op.LOAD_FIELD, op.STORE_FIELD, op.LENGTH, op.LOAD, op.STORE, op.PUSH, op.MOVE, op.TRUNCATE)
)
"""These work on their first operand, and keep no reference to it."""

_ROOM: Final = integer(16)


def replace_objects(function: Function, context: Context) -> None:
    fields: dict[Value | None, list[Var]] = {}
    for variable, maker in _confined_objects(function).items():
        if not isinstance(variable.type, ClassType):
            context.remark(maker, "this work list starts with room")
            rewrite(maker, op.RESERVE, _ROOM, subject=maker.subject)
            continue
        context.remark(maker, "this object is kept off the heap")
        fields[variable] = [function.new_var(each.type, each.name) for each in variable.type.fields]
    if fields:
        for block in function.blocks:
            block.instrs = [new for old in block.instrs for new in _on_variables(old, fields)]
        restore_ssa(function)


def _confined_objects(function: Function) -> dict[Value, Instr]:
    objects: dict[Value, Instr] = {
        instr.dest: instr
        for block in function.blocks
        for instr in block.instrs
        if instr.dest and (instr.op is op.NEW or (instr.op is op.ARRAY and not instr.args))
    }
    pushed_to = set()
    for instr in function.instructions() if objects else ():
        if instr.op is op.PUSH:
            pushed_to.add(instr.args[0])
        for value in instr.args[1:] if instr.op in _ON_THE_FIRST else instr.args:
            objects.pop(value, None)
    return {v: maker for v, maker in objects.items() if maker.op is op.NEW or v in pushed_to}


def _on_variables(instr: Instr, fields: dict[Value | None, list[Var]]) -> list[Instr]:
    if instr.dest in fields:
        pairs = zip(fields[instr.dest], instr.args, strict=True)
        return [assignment(field, (), value, instr.position) for field, value in pairs]
    if instr.args and instr.args[0] in fields:
        field, rest = fields[instr.args[0]][instr.path[0]], instr.path[1:]
        if instr.op is op.STORE_FIELD:
            return [assignment(field, rest, instr.args[1], instr.position), *removal(instr)]
        read_part(instr, field, rest)
    return [instr]
