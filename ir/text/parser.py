"""Reads TAC text into a module.

Declarations come in any order, so the text is read in rounds: the names of types, then what
each declaration says, then the bodies of functions. What the text cannot get wrong without
losing its meaning (names, and the types of operands) is checked here; the rest is the verifier's.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Final, NamedTuple

from toyc.ir.errors import TacError
from toyc.ir.module import Function, Linkage, Module
from toyc.ir.position import Position
from toyc.ir.text.bodies import read_body
from toyc.ir.text.drafts import Declared, Scope, read_variable_name
from toyc.ir.text.line import Line
from toyc.ir.text.terms import read_type
from toyc.ir.type_graph import faults_of
from toyc.ir.types import (
    PRIMITIVE_TYPES,
    UNIT,
    ClassType,
    EnumType,
    Field,
    NamedType,
    RecordType,
    StructType,
    Type,
    Variant,
)
from toyc.ir.verifier import verify

_TYPE_KEYWORDS: Final[dict[str, type[NamedType]]] = {
    "struct": StructType,
    "class": ClassType,
    "enum": EnumType,
}
_KEYWORDS: Final = (*_TYPE_KEYWORDS, "extern", "global", "func", "export")


def parse_verified(text: str, file: str) -> Module:
    """A well-formed module, or a `TacError` at the text that is wrong."""
    module = parse_module(text, file)
    try:
        verify(module)
    except TacError:
        # An edited dump's comments point into its source program, where nothing is wrong.
        verify(parse_module(text, file, heed_positions=False))
        raise
    return module


def parse_module(text: str, file: str, heed_positions: bool = True) -> Module:
    """Raises a `TacError` at a place in `file` for any text that is not TAC."""
    declarations = list(_outline(text, file, heed_positions))
    reader = _ModuleReader()
    types = {
        reader.name_type(_TYPE_KEYWORDS[each.keyword], each.line): each
        for each in declarations
        if each.keyword in _TYPE_KEYWORDS
    }
    for declared, declaration in types.items():
        reader.read_members(declared, declaration.line)
    # The verifier would refuse these too, but only the text knows where a type is declared.
    for declared, fault in faults_of(reader.module.types):
        raise TacError(fault, types[declared].start)
    bodies = []
    for keyword, start, line, body in declarations:
        match keyword:
            case "extern":
                reader.read_extern(line, start)
            case "global":
                reader.read_global(line, start)
            case "func" | "export":
                linkage = Linkage.EXTERNAL if keyword == "export" else Linkage.INTERNAL
                bodies.append((reader.read_signature(line, start, linkage), body))
    for function, body in bodies:
        read_body(function, body, reader.scope)
    return reader.module


class _Declaration(NamedTuple):
    keyword: str
    start: Position
    line: Line
    body: list[Line]


def _outline(text: str, file: str, heed_positions: bool) -> Iterator[_Declaration]:
    texts = re.split(r"\r\n?|\n", text.removeprefix("\ufeff"))
    every_line = (Line(each, file, number, heed_positions) for number, each in enumerate(texts, 1))
    lines = (line for line in every_line if not line.at_end)
    for line in lines:
        start = line.here
        if (keyword := line.peek_word()) not in _KEYWORDS:
            raise line.expected("`func`, `global`, `extern`, `struct`, `class` or `enum`")
        line.expect(keyword)
        if keyword == "export" and not line.accept_word("func"):
            raise line.expected("`func`")
        has_body = keyword in ("func", "export")
        yield _Declaration(keyword, start, line, _body(lines, start) if has_body else [])


def _body(lines: Iterator[Line], start: Position) -> list[Line]:
    body: list[Line] = []
    for line in lines:
        if line.accept("}"):
            line.finish(start, start.file)
            return body
        if line.sees("func @") or line.sees("export func @"):
            break
        body.append(line)
    raise TacError("this function has no closing `}` on a line of its own", start)


class _ModuleReader:
    def __init__(self) -> None:
        self.module: Final = Module()
        self._types: dict[str, Type] = dict(PRIMITIVE_TYPES)
        self._names: dict[str, Declared] = {}
        self._variants: dict[tuple[str, str], Variant] = {}
        self.scope: Final = Scope(self._types, self._names, self._variants)

    def name_type(self, kind: type[NamedType], line: Line) -> NamedType:
        start = line.here
        name = line.dotted("a name")
        declared = self.module.add_type(kind, name)
        if declared.name != name:
            raise TacError(f"the type name `{name}` is taken", start)
        self._types[name] = declared
        return declared

    def read_members(self, declared: NamedType, line: Line) -> None:
        names: set[str] = set()

        def member_name() -> str:
            start = line.here
            if (name := line.segment("a name")) in names:
                raise TacError(f"{declared} already has a member `{name}`", start)
            names.add(name)
            return name

        def field() -> Field:
            return Field(member_name(), self._annotation(line))

        def variant(enum: EnumType) -> None:
            name = member_name()
            payload = self._type_list(line) if line.sees("(") else []
            self._variants[enum.name, name] = enum.add_variant(name, payload)

        line.expect("{")
        if isinstance(declared, RecordType):
            declared.fields = tuple(line.listed(field, "}"))
        else:
            line.listed(lambda: variant(declared), "}")
        line.finish(line.here, line.file)

    def read_extern(self, line: Line, start: Position) -> None:
        name = self._new_name(line)
        parameters, result = self._type_list(line), self._result(line)
        symbol = _alias(line, name)
        position = line.finish(start, line.file)
        self._names[name] = self.module.add_extern(name, parameters, result, position, symbol)

    def read_global(self, line: Line, start: Position) -> None:
        name, type = self._new_name(line), self._annotation(line)
        source_name = _alias(line, name)
        position = line.finish(start, line.file)
        self._names[name] = self.module.add_global(name, type, position, source_name)

    def read_signature(self, line: Line, start: Position, linkage: Linkage) -> Function:
        name = self._new_name(line)
        params: dict[str, Type] = {}

        def param() -> None:
            here = line.here
            if (param_name := read_variable_name(line, "a parameter")) in params:
                raise TacError(f"there is already a parameter `{param_name}`", here)
            params[param_name] = self._annotation(line)

        line.expect("(")
        line.listed(param, ")")
        result, source_name = self._result(line), _alias(line, name)
        line.expect("{")
        position = line.finish(start, line.file)
        self.module.add_function(name, result, position)  # This claims the name.
        function = self.module.functions[-1] = Function(name, result, position, source_name)
        function.linkage = linkage
        for param_name, type in params.items():
            function.add_param(type, param_name)
        self._names[name] = function
        return function

    def _new_name(self, line: Line) -> str:
        start = line.here
        line.expect("@")
        if (name := line.dotted("a name")) in self._names:
            raise TacError(f"`@{name}` is already declared", start)
        return name

    def _annotation(self, line: Line) -> Type:
        line.expect(":")
        return read_type(line, self._types)

    def _type_list(self, line: Line) -> list[Type]:
        line.expect("(")
        return line.listed(lambda: read_type(line, self._types), ")")

    def _result(self, line: Line) -> Type:
        return read_type(line, self._types) if line.accept("->") else UNIT


def _alias(line: Line, default: str) -> str:
    return line.dotted("a name") if line.accept_word("as") else default
