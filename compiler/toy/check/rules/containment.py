"""What values hold directly: a struct cannot hold itself, and no value may be enormous."""

from __future__ import annotations

from toyc.compiler.diagnostics import CompileError, Reporter
from toyc.compiler.source import Span
from toyc.compiler.toy.check.infer import limits
from toyc.compiler.toy.check.messages.wording import quote
from toyc.compiler.toy.typed.declarations import Field, Record
from toyc.compiler.toy.typed.types import (
    EnumType,
    RecordType,
    TupleType,
    Type,
    TypeParameter,
    contents,
    is_class,
)


class StructCycles:
    """Reports each struct that holds itself through nothing but structs and tuples."""

    def __init__(self, report: Reporter) -> None:
        self._report = report
        self._held: dict[Record, set[Type]] = {}
        self._path: dict[Record, Field] = {}
        """The structs being looked into, each with the field that is followed."""
        self._reported: set[Record] = set()

    def check(self, record: Record) -> None:
        if not record.is_class:
            try:
                self._held_parameters(record, 0)
            except limits.TypeTooLargeError:
                limits.give_up(self._report, record.span)

    def _held_parameters(self, struct: Record, depth: int) -> set[Type]:
        """Those of the struct's type parameters whose values it holds directly."""
        if struct in self._path:
            self._report_cycle(struct)
        elif struct not in self._held:
            held = self._held[struct] = set()
            for field in struct.fields:
                self._path[struct] = field
                self._follow(field.type, held, depth)
                del self._path[struct]
        return self._held[struct]

    def _follow(self, type: Type, held: set[Type], depth: int) -> None:
        if depth > limits.TYPE_DEPTH:
            raise limits.TypeTooLargeError
        match type:
            case TypeParameter():
                held.add(type)
            case TupleType(elements):
                for element in elements:
                    self._follow(element, held, depth + 1)
            case RecordType(struct, arguments) if not struct.is_class:
                inner = self._held_parameters(struct, depth + 1)
                for parameter, argument in zip(struct.type_parameters, arguments, strict=True):
                    if parameter in inner:
                        self._follow(argument, held, depth + 1)

    def _report_cycle(self, struct: Record) -> None:
        if struct not in self._reported:
            self._reported.add(struct)
            field = self._path[struct]
            self._report.error(
                field.span,
                f"the struct `{struct.name}` holds itself, through its field `{field.name}`",
                "it would have no end: hold it in an `Option` or an array, or make it a class",
            )


class ValueSizes:
    """Refuses a type whose values are too large or too deep to lay out."""

    def __init__(self, report: Reporter) -> None:
        self._report = report
        self._measured: dict[Type, tuple[int, int]] = {}
        self._path: set[Type] = set()
        self._cycles_met = 0

    def check(self, type: Type, span: Span) -> None:
        try:
            self._measure(type)
        except limits.TypeTooLargeError:
            self._report.error(
                span,
                f"a value of the type {quote(type)} is too large",
                f"a value may hold {limits.VALUE_SIZE:,} others and be nested "
                f"{limits.TYPE_DEPTH} deep; keep the rest in arrays or classes",
            )
            raise CompileError(self._report.diagnostics) from None

    def _measure(self, type: Type) -> tuple[int, int]:
        """How many numbers and references a value holds, and how deep."""
        if not isinstance(type, (TupleType, RecordType, EnumType)) or is_class(type):
            return 1, 0
        if type in self._path:
            self._cycles_met += 1
            return 1, 0
        if type not in self._measured:
            if len(self._path) > limits.TYPE_DEPTH or len(self._measured) > limits.INSTANCES:
                raise limits.TypeTooLargeError
            self._path.add(limits.check_size(type))
            size, depth = self._measured[type] = self._measure_contents(type)
            self._path.remove(type)
            if size > limits.VALUE_SIZE or depth > limits.TYPE_DEPTH:
                raise limits.TypeTooLargeError
        return self._measured[type]

    def _measure_contents(self, type: Type) -> tuple[int, int]:
        cycles_before = self._cycles_met
        if isinstance(type, EnumType):
            shapes = [type.payload_types(variant.index) for variant in type.declaration.variants]
        else:
            shapes = [list(contents(type))]
        measures = [[self._measure(part) for part in shape] for shape in shapes]
        if isinstance(type, EnumType) and self._cycles_met > cycles_before:
            return 1, 0  # An enum that holds itself is a reference.
        size = max(sum(size for size, _ in shape) for shape in measures)
        depth = max((depth for shape in measures for _, depth in shape), default=0)
        return max(size, 1), depth + 1
