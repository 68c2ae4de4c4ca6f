"""A partition as JSON: written by the driver, and read by the process that generates its code."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from toyc.backend.plan.functions import CPlan, FunctionPlan, Plan
from toyc.backend.plan.library import Library
from toyc.backend.plan.symbols import global_symbols
from toyc.backend.targets import Target, find_target
from toyc.ir.anchors import Anchor
from toyc.ir.foreign import extern_records, set_c_fields, written_fields
from toyc.ir.module import Extern, Function, Global, Linkage, Module
from toyc.ir.packing.functions import Packed, Reference
from toyc.ir.packing.numbering import Numbering
from toyc.ir.packing.types import TypeRows, read_types
from toyc.ir.position import Position
from toyc.ir.types import ClassType, EnumType, Field, NamedType, StructType, Variant

MOST_ANCHORS = 92_000
"""As many as fit in a `ToySite`, beside a line and a column."""

Shape = tuple[int, ...]
"""What the collector knows of a kind of object: three numbers, and its references' offsets."""
Sites = dict[Anchor, tuple[int, str, int]]
"""For each anchor: its number, and the file and line that a partition is told it has."""


class AnchorRow(NamedTuple):
    number: int
    file: str
    line: int


class Tables(NamedTuple):
    """What the last partition defines for the others, beside the globals."""

    partitions: Sequence[str]
    shapes: Sequence[Shape]
    anchors: Sequence[AnchorRow]


class Partition(NamedTuple):
    """All that one LLVM module is generated from."""

    file: str
    """The program's main file."""
    module: Module
    """A function without blocks is only declared."""
    plan: Plan
    global_symbols: Mapping[Global, str]
    target: Target
    debug: bool
    name: str | None = None
    """None for a whole program."""
    site_numbers: Mapping[str, int] = {}
    tables: Tables | None = None
    library: Library | None = None
    """A library is always one partition."""


_KINDS: dict[str, type[NamedType]] = {k.__name__: k for k in (StructType, ClassType, EnumType)}


class Writer:
    def __init__(
        self, module: Module, plan: Plan, target: Target, sites: Sites, debug: bool
    ) -> None:
        self._module, self._plan, self._sites, self._debug = module, plan, sites, debug
        self._global_symbols = global_symbols(module)
        self._common = [module.entry.position.file, target.name, debug, plan.c, plan.has_backtraces]
        self._extern_records = extern_records(module.types)

    def code(self, name: str, bodies: Sequence[tuple[Function, Packed, str]]) -> str:
        """Each body comes with its linkage."""
        things: Numbering[Reference] = Numbering()
        rows = [
            [
                things[function],
                self._plan.functions[function]._replace(linkage=linkage),
                packed.head,
                packed.body,
                [things[each] for each in packed.references],
                packed.size,
            ]
            for function, packed, linkage in bodies
        ]
        return self._text(name, things, rows, None)

    def tables(self, tables: Tables) -> str:
        module = self._module
        listed: list[Reference] = [module.entry, *module.globals, *module.externs]
        return self._text("tables", Numbering({t: n for n, t in enumerate(listed)}), [], tables)

    def _text(
        self, name: str, things: Numbering[Reference], bodies: object, tables: Tables | None
    ) -> str:
        types = TypeRows(things.__getitem__)
        for record in self._extern_records:  # They decide how the tuples in them are held.
            types[record]
        rows: list[object] = []
        while len(rows) < len(things):  # A row may name more types.
            rows += [self._row(each, types) for each in [*things][len(rows) :]]
        parts = [self._common, name, types.rows, rows, bodies, tables]
        return json.dumps(parts, separators=(",", ":"), check_circular=False)

    def _row(self, thing: Reference, types: TypeRows) -> list[object]:
        match thing:
            case Anchor(position=position):
                return ["anchor", *self._sites.get(thing, (None, position.file, position.line))]
            case Variant():
                return ["variant", types[thing.enum], thing.tag]
            case Function():
                plan = self._plan.functions[thing].for_callers()
                signature = [
                    types[each] for each in (thing.result, *(p.type for p in thing.params))
                ]
                for_c = thing.c_type and (thing.linkage.value, types[thing.c_type])
                return ["function", thing.name, *self._origin(thing), signature, plan, for_c]
            case Global():
                symbol = self._global_symbols[thing]
                return ["global", thing.name, *self._origin(thing), types[thing.type], symbol]
            case Extern():
                return ["extern", thing.symbol, types[thing.type], thing.fixed]
            case EnumType():
                members = [(v.name, [types[each] for each in v.payload]) for v in thing.variants]
            case _:
                members = [(field.name, [types[field.type]]) for field in written_fields(thing)]
        is_extern = not isinstance(thing, EnumType) and bool(thing.c_fields)
        return ["type", type(thing).__name__, thing.name, members, is_extern]

    def _origin(self, thing: Function | Global) -> tuple[str, object]:
        position = thing.position
        return thing.source_name, position[:3] if self._debug else (position.file, 0, 0)


