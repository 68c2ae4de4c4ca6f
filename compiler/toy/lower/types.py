"""Gives each TOY type its TAC type, and each instance of a generic a readable name."""

from __future__ import annotations

from collections.abc import Sequence

from toyc.compiler.toy.typed import declarations as source
from toyc.compiler.toy.typed import types as toy
from toyc.ir import types as tac
from toyc.ir.foreign import set_c_fields
from toyc.ir.module import Module


class TypeTable:
    """No type given to it may mention a type parameter."""

    def __init__(self, module: Module, program: source.Program) -> None:
        self._module = module
        self._program = program
        self._lowered: dict[toy.Type, tac.Type] = {}
        self.origins: dict[tac.Type, toy.Type] = {}
        """Of each named type but the cells."""
        self._cells: dict[tac.Type, tac.ClassType] = {}
        # Named types are filled in from a list, since they may hold themselves or form long chains.
        self._hollow: list[tuple[toy.Type, tac.Type]] = []

    def lower(self, type: toy.Type) -> tac.Type:
        lowered = self._declare(type)
        while self._hollow:
            self._fill(*self._hollow.pop())
        return lowered

    def enum(self, type: toy.Type) -> tac.EnumType:
        """The TAC type of an enum or an interface."""
        lowered = self.lower(type)
        assert isinstance(lowered, tac.EnumType)
        return lowered

    def signature(self, type: toy.FunctionType) -> tac.FunctionType:
        return tac.FunctionType(map(self.lower, type.parameters), self.lower(type.result))

    def cell(self, content: tac.Type) -> tac.ClassType:
        """The class in which closures share a variable."""
        if content not in self._cells:
            cell = self._cells[content] = self._module.add_type(tac.ClassType, f"Cell[{content}]")
            cell.fields = (tac.Field("value", content),)
        return self._cells[content]

    def table(self, type: toy.MapType) -> toy.RecordType:
        """The library class that a map is."""
        declaration = self._program.library.type("map", "Table")
        assert isinstance(declaration, source.Record)
        return toy.RecordType(declaration, type.arguments)

    def name(self, module: source.Module, name: str, arguments: Sequence[toy.Type] = ()) -> str:
        """Such as `array.push[int]`. The main file and the prelude need no prefix."""
        is_prelude = module.is_library and module.name == "prelude"
        is_main = module.is_entry or module in self._program.modules[-1:]
        prefix = "" if is_prelude or is_main else f"{module.name}."
        listed = ", ".join(self._declare(each).name for each in arguments)
        return f"{prefix}{name}[{listed}]" if arguments else prefix + name

    def _declare(self, type: toy.Type) -> tac.Type:
        lowered = self._lowered.get(type)
        if lowered is None:
            lowered = self._lowered[type] = self._create(type)
        return lowered

    def _create(self, type: toy.Type) -> tac.Type:
        match type:
            case toy.TupleType(elements):
                return tac.TupleType([self._declare(each) for each in elements])
            case toy.ArrayType(element):
                return tac.ArrayType(self._declare(element))
            case toy.MapType():
                return self._declare(self.table(type))
            case toy.FunctionType(parameters, result):
                return tac.FunctionType(map(self._declare, parameters), self._declare(result))
            case toy.RecordType(record, [key]) if (
                record.module.is_library and record.name == "Brief"
            ):
                return tac.TupleType([tac.U64] * 2) if key is toy.STRING else tac.UNIT
            case toy.RecordType(record):
                kind = tac.ClassType if record.is_class else tac.StructType
                return self._create_named(kind, record, type)
            case toy.EnumType() | toy.InterfaceType():
                return self._create_named(tac.EnumType, type.declaration, type)
        return tac.PRIMITIVE_TYPES.get(str(type)) or tac.C_INTEGERS[str(type)]

    def _create_named(
        self, kind: type[tac.NamedType], declaration: source.TypeDeclaration, type: toy.Type
    ) -> tac.Type:
        name = self.name(declaration.module, declaration.name, type.arguments)
        named = self._module.add_type(kind, f"{name}_" if name in tac.C_INTEGERS else name)
        self._hollow.append((type, named))
        self.origins[named] = type
        return named

    def _fill(self, type: toy.Type, named: tac.Type) -> None:
        """An interface stays empty here: it gains a variant at each new conversion to it."""
        if isinstance(type, toy.RecordType) and isinstance(named, tac.RecordType):
            if type.declaration.is_extern:
                fields = type.declaration.fields
                set_c_fields(named, (tac.Field(f.name, self._declare(f.c_type)) for f in fields))
                return
            named.fields = tuple(
                tac.Field(field.name, self._declare(held))
                for field, held in zip(type.declaration.fields, type.field_types(), strict=True)
            )
        elif isinstance(type, toy.EnumType) and isinstance(named, tac.EnumType):
            for variant in type.declaration.variants:
                payload = type.payload_types(variant.index)
                named.add_variant(variant.name, map(self._declare, payload))


def part_types(type: toy.Type) -> Sequence[toy.Type]:
    """The types of the fields of a tuple or a struct."""
    return type.field_types() if isinstance(type, toy.RecordType) else type.arguments
