"""TAC's types as C writes them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Final

from toyc.backend.plan.symbols import c_identifier
from toyc.ir import types
from toyc.ir.analysis.graphs import strongly_connected
from toyc.ir.foreign import STRINGS, c_fields, extern_records, is_extern_class, is_text
from toyc.ir.names import NameTable
from toyc.ir.type_graph import parts_of, types_within
from toyc.ir.types import ArrayType, FunctionType, IntType, RecordType, TupleType, Type
from toyc.runtime.names import C_KEYWORDS

INCLUDES: Final = "#include <stdbool.h>\n#include <stddef.h>\n#include <stdint.h>\n"

_SCALARS: Final[dict[Type, str]] = {
    **{
        each: f"{'' if each.signed else 'u'}int{each.bits}_t "
        for each in types.PRIMITIVE_TYPES.values()
        if isinstance(each, IntType)
    },
    types.FLOAT: "double ",
    types.F32: "float ",
    types.BOOL: "bool ",
    types.PTR: "void *",
    types.UNIT: "void ",
    types.C_LONG: "long ",
    types.C_ULONG: "unsigned long ",
    types.C_SIZE: "size_t ",
}


def identifiers(names: Iterable[str], taken: Iterable[str] = ()) -> list[str]:
    """Names like these that differ, and that both C and C++ take."""
    table = NameTable(taken)
    plain = map(c_identifier, names)
    return [table.claim(f"{name}_" if name in C_KEYWORDS else name) for name in plain]


class Declarations:
    """Spells some signatures, with the structs that they need."""

    def __init__(
        self, signatures: Iterable[FunctionType], taken: Iterable[str] = (), prefix: str = ""
    ) -> None:
        """A `prefix` sets the names of structs and fields apart from those in any header."""
        self._prefix = prefix
        inner_first = strongly_connected(types_within(signatures), parts_of)
        records = extern_records(each for group in inner_first for each in group)
        short = (prefix + each.name.rpartition(".")[2] for each in records)
        self.names: dict[RecordType, str] = dict(
            zip(records, identifiers(short, taken), strict=True)
        )

    def structs(self) -> list[str]:
        return [self._struct(record, name) for record, name in self.names.items()]

    def _struct(self, record: RecordType, name: str) -> str:
        fields = identifiers(
            (self._prefix + each.name for each in record.fields), self.names.values()
        )
        lines = "".join(f"    {line};\n" for line in map(self.variable, record.c_fields, fields))
        return f"typedef struct {name} {{\n{lines}}} {name};\n"

    def variable(self, type: Type, name: str = "") -> str:
        if is_text(type):
            return f"const char *{name}"
        if type == STRINGS:
            return f"const char *const *{name}"
        if is_extern_class(type):
            return f"{self.names[type]} *{name}"
        match type:
            case ArrayType():
                return self.variable(type.element, f"*{name}")
            case FunctionType():
                return self.function(type, f"(*{name})")
            case TupleType() if type.fields:
                return self.variable(c_fields(type)[0], f"{name}[{len(type.fields)}]")
            case RecordType() if type.fields:
                return f"{self.names[type]} {name}".rstrip()
        return f"{_SCALARS[type]}{name}".rstrip()

    def function(
        self, type: FunctionType, name: str, names: Sequence[str] = (), fixed: int | None = None
    ) -> str:
        listed = [*map(self.variable, type.parameters, names or [""] * len(type.parameters))]
        if fixed is not None:
            listed[fixed:] = ["..."]
        return self.variable(type.result, f"{name}({', '.join(listed) or 'void'})")
