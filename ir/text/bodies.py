"""Turns the lines of a function into blocks, working out the type of each variable.

Text does not say what type a result has: the opcode's rule does, once the operands' types are
known. Blocks come in any order, so an instruction may have to wait for one further down.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Final

from toyc.ir import opcodes as op
from toyc.ir.errors import TacError
from toyc.ir.module import Block, Function, Global, Instr
from toyc.ir.text.drafts import Draft, Name, Scope, read_instruction
from toyc.ir.text.line import Line
from toyc.ir.types import ArrayType, Path, RecordType, Type, Variant
from toyc.ir.values import Const, Value, Var

_LONGEST_TYPE: Final = 100_000
"""In characters. Each `tuple t, t` doubles the length, so a short text could fill the memory."""

_NUMBERING: Final = re.compile(r"^t[0-9]+$|(?<=.)_[0-9]+$")
"""What `NameTable` adds to the name that it is asked for."""


def read_body(function: Function, lines: Iterable[Line], scope: Scope) -> None:
    drafts: dict[Block, list[Draft]] = {}
    blocks: dict[str, Block] = {}
    for line in lines:
        start = line.here
        if (label := _read_label(line)) is not None:
            if label in blocks:
                raise TacError(f"there is already a block `{label}`", start)
            blocks[label] = Block(function.new_block(label).label, _stem(label) or label)
            function.blocks.append(blocks[label])
            drafts[blocks[label]] = []
        elif function.blocks:
            drafts[function.blocks[-1]].append(read_instruction(line, scope, function))
        else:
            raise line.expected("a label")
    body = _Body(function, blocks)
    body.infer_types([draft for each in drafts.values() for draft in each])
    for block, each in drafts.items():
        block.instrs = [body.instruction(draft) for draft in each]


def _read_label(line: Line) -> str | None:
    start = line.offset
    label = line.dotted("a label or an instruction")
    if line.accept(":") and line.at_end:
        return label
    line.offset = start
    return None


def _stem(name: str) -> str:
    return _NUMBERING.sub("", name)


class _Body:
    def __init__(self, function: Function, blocks: dict[str, Block]) -> None:
        self._function = function
        self._blocks = blocks
        self._variables = {param.name: param for param in function.params}
        self._built: dict[Draft, tuple[Instr, Type]] = {}

    def infer_types(self, drafts: Sequence[Draft]) -> None:
        """Make each variable from the first of its definitions whose operands all have types."""
        assigned = {draft.dest for draft in drafts}
        waiting: defaultdict[str, list[Draft]] = defaultdict(list)
        missing: dict[Draft, int] = {}
        for draft in drafts:
            unknown = self._unknown(draft)
            for name in unknown:
                if name.text not in assigned:
                    raise TacError(f"there is no variable `{name.text}`", name.written_at)
                waiting[name.text].append(draft)
            missing[draft] = self._needed(draft, len(unknown))
            ready = [] if missing[draft] else [draft]
            for each in ready:
                if each.dest is None or each.dest in self._variables:
                    continue
                self._define(each.dest, self._result_type(each))
                for user in waiting.pop(each.dest, ()):
                    missing[user] -= 1
                    if missing[user] == 0:
                        ready.append(user)

    def _unknown(self, draft: Draft) -> list[Name]:
        names = (each for each in draft.operands if isinstance(each, Name))
        return [each for each in names if each.text not in self._variables]

    @staticmethod
    def _needed(draft: Draft, unknown: int) -> int:
        """How many more operands must get a type before the result has one."""
        if draft.dest_type:
            return 0
        if draft.op is op.PHI:
            return 1 if unknown == len(draft.operands) else 0
        return unknown

    def _result_type(self, draft: Draft) -> Type:
        if draft.dest_type:
            return draft.dest_type
        if draft.op is op.PHI:
            known = (
                each if isinstance(each, Const) else self._variables.get(each.text)
                for each in draft.operands
            )
            return next(value.type for value in known if value)
        return self._build(draft)[1]

    def _define(self, name: str, type: Type) -> None:
        claimed = self._function.new_var(type, name)
        self._variables[name] = Var(claimed.name, type, _stem(name), None)

    def instruction(self, draft: Draft) -> Instr:
        instr, _ = self._built.get(draft) or self._build(draft)
        instr.position = draft.position
        if draft.dest is not None:
            instr.dest = self._variables[draft.dest]
            if draft.dest_type not in (None, instr.dest.type):
                raise TacError(
                    f"`{draft.dest}` already has type {instr.dest.type}", draft.written_at
                )
        return instr

    def _build(self, draft: Draft) -> tuple[Instr, Type]:
        """Type the instruction while its position is still the place where errors belong."""
        args = [self._value(each) for each in draft.operands]
        path = _path(draft, args) if draft.fields else ()
        blocks = [self._block(each) for each in draft.labels]
        instr = Instr(draft.op, None, args, draft.written_at, draft.subject, path, blocks)
        result = draft.op.rule(instr)
        if len(result.name) > _LONGEST_TYPE:
            raise TacError("the type of this result is too large", draft.written_at)
        self._built[draft] = instr, result
        return instr, result

    def _value(self, operand: Name | Const) -> Value:
        if isinstance(operand, Const):
            return operand
        if operand.text not in self._variables:
            raise TacError(f"nothing settles the type of `{operand.text}`", operand.written_at)
        return self._variables[operand.text]

    def _block(self, label: Name) -> Block:
        if label.text not in self._blocks:
            raise TacError(f"there is no block `{label.text}`", label.written_at)
        return self._blocks[label.text]


def _path(draft: Draft, args: Sequence[Value]) -> Path:
    if isinstance(variant := draft.subject, Variant):
        numbers = [str(number) for number in range(len(variant.payload))]
        return (_number_of(draft.fields[0], numbers, variant.name, draft),)
    whole = draft.subject.type if isinstance(draft.subject, Global) else args[0].type
    if draft.op in (op.LOAD, op.STORE) and isinstance(whole, ArrayType):
        whole = whole.element
    path = []
    for name in draft.fields:
        fields = whole.fields if isinstance(whole, RecordType) else ()
        path.append(_number_of(name, [field.name for field in fields], whole.name, draft))
        whole = fields[path[-1]].type
    return tuple(path)


def _number_of(name: str, names: list[str], owner: str, draft: Draft) -> int:
    if name not in names:
        raise TacError(f"{owner} has no field `{name}`", draft.written_at)
    return names.index(name)
