"""Checks that an integer fits the `c_long`, `c_ulong` or `c_size` that it becomes.

An extern record's fields are checked when they are set, so such a record always fits.
"""

from __future__ import annotations

from toyc.compiler.toy.typed import types as toy
from toyc.ir import opcodes as op
from toyc.ir import types as tac
from toyc.ir.builder import Builder
from toyc.ir.foreign import c_fields, seen
from toyc.ir.values import Value


def may_not_fit(record: toy.Type) -> bool:
    fields = record.declaration.fields if isinstance(record, toy.RecordType) else ()
    return any(each.c_type.has_c_integer for each in fields)


def check(builder: Builder, c_type: tac.Type, value: Value) -> None:
    if isinstance(c_type, tac.CIntType):
        builder.emit(op.CHECK_C, value, subject=c_type)
    elif isinstance(c_type, tac.TupleType) and seen(c_type) != c_type:
        for part, field in zip(c_fields(c_type), builder.fields(value), strict=True):
            check(builder, part, field)


def check_part(builder: Builder, whole: tac.Type, path: tac.Path, value: Value) -> None:
    """For a value that is to stand where a path leads."""
    for index in path:
        assert isinstance(whole, tac.RecordType)
        whole = whole.c_fields[index] if whole.c_fields else whole.fields[index].type
    if whole != value.type:
        check(builder, whole, value)
