"""What names refer to: variables, functions, types and modules. Each compares by identity."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from toyc.compiler.source import Source, Span
from toyc.compiler.toy.typed.types import (
    UNIT,
    EnumType,
    FunctionType,
    InterfaceType,
    RecordType,
    Type,
    TypeParameter,
)

if TYPE_CHECKING:
    from toyc.compiler.database import Database
    from toyc.compiler.toy.typed.index import Index
    from toyc.compiler.toy.typed.tree import Block, Call


class Module:
    def __init__(self, name: str, source: Source, is_library: bool) -> None:
        self.name = name
        """Such as `shapes.circle`. No two of the user's modules share it, but one of them and a
        library module may."""
        self.source = source
        self.is_library = is_library
        self.is_entry = False
        """Whether it was typed at a prompt, where all variables last and values are printed."""
        self.types: list[Record | Enum | Interface] = []
        self.functions: list[Function] = []
        """Externs are among these; methods are with their types."""
        self.aliases: list[Alias] = []
        self.tests: list[Test] = []
        self.globals: list[Variable] = []
        """The top-level variables that are `is_global`."""
        self.top_level: Function
        """Its statements, as a function without parameters. A library module has none."""

    @property
    def span(self) -> Span:
        return Span(self.source, 0, 0)

    @property
    def all_functions(self) -> list[Function]:
        """With methods, fields' defaults and tests."""
        fields = (field for each in self.types if isinstance(each, Record) for field in each.fields)
        return [
            *self.functions,
            *(function for each in self.types for function in each.functions.values()),
            *(field.default for field in fields if field.default),
            *(test.function for test in self.tests),
        ]


class Variable:
    """A `var`, a `let`, a parameter, `self`, a loop variable or a name in a pattern."""

    __slots__ = (
        "is_assigned",
        "is_captured",
        "is_global",
        "is_mutable",
        "module",
        "name",
        "span",
        "type",
    )

    def __init__(self, name: str, type: Type, span: Span, is_mutable: bool = False) -> None:
        self.name = name
        self.type = type
        self.span = span
        self.is_mutable = is_mutable
        self.module: Module | None = None
        """Set for a top-level variable, which is one outside every block."""
        self.is_global = False
        """A top-level variable that a function or another module uses. It has an initialiser,
        which may not have run yet when a function of its own module uses it. It is never captured.
        Any other top-level variable is just a local variable of its module's `top_level`."""
        self.is_captured = False
        self.is_assigned = False
        """Whether an assignment changes it, or a field that it holds by value."""


class Function:
    """A `def`, an extern, an interface's method, a field's default, a test or a top level."""

    def __init__(
        self, name: str, module: Module, span: Span, owner: TypeDeclaration | None = None
    ) -> None:
        self.name = name
        self.module = module
        self.span = span
        """Its name, where it is declared."""
        self.owner = owner
        """The type in whose braces it stands."""
        self.type_parameters: tuple[TypeParameter, ...] = ()
        """Those of its owner, and then its own."""
        self.parameters: list[Variable] = []
        """A method's first is `self`."""
        self.result: Type = UNIT
        self.is_extern = False
        """A C function, or in the library's module `primitives`, a primitive."""
        self.c_type: FunctionType | None = None
        """For a C function or an export: its signature as it is written."""
        self.symbol = name
        """What C calls it."""
        self.is_variadic = False
        self.is_expression = False
        """A field's default or a constant of the library."""
        self.inherits: Function | None = None
        """For a method that a type does not define: the interface's default, which it calls."""
        self.make_body: Callable[[], Block] | None = None
        self.fingerprint: str | None = None
        """Where there is a database: a digest of its text and of all that it could depend on."""

    @cached_property
    def body(self) -> Block:
        """Its value is the function's result. Externs have none, nor has an interface's method
        without a default.

        One that is the library's, or that the database knows, is checked when first asked for.
        """
        assert self.make_body is not None
        return self.make_body()

    @property
    def has_body(self) -> bool:
        return self.make_body is not None or "body" in vars(self)

    @property
    def is_method(self) -> bool:
        return bool(self.parameters) and self.parameters[0].name == "self"

    @property
    def full_name(self) -> str:
        """Such as `Vec2.plus`. It is unique in its module, unless it is a library method of a
        built-in type."""
        return f"{self.owner.name}.{self.name}" if self.owner else self.name


class Test(NamedTuple):
    name: bytes
    panics: bytes | None
    """The start of the message that it must panic with."""
    function: Function