def read(text: str) -> Partition:
    common, name, type_rows, rows, bodies, tables = json.loads(text)
    file, target, debug, c_plan, has_backtraces = common
    reader = _Reader(rows, type_rows)
    for number, plan, head, body, references, size in bodies:
        function = reader.things[number]
        function.set_packed(Packed(head, body, [reader.things[n] for n in references], size))
        reader.plans[function] = FunctionPlan(*plan)
    if tables:
        names, shapes, anchors = tables
        tables = Tables(names, [*map(tuple, shapes)], [AnchorRow(*row) for row in anchors])
    return Partition(
        file,
        reader.module,
        Plan(reader.plans, CPlan(*c_plan), has_backtraces, {}),
        reader.global_symbols,
        find_target(target),
        debug,
        name,
        reader.site_numbers,
        tables,
    )


class _Reader:
    def __init__(self, rows: Sequence[Any], type_rows: Sequence[Any]) -> None:
        self.module = Module()
        self.plans: dict[Function, FunctionPlan] = {}
        self.global_symbols: dict[Global, str] = {}
        self.site_numbers: dict[str, int] = {}
        named = {n: _KINDS[row[1]](row[2]) for n, row in enumerate(rows) if row[0] == "type"}
        self._types = read_types(type_rows, named.__getitem__)
        for number, declared in named.items():
            self._fill(declared, *rows[number][3:])
        self.things: list[Any] = [named.get(n) or self._thing(row) for n, row in enumerate(rows)]

    def _fill(
        self, declared: NamedType, members: Sequence[tuple[str, list[int]]], is_extern: bool
    ) -> None:
        self.module.types.append(declared)
        if isinstance(declared, EnumType):
            for name, payload in members:
                declared.add_variant(name, [self._types[each] for each in payload])
        else:
            declared.fields = tuple(Field(name, self._types[type]) for name, [type] in members)
            if is_extern:
                set_c_fields(declared, declared.fields)

    def _thing(self, row: Any) -> Reference:
        types: Sequence[Any] = self._types
        match row:
            case ["anchor", number, file, line]:
                if number is not None:
                    self.site_numbers[file] = number
                return Anchor(file, Position(file, line, 0))
            case ["variant", enum, tag]:
                variant: Variant = types[enum].variants[tag]
                return variant
            case ["function", name, source_name, position, [result, *parameters], plan, for_c]:
                function = Function(name, types[result], Position(*position), source_name)
                for each in parameters:
                    function.add_param(types[each], "")
                if for_c:
                    function.open_to_c(Linkage(for_c[0]), types[for_c[1]])
                self.module.functions.append(function)
                self.plans[function] = FunctionPlan(*plan)
                return function
            case ["global", name, source_name, position, type, symbol]:
                variable = Global(name, types[type], Position(*position), source_name)
                self.module.globals.append(variable)
                self.global_symbols[variable] = symbol
                return variable
        _, symbol, type, fixed = row
        self.module.externs.append(Extern(symbol, types[type], Position("", 0, 0), symbol, fixed))
        return self.module.externs[-1]
