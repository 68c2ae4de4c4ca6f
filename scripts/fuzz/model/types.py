"""Types, the declarations behind them, and the bounds that they meet."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Final, Literal, NamedTuple


class Type(NamedTuple):
    name: str
    """As TOY spells it, or else `tuple`, `array`, `map` or `fn`."""
    parts: tuple[Type, ...] = ()
    """A function's result is its last part."""
    declaration: Declaration | None = None

    def __str__(self) -> str:
        parts = [str(part) for part in self.parts]
        match self.name:
            case "tuple":
                return f"({', '.join(parts)})"
            case "array" | "map":
                return f"[{': '.join(parts)}]"
            case "fn":
                return f"fn({', '.join(parts[:-1])}) -> {parts[-1]}"
        return f"{self.name}[{', '.join(parts)}]" if parts else self.name

    @property
    def kind(self) -> str:
        return self.declaration.kind if self.declaration else self.name

    @property
    def cases(self) -> dict[str, tuple[Type, ...]]:
        """The fields of each variant. A tuple, struct or class has one case."""
        if self.declaration is None:
            return {self.name: self.parts} if self.name == "tuple" else {}
        binding = dict(zip(self.declaration.parameters, self.parts, strict=True))
        return {
            name: tuple(substitute(each, binding) for each in fields)
            for name, fields in self.declaration.cases.items()
        }

    @property
    def fields(self) -> tuple[Type, ...]:
        return self.cases[self.name] if self.kind in ("tuple", "struct", "class") else ()

    def walk(self) -> Iterator[Type]:
        yield self
        for part in self.parts:
            yield from part.walk()


@dataclass(eq=False)
class Declaration:
    name: str
    kind: Literal["struct", "class", "enum", "interface"]
    parameters: tuple[Type, ...] = ()
    cases: dict[str, tuple[Type, ...]] = field(default_factory=dict)
    """The first case never needs a value of the type itself."""
    is_actor: bool = False
    """Whether it declares the interface `ACTOR`."""
    default: str | None = None
    """The function whose call is the last field's default."""
    literal_default: int | None = None
    """Or else that default itself, if it is an `int`."""

    def __call__(self, *arguments: Type) -> Type:
        return Type(self.name, arguments, self)


def tuple_of(*items: Type) -> Type:
    return Type("tuple", items)


def array_of(item: Type) -> Type:
    return Type("array", (item,))


def map_of(key: Type, value: Type) -> Type:
    return Type("map", (key, value))


def function_of(*parameters_and_result: Type) -> Type:
    return Type("fn", parameters_and_result)


INT, U8, FLOAT, F32, BOOL, STRING = map(Type, ("int", "u8", "float", "f32", "bool", "string"))
I32: Final = Type("i32")
UNIT: Final = tuple_of()
FLOATS: Final = (FLOAT, F32)
WIDTHS: Final = {
    Type("int" if (sign, bits) == ("i", 64) else f"{sign}{bits}"): bits
    for sign in "iu"
    for bits in (64, 32, 16, 8)
}
NUMBERS: Final = (*WIDTHS, *FLOATS)

ACTOR: Final = Declaration("Actor", "interface")()
"""The one interface. Its method is `act(self, n: int) -> int`."""

# A type parameter's name says its bound. Only the library's table uses the last two.
T, U, V, EQ, KEY, ORD, NUM, ACTS, INTEGER, SIGNED = map(Type, "TUVEKONAIS")
BOUNDS: Final = {
    T: "",
    U: "",
    V: "",
    EQ: "Eq",
    KEY: "Key",
    ORD: "Ord",
    NUM: "Num",
    ACTS: "Actor",
    INTEGER: "an integer",
    SIGNED: "a signed number",
}
_IMPLIED: Final = {KEY: (EQ,), ORD: (EQ,), NUM: (ORD, EQ)}

OPTION: Final = Declaration("Option", "enum", (T,), {"None": (), "Some": (T,)})
RESULT: Final = Declaration("Result", "enum", (T, U), {"Ok": (T,), "Err": (U,)})


def is_signed(type: Type) -> bool:
    return type in NUMBERS and not type.name.startswith("u")


def limits(type: Type) -> tuple[int, int]:
    """The least and the greatest value of an integer type."""
    span = 1 << WIDTHS[type]
    return (-span // 2, span // 2 - 1) if is_signed(type) else (0, span - 1)


def parameters_in(*types: Type) -> list[Type]:
    return list(dict.fromkeys(part for type in types for part in type.walk() if part in BOUNDS))


def substitute(type: Type, binding: dict[Type, Type]) -> Type:
    if type in binding:
        return binding[type]
    if not type.parts:
        return type
    return type._replace(parts=tuple(substitute(part, binding) for part in type.parts))


def unify(pattern: Type, type: Type, binding: dict[Type, Type]) -> bool:
    """Whether `binding` can be extended, in place, to turn the pattern into the type."""
    if pattern in BOUNDS:
        return meets(type, pattern) and binding.setdefault(pattern, type) == type
    return (pattern.name, len(pattern.parts)) == (type.name, len(type.parts)) and all(
        unify(one, other, binding) for one, other in zip(pattern.parts, type.parts, strict=True)
    )


def meets(type: Type, parameter: Type, assumed: tuple[Type, ...] = ()) -> bool:
    """Whether the type meets the parameter's bound."""
    if parameter in (T, U, V, type) or type in assumed:
        return True
    if type in BOUNDS:
        return parameter in _IMPLIED.get(type, ())
    match parameter.name:
        case "N":
            return type in NUMBERS
        case "I":
            return type in WIDTHS
        case "S":
            return is_signed(type)
        case "A":
            return type == ACTOR or bool(type.declaration and type.declaration.is_actor)
        case "E" if type.kind == "class":
            return True
        case "E":
            allowed = type.kind not in ("fn", "interface")
        case "K":
            allowed = type in WIDTHS or type.kind in ("bool", "string", "tuple", "struct", "enum")
        case _:
            allowed = type != UNIT and type.kind not in ("fn", "map", "class", "interface")
    held = [each for fields in type.cases.values() for each in fields] or type.parts
    return allowed and all(meets(each, parameter, (*assumed, type)) for each in held)