class Alias:
    """Another name for a type. No type in a typed tree mentions one."""

    def __init__(self, name: str, module: Module, span: Span) -> None:
        self.name = name
        self.module = module
        self.span = span
        self.type_parameters: tuple[TypeParameter, ...] = ()
        self.type: Type | None = None
        """None until it has been read."""


class TypeDeclaration:
    def __init__(self, name: str, module: Module, span: Span) -> None:
        self.name = name
        self.module = module
        self.span = span
        self.type_parameters: tuple[TypeParameter, ...] = ()
        self.interfaces: list[Interface] = []
        """Those that it declares. Its `functions` has their methods, by the same names."""
        self.functions: dict[str, Function] = {}
        """With and without `self`, in source order."""
        self.to_string: Function | None = None
        """The method that it prints with. It has no type parameters of its own."""


class Record(TypeDeclaration):
    """A struct or a class."""

    def __init__(self, name: str, module: Module, span: Span, is_class: bool) -> None:
        super().__init__(name, module, span)
        self.is_class = is_class
        self.is_extern = False
        self.fields: list[Field] = []

    @cached_property
    def _field_indices(self) -> dict[str, int]:
        return {field.name: index for index, field in enumerate(self.fields)}

    def field_index(self, name: str) -> int | None:
        return self._field_indices.get(name)


class Field(NamedTuple):
    name: str
    type: Type
    span: Span
    default: Function | None
    c_type: Type
    """Its type as it is written, which for an extern record may differ."""


class Enum(TypeDeclaration):
    def __init__(self, name: str, module: Module, span: Span) -> None:
        super().__init__(name, module, span)
        self.variants: list[Variant] = []

    @cached_property
    def _variants_by_name(self) -> dict[str, Variant]:
        return {variant.name: variant for variant in self.variants}

    def variant(self, name: str) -> Variant | None:
        return self._variants_by_name.get(name)


class Variant:
    def __init__(self, name: str, enum: Enum, index: int, span: Span) -> None:
        self.name = name
        self.enum = enum
        self.index = index
        self.span = span
        self.payload: tuple[Type, ...] = ()


class Interface(TypeDeclaration):
    """Its `functions` are methods. In a default, `self` has the interface's own type."""


def type_of(declaration: TypeDeclaration, arguments: Iterable[Type]) -> Type:
    if isinstance(declaration, Record):
        return RecordType(declaration, arguments)
    if isinstance(declaration, Enum):
        return EnumType(declaration, arguments)
    assert isinstance(declaration, Interface)
    return InterfaceType(declaration)


class Library(Protocol):
    """The standard library, public or not, read as it is asked for."""

    def function(self, module: str, name: str) -> Function:
        """A top-level `def`, such as `("array", "push")`."""

    def type(self, module: str, name: str) -> Record | Enum:
        """A type, such as `("map", "Table")`. Its methods are in its `functions`."""


class Catalogue(Protocol):
    """Names the program's declarations and types in the database."""

    database: Database

    def key(self, purpose: str, function: Function, types: Sequence[Type] = ()) -> str | None:
        """For a record that rests on nothing but a function and these type arguments."""

    def encode(self, things: Sequence[Any], within: Function) -> list[Any]:
        """Types, functions, top-level variables, strings, numbers and tuples of these, as JSON."""

    def decode(self, encoded: Sequence[Any], within: Function) -> list[Any]: ...


class Program(NamedTuple):
    """After errors it is partial, with open types for what was wrong, and cannot be lowered."""

    modules: list[Module]
    """The user's modules, in the order in which their top levels run: the main file is last.
    The library has no top level to run, since its variables are constants."""
    main: Call | None
    """The automatic call of `main`, or of what reports its `Result`. An `int` is the status."""
    library: Library
    names: Index
    catalogue: Catalogue | None

    @property
    def plain_functions(self) -> list[Function]:
        """The main file's `def`s that are not generic, and so can be lowered as they stand."""
        main = self.modules[-1]
        types = (each for each in main.types if not isinstance(each, Interface))
        methods = (f for each in types for f in each.functions.values() if not f.inherits)
        return [f for f in (*main.functions, *methods) if not (f.is_extern or f.type_parameters)]

    @property
    def externs(self) -> list[Function]:
        """The C functions that the user's modules declare."""
        return [f for module in self.modules for f in module.functions if f.is_extern]

    @property
    def exports(self) -> list[Function]:
        return [f for m in self.modules for f in m.functions if f.c_type and not f.is_extern]
