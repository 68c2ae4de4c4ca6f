"""What a name can stand for, and the names that one file declares."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Literal, TypeAlias, TypeVar, get_args

from toyc.compiler.parsing.fields import Fields
from toyc.compiler.source import Span
from toyc.compiler.toy.syntax import ast
from toyc.compiler.toy.syntax.lexer import possible_names
from toyc.compiler.toy.typed import tree, types
from toyc.compiler.toy.typed.declarations import (
    Alias,
    Enum,
    Function,
    Interface,
    Module,
    Record,
    Variable,
    Variant,
)

_INTRODUCED = re.compile(
    r"\b(?:let|var|def|struct|class|enum|interface|type|use|as|const|fn|func)\b\s*(\([^:=;]*|[\w.]+)"
)
_ONE_FUNCTION_OR_RECORD = re.compile(
    r"(?:\s|//.*)*+(?:(?:pub|export|extern) +)*+(?:def|struct|class) +(\w*+)[^{}\n]*+\{?"
    r"(?:\n(?:[ \t].*|//.*|[})]|$))*+\s*+",
    re.MULTILINE,
)
"""Whatever else it holds is indented, and so its own."""

_Result = TypeVar("_Result")
Role: TypeAlias = Literal["variable", "parameter", "loop variable", "pattern name", "function"]


class Binding:
    """A variable, with what only the checker needs to know about it."""

    def __init__(self, variable: Variable, role: Role, lambda_depth: int) -> None:
        self.variable = variable
        self.role = role
        self.lambda_depth = lambda_depth
        self.has_initialiser = True
        self.is_read = False
        self.keyword: Span | None = None
        """Its `let`."""
        self.literal: Span | None = None
        """The integer literal that made it or its elements `int`, as nothing else did."""


class Variants(Fields):
    """The variants of one name. There are several where a file's enums share it."""

    options: list[Variant]


class Builtin(Fields):
    name: tree.BuiltinName


class Import(Fields):
    """A module that is not read until its name is used."""

    load: Callable[[], Namespace]
    is_library: bool


class LibraryConstant(Fields):
    """A top-level `let` of the library, as a function that gives its value."""

    function: Function


class AliasMember(Fields):
    """`Alias.name`: a variant or a function of a type whose arguments the alias settles."""

    alias: Alias
    member: Function | Variants


Symbol: TypeAlias = """(
    Binding | Function | Record | Enum | Interface | Alias | AliasMember | Variants | Namespace
    | Builtin | LibraryConstant | types.BasicType
)"""
"""A name whose declaration was in error stands for the basic type `ERROR`."""

BASIC_TYPES = {
    type.name: type
    for type in (
        *(types.INT, types.I32, types.I16, types.I8, types.U64, types.U32, types.U16, types.U8),
        *(types.FLOAT, types.F32, types.BOOL, types.STRING, types.PTR),
        *types.C_INTEGERS,
    )
}
_BUILT_IN: dict[str, Symbol] = {
    **BASIC_TYPES,
    "i64": types.INT,
    "f64": types.FLOAT,
    **{name: Builtin(name) for name in get_args(tree.BuiltinName)},
}


