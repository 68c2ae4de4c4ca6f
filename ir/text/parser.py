"""Reads TAC text into a module.

Declarations come in any order, so the text is read in rounds: the names of types, then what
each declaration says, then the bodies of functions. What the text cannot get wrong without
losing its meaning (names, and the types of operands) is checked here; the rest is the verifier's.
"""

from __future__ import annotations

import re
from collections import ChainMap
from collections.abc import Iterator
from typing import Final, NamedTuple

from toyc.ir import foreign
from toyc.ir.builder import Builder
from toyc.ir.errors import TacError
from toyc.ir.module import ENTRY_NAME, Function, Linkage, Module
from toyc.ir.position import GENERATED, Position
from toyc.ir.text.bodies import read_body
from toyc.ir.text.drafts import Declared, Scope, read_variable_name
from toyc.ir.text.forms import FUNCTION_KEYWORDS
from toyc.ir.text.line import Line
from toyc.ir.text.terms import read_type
from toyc.ir.types import (
    C_INTEGERS,
    PRIMITIVE_TYPES,
    UNIT,
    ClassType,
    EnumType,
    Field,
    FunctionType,
    NamedType,
    RecordType,
    StructType,
    Type,
    Variant,
)
from toyc.ir.values import NOTHING
from toyc.ir.verifier import faults_of_types, verify

_TYPE_KEYWORDS: Final[dict[str, type[NamedType]]] = {
    "struct": StructType,
    "class": ClassType,
    "extern struct": StructType,
    "extern class": ClassType,
    "enum": EnumType,
}
_LINKAGES: Final = {keyword: linkage for linkage, keyword in FUNCTION_KEYWORDS.items()}
_KEYWORDS: Final = (*_TYPE_KEYWORDS, *_LINKAGES, "extern", "global")


def parse_verified(text: str, file: str, needs_entry: bool = True) -> Module:
    """A well-formed module, or a `TacError` at the text that is wrong.

    One that lacks an entry and needs none gets an empty one, and all its functions are kept.
    """

    def read(heed_positions: bool) -> Module:
        module = parse_module(text, file, heed_positions)
        names = [each.name for each in module.functions]
        if not needs_entry and ENTRY_NAME not in names:
            for function in module.functions:
                function.linkage = function.linkage if function.is_open else Linkage.KEPT
            Builder(module.add_function(ENTRY_NAME, UNIT, GENERATED)).emit_return(NOTHING)
        return module

    module = read(heed_positions=True)
    try:
        verify(module)
    except TacError:
        # An edited dump's comments point into its source program, where nothing is wrong.
        verify(read(heed_positions=False))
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
        reader.read_members(declared, declaration.line, declaration.keyword.startswith("extern"))
    # The verifier would refuse these too, but only the text knows where a type is declared.
    for declared, fault in faults_of_types(reader.module.types):
        raise TacError(fault, types[declared].start)
    bodies = []
    for keyword, start, line, body in declarations:
        match keyword:
            case "extern":
                reader.read_extern(line, start)
            case "global":
                reader.read_global(line, start)
            case _ if keyword in _LINKAGES:
                bodies.append((reader.read_signature(line, start, _LINKAGES[keyword]), body))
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
        keyword = _keyword(line)
        yield _Declaration(
            keyword, start, line, _body(lines, start) if keyword in _LINKAGES else []
        )


def _keyword(line: Line) -> str:
    first = line.peek_word()
    if not any(each.split()[0] == first for each in _KEYWORDS):
        raise line.expected("`func`, `global`, `extern`, `struct`, `class` or `enum`")
    line.expect(first)
    if (both := f"{first} {line.peek_word()}") in _KEYWORDS:
        line.expect(line.peek_word())
        return both
    if first not in _KEYWORDS:
        raise line.expected("`func`")
    return first


def _body(lines: Iterator[Line], start: Position) -> list[Line]:
    body: list[Line] = []
    for line in lines:
        if line.accept("}"):
            line.finish(start, start.file)
            return body
        if any(line.sees(f"{keyword} @") for keyword in _LINKAGES):
            break
        body.append(line)
    raise TacError("this function has no closing `}` on a line of its own", start)


