"""TOY's types. They are immutable, and compare and hash by structure."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Literal, TypeAlias

if TYPE_CHECKING:
    from toyc.compiler.source import Span
    from toyc.compiler.toy.typed.declarations import Enum, Interface, Record

Bound: TypeAlias = 'Literal["Eq", "Key", "Ord", "Num", "Integer", "CData", "CSized"] | Interface'


class Type:
    """A type. One without parts exists once, so `type is INT` works as well as `==`."""

    arguments: tuple[Type, ...] = ()
    """The types that this one is made of."""
    size = 1
    """How many types it takes to write this one out."""
    depth = 1
    is_generic = False
    """Whether it mentions a type parameter."""
    is_open = False
    """Whether it mentions a type that inference has yet to find. Never so in a `Program`."""
    has_c_integer = False
    """Whether it mentions `c_long` or the like, as only a `c_type` or an alias may."""

    def with_arguments(self, arguments: Iterable[Type]) -> Type:
        """The same kind of type, made of other types."""
        return self

    def __repr__(self) -> str:
        return str(self)


class BasicType(Type):
    """A type that is only a name."""

    def __init__(self, name: str) -> None:
        self.name = name

    def __str__(self) -> str:
        return self.name


class IntegerType(BasicType):
    def __init__(self, name: str, bits: int, signed: bool) -> None:
        super().__init__(name)
        self.bits = bits
        self.signed = signed
        self.least = -(1 << bits - 1) if signed else 0
        self.greatest = self.least + (1 << bits) - 1


class FloatType(BasicType):
    def __init__(self, name: str, bits: int) -> None:
        super().__init__(name)
        self.bits = bits


class CIntegerType(BasicType):
    has_c_integer = True

    def __init__(self, name: str, seen_as: IntegerType) -> None:
        super().__init__(name)
        self.seen_as = seen_as


class TypeParameter(BasicType):
    is_generic = True

    def __init__(self, name: str, span: Span) -> None:
        super().__init__(name)
        self.span = span
        self.bounds: list[Bound] = []


class CompoundType(Type):
    """A type made of others. Two are equal if their `head` and `arguments` are."""

    def __init__(self, head: object, arguments: Iterable[Type]) -> None:
        self.head = head
        self.arguments = tuple(arguments)
        for argument in self.arguments:
            self.size += argument.size
            self.depth = max(self.depth, argument.depth + 1)
            self.is_generic |= argument.is_generic
            self.is_open |= argument.is_open
            self.has_c_integer |= argument.has_c_integer
        self._hash = hash((head, self.arguments))

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        # A loop, since Python bounds recursion through `==` whatever its recursion limit is.
        pairs: list[tuple[Type, object]] = [(self, other)]
        while pairs:
            one, other = pairs.pop()
            if one is other:
                continue
            if not (isinstance(one, CompoundType) and isinstance(other, CompoundType)):
                return False
            if one.head is not other.head or len(one.arguments) != len(other.arguments):
                return False
            pairs += zip(one.arguments, other.arguments, strict=True)
        return True

    def __str__(self) -> str:
        return _spell(self)


class TupleType(CompoundType):
    """Its elements are its `arguments`. With none it is `UNIT`, which is compared with `==`."""

    __match_args__ = ("arguments",)

    def __init__(self, elements: Iterable[Type]) -> None:
        super().__init__(TupleType, elements)

    def with_arguments(self, arguments: Iterable[Type]) -> Type:
        return TupleType(arguments)


class ArrayType(CompoundType):
    __match_args__ = ("element",)

    def __init__(self, element: Type) -> None:
        super().__init__(ArrayType, (element,))
        self.element = element

    def with_arguments(self, arguments: Iterable[Type]) -> Type:
        return ArrayType(*arguments)


class MapType(CompoundType):
    __match_args__ = ("key", "value")

    def __init__(self, key: Type, value: Type) -> None:
        super().__init__(MapType, (key, value))
        self.key = key
        self.value = value

    def with_arguments(self, arguments: Iterable[Type]) -> Type:
        return MapType(*arguments)


class FunctionType(CompoundType):
    __match_args__ = ("parameters", "result")

    def __init__(self, parameters: Iterable[Type], result: Type) -> None:
        super().__init__(FunctionType, (*parameters, result))
        self.parameters = self.arguments[:-1]
        self.result = result

    def with_arguments(self, arguments: Iterable[Type]) -> Type:
        *parameters, result = arguments
        return FunctionType(parameters, result)


class RecordType(CompoundType):
    """A struct or a class."""

    __match_args__ = ("declaration", "arguments")

    def __init__(self, declaration: Record, arguments: Iterable[Type] = ()) -> None:
        super().__init__(declaration, arguments)
        self.declaration = declaration

    def with_arguments(self, arguments: Iterable[Type]) -> Type:
        return RecordType(self.declaration, arguments)

    def field_types(self) -> list[Type]:
        given = bind(self.declaration.type_parameters, self.arguments)
        return [substitute(field.type, given) for field in self.declaration.fields]


class EnumType(CompoundType):
    __match_args__ = ("declaration", "arguments")

    def __init__(self, declaration: Enum, arguments: Iterable[Type] = ()) -> None:
        super().__init__(declaration, arguments)
        self.declaration = declaration

    def with_arguments(self, arguments: Iterable[Type]) -> Type:
        return EnumType(self.declaration, arguments)

    def payload_types(self, variant_index: int) -> list[Type]:
        given = bind(self.declaration.type_parameters, self.arguments)
        return [substitute(t, given) for t in self.declaration.variants[variant_index].payload]


class InterfaceType(CompoundType):
    __match_args__ = ("declaration",)

    def __init__(self, declaration: Interface) -> None:
        super().__init__(declaration, ())
        self.declaration = declaration


INT = IntegerType("int", 64, signed=True)
I32 = IntegerType("i32", 32, signed=True)
I16 = IntegerType("i16", 16, signed=True)
I8 = IntegerType("i8", 8, signed=True)
U64 = IntegerType("u64", 64, signed=False)
U32 = IntegerType("u32", 32, signed=False)
U16 = IntegerType("u16", 16, signed=False)
U8 = IntegerType("u8", 8, signed=False)
FLOAT = FloatType("float", 64)
F32 = FloatType("f32", 32)
BOOL = BasicType("bool")
STRING = BasicType("string")
PTR = BasicType("ptr")
UNIT = TupleType(())
C_INTEGERS = (
    CIntegerType("c_long", INT),
    CIntegerType("c_ulong", U64),
    CIntegerType("c_size", U64),
)

Substitution: TypeAlias = Mapping[TypeParameter, Type]


def bind(parameters: Iterable[TypeParameter], arguments: Iterable[Type]) -> Substitution:
    return dict(zip(parameters, arguments, strict=True))


def substitute(type: Type, given: Substitution) -> Type:
    """`type`, with each type parameter that is in `given` replaced."""
    if not type.is_generic:
        return type
    if isinstance(type, TypeParameter):
        return given.get(type, type)
    return type.with_arguments([substitute(argument, given) for argument in type.arguments])


def seen(type: Type) -> Type:
    """A type of C's, as TOY sees it."""
    if isinstance(type, CIntegerType):
        return type.seen_as
    return type.with_arguments(map(seen, type.arguments)) if type.has_c_integer else type


def mentions(type: Type, parameter: TypeParameter) -> bool:
    return type is parameter or True in [mentions(part, parameter) for part in type.arguments]


def contents(type: Type) -> Sequence[Type]:
    """The types of the values that a value of this type can hold directly."""
    match type:
        case RecordType():
            return type.field_types()
        case EnumType(enum):
            return [part for v in enum.variants for part in type.payload_types(v.index)]
        case FunctionType():
            return ()
    return type.arguments


def is_class(type: Type) -> bool:
    return isinstance(type, RecordType) and type.declaration.is_class


def is_extern_record(type: Type) -> bool:
    return isinstance(type, RecordType) and type.declaration.is_extern


def _spell(type: Type) -> str:
    parts = [_spell(argument) for argument in type.arguments]
    match type:
        case TupleType():
            return f"({', '.join(parts)})"
        case ArrayType() | MapType():
            return f"[{': '.join(parts)}]"
        case FunctionType():
            result = parts.pop()
            return f"fn({', '.join(parts)})" + ("" if result == "()" else f" -> {result}")
        case RecordType(declaration) | EnumType(declaration) | InterfaceType(declaration):
            return declaration.name + (f"[{', '.join(parts)}]" if parts else "")
    return str(type)
