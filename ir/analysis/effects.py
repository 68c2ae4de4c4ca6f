"""Which memory each instruction reads and may write, calls included.

TAC has no addresses and no casts, so two accesses can meet only if they name the same global, the
same field of the same class, or the same part of arrays of one type. Each such location is one
bit, and a set of them is an `int`.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property, reduce
from operator import or_
from typing import Final

from toyc.ir import opcodes as op
from toyc.ir.analysis.calls import OUTSIDE, Callee, CallGraph, call_graph, callees_first
from toyc.ir.module import Function, Global, Instr, Module
from toyc.ir.opcodes import Opcode
from toyc.ir.types import ArrayType, ClassType, Path, RecordType, Type

Locations = int

PLAIN_READS: Final = frozenset((op.LENGTH, op.LOAD, op.LOAD_FIELD, op.LOAD_GLOBAL))
"""The instructions that do nothing but read one location."""

_WHOLE, _LENGTH = -1, -2  # parts of a location's owner, beside its numbered fields


def is_repeatable(opcode: Opcode) -> bool:
    """Whether its operands alone decide what an instruction does."""
    return not (opcode.reads or opcode.writes or opcode.fresh or opcode.interacts)


class Effects:
    """It stays true while passes remove or move instructions, or call known closures directly."""

    def __init__(self, module: Module) -> None:
        self._module = module
        self._bits: dict[tuple[str | Global, int], Locations] = {}

    def read_by(self, instr: Instr) -> Locations:
        """The location that one of the `PLAIN_READS` looks at."""
        owner = instr.subject if isinstance(instr.subject, Global) else instr.args[0].type.name
        if instr.op is op.LENGTH:
            return self._bit(owner, _LENGTH)
        return self._bit(owner, instr.path[0] if instr.path else _WHOLE)

    def written_by(self, instr: Instr) -> Locations:
        """Filling in a new array, element or object does not count: nothing has read it yet."""
        if instr.op is op.APPLY:
            return self._summaries[instr.args[0].type]
        if isinstance(instr.subject, Function):
            return self._summaries[instr.subject] if instr.op is op.CALL else 0
        if instr.op is op.CALL_C:
            return self._lent_to_c | self._summaries[OUTSIDE]
        return self._written_directly(instr)

    def written_by_any(self, instrs: Iterable[Instr]) -> Locations:
        written = 0
        for instr in instrs:
            if instr.op.writes:
                written |= self.written_by(instr)
        return written

    def inputs_of(self, function: Function) -> Locations | None:
        """What a function reads, if that and its arguments decide all that it does; else None."""
        return self._inputs[function]

    def _written_directly(self, instr: Instr) -> Locations:
        if isinstance(instr.subject, Global):
            return self._overlapping(instr.subject, instr.subject.type, instr.path)
        match instr.op:
            case op.STORE_FIELD:
                return self._bit(instr.args[0].type.name, instr.path[0])
            case op.STORE | op.MOVE:
                return self._elements(instr.args[0].type, instr.path)
            case op.PUSH | op.APPEND_BYTES:
                return self._bit(instr.args[0].type.name, _LENGTH)
            case op.TRUNCATE:  # It frees the elements' places for a later `push`.
                array = instr.args[0].type
                return self._bit(array.name, _LENGTH) | self._elements(array, ())
        assert instr.op in (op.CALL_C, op.C_WRITE), f"what `{instr.op.name}` writes is unknown"
        return self._lent_to_c

    @cached_property
    def _lent_to_c(self) -> Locations:
        """C sees only the elements and the objects that cross. It may have kept their addresses."""
        lent = 0
        for signature in self._module.c_signatures:
            for type in signature.parameters:
                if isinstance(type, ArrayType):
                    lent |= self._elements(type, ())
                elif isinstance(type, ClassType):
                    lent |= self._overlapping(type.name, type, ())
        return lent

    def _elements(self, array: Type, path: Path) -> Locations:
        assert isinstance(array, ArrayType)
        return self._overlapping(array.name, array.element, path)

    def _overlapping(self, owner: str | Global, held: Type, path: Path) -> Locations:
        """A store to a field changes the whole value, and one to the whole changes each field."""
        fields = path[:1] or range(len(held.fields) if isinstance(held, RecordType) else 0)
        return sum(self._bit(owner, part) for part in (_WHOLE, *fields))

    def _bit(self, owner: str | Global, part: int) -> Locations:
        return self._bits.get((owner, part)) or self._bits.setdefault(
            (owner, part), 1 << len(self._bits)
        )

    @cached_property
    def _summaries(self) -> dict[Callee, Locations]:
        """What each function, with all that it calls, may write."""
        graph = self._graph
        summaries: dict[Callee, Locations] = {}
        for group in callees_first(graph):
            written = 0
            for member in group:
                for callee in graph[member]:
                    written |= summaries.get(callee, 0)
                if isinstance(member, Function):
                    for instr in member.instructions():
                        if instr.op.writes and instr.op not in (op.CALL, op.APPLY):
                            written |= self._written_directly(instr)
            summaries.update(dict.fromkeys(group, written))
        return summaries

    @cached_property
    def _inputs(self) -> dict[Callee, Locations | None]:
        inputs: dict[Callee, Locations | None] = {}
        for group in callees_first(self._graph):
            parts = [self._own_inputs(member) for member in group]
            parts += (inputs.get(callee, 0) for member in group for callee in self._graph[member])
            known = [part for part in parts if part is not None]
            inputs.update(dict.fromkeys(group, reduce(or_, known) if known == parts else None))
        return inputs

    def _own_inputs(self, member: Callee) -> Locations | None:
        read = 0
        for instr in member.instructions() if isinstance(member, Function) else ():
            opcode = instr.op
            if opcode in PLAIN_READS:
                read |= self.read_by(instr)
            elif opcode is not op.CALL and opcode is not op.APPLY and not is_repeatable(opcode):
                return None
        return read

    @cached_property
    def _graph(self) -> CallGraph:
        return call_graph(self._module)