class _ModuleReader:
    def __init__(self) -> None:
        self.module: Final = Module()
        self._types: dict[str, Type] = dict(PRIMITIVE_TYPES)
        self._c_types = ChainMap(self._types, C_INTEGERS)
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

    def read_members(self, declared: NamedType, line: Line, is_extern: bool) -> None:
        names: set[str] = set()

        def member_name() -> str:
            start = line.here
            if (name := line.segment("a name")) in names:
                raise TacError(f"{declared} already has a member `{name}`", start)
            names.add(name)
            return name

        def field() -> Field:
            return Field(member_name(), self._annotation(line, for_c=is_extern))

        def variant(enum: EnumType) -> None:
            name = member_name()
            payload = self._type_list(line) if line.sees("(") else []
            self._variants[enum.name, name] = enum.add_variant(name, payload)

        line.expect("{")
        if is_extern and line.sees("}"):
            raise line.expected("a field")
        if isinstance(declared, RecordType):
            declared.fields = tuple(line.listed(field, "}"))
            if is_extern:
                foreign.set_c_fields(declared, declared.fields)
        else:
            line.listed(lambda: variant(declared), "}")
        line.finish(line.here, line.file)

    def read_extern(self, line: Line, start: Position) -> None:
        name = self._new_name(line)
        parameters: list[Type] = []
        fixed: int | None = None

        def parameter() -> None:
            nonlocal fixed
            if fixed is None and line.accept("..."):
                fixed = len(parameters)
            else:
                parameters.append(read_type(line, self._c_types))

        line.expect("(")
        line.listed(parameter, ")")
        result = self._result(line, for_c=True)
        symbol = "" if line.accept_word("indirect") else _alias(line, name)
        position = line.finish(start, line.file)
        extern = self._names[name] = self.module.add_extern(
            name, parameters, result, position, symbol
        )
        extern.fixed = fixed

    def read_global(self, line: Line, start: Position) -> None:
        name, type = self._new_name(line), self._annotation(line)
        source_name = _alias(line, name)
        position = line.finish(start, line.file)
        self._names[name] = self.module.add_global(name, type, position, source_name)

    def read_signature(self, line: Line, start: Position, linkage: Linkage) -> Function:
        name = self._new_name(line)
        params: dict[str, Type] = {}
        for_c = linkage in (Linkage.EXTERNAL, Linkage.CALLBACK)

        def param() -> None:
            here = line.here
            if (param_name := read_variable_name(line, "a parameter")) in params:
                raise TacError(f"there is already a parameter `{param_name}`", here)
            params[param_name] = self._annotation(line, for_c)

        line.expect("(")
        line.listed(param, ")")
        written, source_name = self._result(line, for_c), _alias(line, name)
        result = foreign.seen(written) if for_c else written
        line.expect("{")
        position = line.finish(start, line.file)
        function = self.module.add_function(name, result, position, source_name)
        function.linkage = linkage
        if for_c:
            function.open_to_c(linkage, FunctionType(params.values(), written))
        for param_name, type in params.items():
            function.add_param(foreign.seen(type) if for_c else type, param_name)
        self._names[name] = function
        return function

    def _new_name(self, line: Line) -> str:
        start = line.here
        line.expect("@")
        if (name := line.dotted("a name")) in self._names:
            raise TacError(f"`@{name}` is already declared", start)
        return name

    def _annotation(self, line: Line, for_c: bool = False) -> Type:
        line.expect(":")
        return read_type(line, self._c_types if for_c else self._types)

    def _type_list(self, line: Line) -> list[Type]:
        line.expect("(")
        return line.listed(lambda: read_type(line, self._types), ")")

    def _result(self, line: Line, for_c: bool) -> Type:
        types = self._c_types if for_c else self._types
        return read_type(line, types) if line.accept("->") else UNIT


def _alias(line: Line, default: str) -> str:
    return line.dotted("a name") if line.accept_word("as") else default