class Namespace:
    """The names of one file."""

    def __init__(
        self, module: Module, file: ast.File, folder: Path, prelude: Callable[[], Namespace]
    ) -> None:
        self.module = module
        self.file = file
        self.folder = folder
        self._prelude = prelude
        self.symbols: dict[str, Symbol | Import] = {}
        """A top-level variable enters when the check passes its declaration."""
        self.earlier: Mapping[str, Symbol] = {}
        """For an entry at a prompt: what those before it declared. Its own names hide these."""
        self.items: dict[str, list[ast.Node]] = {}
        """Those that declare each name."""
        self.declared_at: dict[str, Span] = {}
        """Every top-level variable is here from the start."""
        self.public: set[str] = set()
        self.imported: list[str] = []
        """The names that its `use`s give to modules."""
        self.origins: dict[str, list[tuple[Namespace, str]]] = {}
        """For each name that a `use` has taken out of a module, that module and its name there."""
        self.methods: dict[str, Function] = {}
        """The library's methods of a built-in type."""
        self.public_methods: set[str] = set()
        self.bodies: dict[ast.Node, list[Function]] = {}
        """The functions that each item holds."""
        self.definitions: dict[Function, ast.Function] = {}
        """The tree of each `def`."""
        self.unfinished: dict[object, Callable[[], None]] = {}
        """For each declaration whose types have not been read yet, what reads them."""
        self.later_checks: list[Callable[[], None]] = []
        """Rules that can only be judged when every declaration is finished."""

    def finish(self, declaration: object) -> None:
        if read := self.unfinished.pop(declaration, None):
            read()

    def finish_all(self) -> None:
        for declaration in list(self.unfinished):
            self.finish(declaration)
        for check in self.later_checks:
            check()

    def without(self, variables: Iterable[str], work: Callable[[], _Result]) -> _Result:
        """Do some work as if the check had not yet passed the declarations of these variables."""
        hidden = {name: self.symbols.pop(name) for name in variables if name in self.symbols}
        try:
            return work()
        finally:
            self.symbols |= hidden

    def own(self, name: str) -> Symbol | None:
        """What this file declares by that name. The library's types are read at this point."""
        symbol = self.symbols.get(name)
        if isinstance(symbol, Import):
            return symbol.load()
        if self.module.is_library:
            if isinstance(symbol, Variants):
                for variant in symbol.options:
                    self.finish(variant.enum)
            else:
                self.finish(symbol)
        return symbol

    def lookup(self, name: str) -> Symbol | None:
        """What the name means at the top level of this file."""
        if name in self.symbols:
            return self.own(name)
        if name in self.earlier:
            return self.earlier[name]
        if name in _BUILT_IN:
            return _BUILT_IN[name]
        prelude = self._prelude()
        return prelude.own(name) if name in prelude.public else None

    def visible_names(self) -> Iterator[str]:
        yield from self.symbols
        yield from self.earlier
        yield from _BUILT_IN
        yield from self._prelude().public


def describe(symbol: Symbol) -> str:
    """What kind of thing a symbol is, with its article."""
    match symbol:
        case Binding():
            return f"a {symbol.role}"
        case Function() | Builtin():
            return "a function"
        case Record():
            return "a class" if symbol.is_class else "a struct"
        case Enum():
            return "an enum"
        case Interface():
            return "an interface"
        case AliasMember():
            return describe(symbol.member)
        case Variants():
            return "a variant"
        case Namespace():
            return "a module"
        case LibraryConstant():
            return "a constant"
    return "a type"


def aliased(symbol: Symbol) -> Symbol:
    """The declared or basic type that an alias stands for, or else the symbol itself."""
    match symbol:
        case Alias(type=types.RecordType(d) | types.EnumType(d) | types.InterfaceType(d)):
            return d
        case Alias(type=types.BasicType() as type) if not type.is_generic:
            return type
    return symbol


def bound_names(node: ast.Binder | ast.Pattern) -> list[ast.Name]:
    match node:
        case ast.Name():
            return [] if node.text == "_" else [node]
        case ast.NamePattern(_, [name], []) if not is_capitalised(name.text):
            return bound_names(name)
        case ast.TupleBinder(_, parts) | ast.TuplePattern(_, parts) | ast.NamePattern(_, _, parts):
            return [name for part in parts for name in bound_names(part)]
        case ast.OrPattern():
            return bound_names(node.alternatives[0])
    return []


def perhaps_declared(node: ast.Broken, is_known: Callable[[str], bool]) -> list[str]:
    """The names that follow a word such as `let`, and any that would otherwise be unknown."""
    text = node.span.text
    if lone := _ONE_FUNCTION_OR_RECORD.fullmatch(text):
        return [*filter(None, [lone[1]])]
    introduced = possible_names(" ".join(_INTRODUCED.findall(text)))
    return sorted(n for n in possible_names(text) if n in introduced or not is_known(n))


def is_capitalised(name: str) -> bool:
    return name[0].istitle()
