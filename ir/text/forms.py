"""How each opcode lays out what follows it. The printer and the parser share this table."""

from __future__ import annotations

from enum import Enum
from typing import Final

from toyc.ir import opcodes as op
from toyc.ir.module import Linkage
from toyc.ir.opcodes import Opcode


class Form(Enum):
    """Each form's value is an example of it."""

    OPERANDS = "add a, b"
    TYPE = "convert float, n"
    C_INTEGER = "check_c c_long, n"
    FUNCTION = "call @f, a, b"
    EXTERN = "call_c @puts, s"
    SYSTEM = "system open_file, path, 0"
    GLOBAL = "init_global @g, v"
    GLOBAL_PLACE = "store_global @g.x, v"
    FIELD_PLACE = "store_field p.at.x, v"
    ELEMENT_PLACE = "store a[i].x, v"
    VARIANT = "variant Shape.Circle, r"
    VARIANT_TEST = "is s, Shape.Circle"
    PAYLOAD = "payload s, Shape.Circle.0"
    PHI = "phi entry: 0, body: next"
    JUMP = "jump done"
    BRANCH = "branch c, then, otherwise"


_OPCODES: Final = {
    Form.TYPE: (
        *(op.CONVERT, op.BIT_CAST, op.TO_INTEGER, op.CHECK_FITS),
        *(op.STRUCT, op.NEW, op.ARRAY, op.RESERVE, op.C_READ, op.C_SIZE_OF),
    ),
    Form.C_INTEGER: (op.CHECK_C,),
    Form.FUNCTION: (op.CALL, op.CLOSURE, op.C_POINTER),
    Form.EXTERN: (op.CALL_C,),
    Form.SYSTEM: (op.SYSTEM,),
    Form.GLOBAL: (op.CHECK_INIT, op.INIT_GLOBAL),
    Form.GLOBAL_PLACE: (op.LOAD_GLOBAL, op.STORE_GLOBAL),
    Form.FIELD_PLACE: (op.GET, op.WITH, op.LOAD_FIELD, op.STORE_FIELD),
    Form.ELEMENT_PLACE: (op.LOAD, op.STORE),
    Form.VARIANT: (op.VARIANT,),
    Form.VARIANT_TEST: (op.IS,),
    Form.PAYLOAD: (op.PAYLOAD,),
    Form.PHI: (op.PHI,),
    Form.JUMP: (op.JUMP,),
    Form.BRANCH: (op.BRANCH,),
}

FORM_OF: Final[dict[Opcode, Form]] = {
    **dict.fromkeys(op.BY_NAME.values(), Form.OPERANDS),
    **{opcode: form for form, opcodes in _OPCODES.items() for opcode in opcodes},
}

SHORT_FORMS: Final = frozenset(
    (
        *("flush", "read_line", "read_all", "read_file", "write_file", "file_error"),
        *("argument_count", "argument", "has_env", "env", "now", "sleep"),
    )
)
"""The system functions that may also be written as opcodes are, as in `x = env name`."""

WHOLE_ALONE: Final = SHORT_FORMS | {
    each.name for each in (op.CONCAT, op.PRINT, op.EPRINT, op.WRITE, op.RETURN, op.UNREACHABLE)
}
"""After `x =`, any other word alone is a variable. So a new opcode changes no TAC's meaning."""

CHECK: Final = "check"
"""Stands before an operation that is kept only because it may overflow."""

FUNCTION_KEYWORDS: Final = {
    Linkage.INTERNAL: "func",
    Linkage.EXTERNAL: "export func",
    Linkage.CALLBACK: "callback func",
    Linkage.KEPT: "kept func",
}
