"""Where Python's own operator gives TAC's answer, so that no function need be called.

`toyc.ir.arithmetic` defines every operation. A shortcut covers the common operands, and leaves
the rest, which include all that panic, to that definition.
"""

from __future__ import annotations

from typing import Final

from toyc.ir import opcodes as op
from toyc.ir.module import Instr
from toyc.ir.opcodes import Opcode
from toyc.ir.types import BOOL, FLOAT, STRING, ArrayType, ClassType, IntType

_EQUALITY: Final = {op.EQ: "{0} == {1}", op.NE: "{0} != {1}"}
_ORDER: Final = {op.LT: "{0} < {1}", op.LE: "{0} <= {1}", op.GT: "{0} > {1}", op.GE: "{0} >= {1}"}
_BITWISE: Final = {op.AND: "{0} & {1}", op.OR: "{0} | {1}", op.XOR: "{0} ^ {1}"}
_SIGNS: Final = {op.ADD: "+", op.SUB: "-", op.MUL: "*"}

_ON_OBJECTS: Final = {op.EQ: "{0} is {1}", op.NE: "{0} is not {1}"}

_ON_STRINGS: Final = {
    **_EQUALITY,
    op.SIZE: "len({0})",
    op.BYTE: "{0}[{1}] if 0 <= {1} < len({0}) else {rest}",
}

_ON_BOOLS: Final = {**_EQUALITY, **_BITWISE, op.NOT: "not {0}"}

_ON_FLOATS: Final = {
    **_EQUALITY,
    **_ORDER,
    **{opcode: f"{{0}} {sign} {{1}}" for opcode, sign in _SIGNS.items()},
    op.DIV: "{0} / {1} if {1} else {rest}",
    op.NEG: "-{0}",
}

_FITTING: Final = {
    opcode: f"exact if {{least}} <= (exact := {{0}} {sign} {{1}}) <= {{greatest}} else {{rest}}"
    for opcode, sign in _SIGNS.items()
}

_ON_SIGNED: Final = {
    **_EQUALITY,
    **_ORDER,
    **_BITWISE,
    **_FITTING,
    **{op.UNCHECKED[opcode]: template for opcode, template in _FITTING.items()},
    op.DIV: "{0} // {1} if {0} >= 0 and {1} > 0 else {rest}",
    op.DIV_UNCHECKED: "{0} // {1} if {0} >= 0 and {1} > 0 else {rest}",
    op.REM: "{0} % {1} if {0} >= 0 and {1} > 0 else {rest}",
    op.SHR: "{0} >> {1} if 0 <= {1} < {bits} else {rest}",
    op.CHECK_DIVISOR: "() if {0} else {rest}",
    op.CHECK_SHIFT: "() if 0 <= {0} < {1} else {rest}",
    op.CHECK_INDEX: "() if 0 <= {0} < {1} else {rest}",
    op.CHECK_SLICE: "() if 0 <= {0} <= {1} <= {2} else {rest}",
}

_ON_UNSIGNED: Final = {
    **_ON_SIGNED,
    **{opcode: f"({{0}} {sign} {{1}}) & {{greatest}}" for opcode, sign in _SIGNS.items()},
    op.SHL: "({0} << {1}) & {greatest} if 0 <= {1} < {bits} else {rest}",
}

_CONVERSION: Final = "{0} if {least} <= {0} <= {greatest} else {rest}"


def shortcut(instr: Instr, operands: list[str], rest: str) -> str | None:
    """A Python expression for the instruction, given those for its operands and its definition."""
    type = instr.args[0].type
    table: dict[Opcode, str] = {}
    if isinstance(type, IntType):
        table = _ON_SIGNED if type.signed else _ON_UNSIGNED
        if instr.op is op.CONVERT and isinstance(instr.subject, IntType):
            table, type = {op.CONVERT: _CONVERSION}, instr.subject
    elif isinstance(type, ClassType | ArrayType):
        table = _ON_OBJECTS
    else:
        table = {FLOAT: _ON_FLOATS, BOOL: _ON_BOOLS, STRING: _ON_STRINGS}.get(type, {})
    if instr.op not in table:
        return None
    if isinstance(type, IntType):
        limits = {"least": type.least, "greatest": type.greatest, "bits": type.bits}
        return table[instr.op].format(*operands, rest=rest, **limits)
    return table[instr.op].format(*operands, rest=rest)
