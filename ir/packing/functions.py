"""A function's body as text that says nothing of the program around it.

Whatever the body names is a number in a list of references, and each position counts from an
anchor in that list. Variables and blocks lose their names. So the text changes only when the
function itself does, and it means the same in any module that can supply the references.
"""

from __future__ import annotations

import json
import struct
from collections.abc import Sequence
from typing import Any, NamedTuple

from toyc.ir import opcodes as op
from toyc.ir.anchors import Anchor, Anchors
from toyc.ir.module import Block, Extern, Function, Global, Instr, Subject
from toyc.ir.packing.numbering import Numbering
from toyc.ir.packing.types import TypeRows, read_types
from toyc.ir.position import InlinedCall, Position
from toyc.ir.system import SYSTEM_FUNCTIONS, SystemFunction
from toyc.ir.types import FloatType, NamedType, Type, Variant
from toyc.ir.values import Const, Origin, Value, Var

Reference = NamedType | Variant | Function | Global | Extern | Anchor

_OPCODES = [*op.BY_NAME.values()]
_OPCODE_NUMBERS = {opcode: number for number, opcode in enumerate(_OPCODES)}
_NEVER_PANIC = {opcode for opcode in _OPCODES if not (opcode.panics or opcode.overflows)}


class Packed(NamedTuple):
    """A function in SSA form. Its head is apart, since a caller needs only that."""

    head: str
    body: str
    references: Sequence[Any]
    """Each is a `Reference`."""
    size: int
    """In instructions."""

    def parameters(self) -> list[Var]:
        type_rows, parameters = json.loads(self.head)
        types = read_types(type_rows, self.references.__getitem__)
        return [self._variable(f"p{n}", row, types) for n, row in enumerate(parameters)]

    def blocks(self, parameters: Sequence[Var]) -> list[Block]:
        references = self.references
        type_rows, value_rows, position_rows, block_rows = json.loads(self.body)
        types = read_types(type_rows, references.__getitem__)
        values: list[Any] = [*parameters]
        for row in value_rows:
            if type(row) is int:
                values.append(Var(f"v{len(values)}", types[row], "", None))
            elif len(row) == 2:
                values.append(_constant(types[row[0]], row[1]))
            else:
                values.append(self._variable(f"v{len(values)}", row, types))
        positions = [self._position(*row) for row in position_rows]
        blocks = [Block(f"b{number}", "b") for number in range(len(block_rows))]
        for block, rows in zip(blocks, block_rows, strict=True):
            for opcode, position, dest, args, rest in rows:
                result = None if dest is None else values[dest]
                instr = Instr(
                    _OPCODES[opcode], result, [values[n] for n in args], positions[position]
                )
                if rest:
                    subject, path, targets = rest
                    if type(subject) is str:
                        instr.subject = SYSTEM_FUNCTIONS[subject]
                    elif subject is not None:
                        instr.subject = references[subject] if subject >= 0 else types[~subject]
                    instr.path, instr.blocks = tuple(path), [blocks[n] for n in targets]
                block.instrs.append(instr)
        return blocks

    def _variable(self, name: str, row: Any, types: Sequence[Type]) -> Var:
        if isinstance(row, int):
            return Var(name, types[row], "", None)
        type, source_name, anchor, line, column, lines, in_cell = row
        declared = self._position(anchor, line, column)
        origin = Origin(source_name, declared, declared.line + lines, in_cell)
        return Var(name, types[type], "", origin)

    def _position(self, anchor: int, line: int, column: int, *calls: Any) -> Position:
        at = self.references[anchor].position
        inlined = calls and tuple(InlinedCall(name, self._position(*row)) for name, *row in calls)
        return Position(at.file, at.line + line, column, inlined)


def pack(
    function: Function, anchors: Anchors, *, with_origins: bool, only_sites: bool = False
) -> Packed:
    """Only a debugger needs the origins of variables.

    With `only_sites`, an instruction that cannot panic is given the function's own position, and
    inlined calls are forgotten.
    """
    references: Numbering[Reference] = Numbering()

    def position_row(position: Position) -> tuple[object, ...]:
        anchor = anchors.before(position)
        calls = () if only_sites else [(name, *position_row(at)) for name, at in position.inlined]
        return references[anchor], position.line - anchor.position.line, position.column, *calls

    def value_row(value: Value, types: TypeRows) -> object:
        if isinstance(value, Const):
            return types[value.type], _plain(value)
        if not (with_origins and value.origin):
            return types[value.type]
        name, declared, last_line, in_cell = value.origin
        return types[value.type], name, *position_row(declared), last_line - declared.line, in_cell

    def subject_number(subject: Subject) -> int | str | None:
        if isinstance(subject, SystemFunction):
            return subject.name
        if isinstance(subject, Type):
            return ~types[subject]
        return None if subject is None else references[subject]

    types = TypeRows(references.__getitem__)
    head = _as_json(types.rows, [value_row(param, types) for param in function.params])

    types = TypeRows(references.__getitem__)
    values: Numbering[Value] = Numbering({each: n for n, each in enumerate(function.params)})
    positions: Numbering[Position] = Numbering()
    placeless = _NEVER_PANIC if only_sites else ()
    blocks = {block: number for number, block in enumerate(function.blocks)}
    block_rows = [
        [
            (
                _OPCODE_NUMBERS[instr.op],
                positions[function.position if instr.op in placeless else instr.position],
                instr.dest and values[instr.dest],
                [values[each] for each in instr.args],
                (subject_number(instr.subject), instr.path, [blocks[each] for each in instr.blocks])
                if instr.subject or instr.path or instr.blocks
                else 0,
            )
            for instr in block.instrs
        ]
        for block in blocks
    ]
    value_rows = [value_row(value, types) for value in [*values][len(function.params) :]]
    body = _as_json(types.rows, value_rows, [*map(position_row, positions)], block_rows)
    return Packed(head, body, [*references], sum(map(len, block_rows)))


def _as_json(*parts: object) -> str:
    return json.dumps(parts, separators=(",", ":"), check_circular=False)


def _plain(constant: Const) -> object:
    if isinstance(constant.value, float):
        return struct.pack(">d", constant.value).hex()  # Even a NaN keeps its bits.
    return constant.value.decode("latin-1") if isinstance(constant.value, bytes) else constant.value


def _constant(type: Type, plain: Any) -> Const:
    if not isinstance(plain, str):
        return Const(type, () if plain == [] else plain)
    if isinstance(type, FloatType):
        return Const(type, struct.unpack(">d", bytes.fromhex(plain))[0])
    return Const(type, plain.encode("latin-1"))
