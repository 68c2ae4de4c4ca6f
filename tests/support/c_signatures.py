"""Random C signatures, as a TOY program and a C file that check what they get from each other.

It imports nothing of toyc. Each value is a constant that both sides know.
"""

import random
from typing import NamedTuple


class Scalar(NamedTuple):
    toy: str
    c: str
    least: int = 0
    greatest: int = 0

    @property
    def promoted(self):
        if self.toy in ("bool", "i8", "u8", "i16", "u16"):
            return "int"
        return "double" if self.toy == "f32" else self.c


class Array(NamedTuple):
    element: object
    length: int

    @property
    def toy(self):
        return f"({', '.join([self.element.toy] * self.length)})"


class Struct(NamedTuple):
    toy: str
    fields: tuple

    @property
    def c(self):
        return self.toy

    promoted = c


def _integer(toy, bits, signed):
    least = -(1 << bits - 1) if signed else 0
    return Scalar(toy, f"{'' if signed else 'u'}int{bits}_t", least, least + (1 << bits) - 1)


INTEGERS = [
    *(_integer(f"i{bits}", bits, True) for bits in (8, 16, 32)),
    *(_integer(f"u{bits}", bits, False) for bits in (8, 16, 32, 64)),
    _integer("int", 64, True),
    Scalar("bool", "bool"),
    Scalar("ptr", "void *"),
]
C_INTEGERS = [
    Scalar("c_long", "long", -(1 << 31), (1 << 31) - 1),
    Scalar("c_ulong", "unsigned long", 0, (1 << 32) - 1),
    Scalar("c_size", "size_t", 0, (1 << 32) - 1),
]
FLOATS = [Scalar("f32", "float"), Scalar("float", "double")]
_SEEN = {"c_long": "int", "c_ulong": "u64", "c_size": "u64"}

_C_START = """#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#define CHECK(test) if (!(test)) printf("wrong in C: %s: %s\\n", __func__, #test);
"""
_TOY_START = """use c;
var checked := 0;
def check(holds: bool, what: string) {
    checked += 1;
    if !holds { print("wrong in TOY:", what); }
}
"""


class Value(NamedTuple):
    toy: str
    c: str
    leaves: list
    """The path of each scalar in C, with its value."""


class Generated(NamedTuple):
    toy: str
    c: str
    output: str


def generate(seed, count):
    """For each of `count` signatures: a call, a callback, and a variadic call."""
    maker = _Maker(random.Random(seed))
    checks = sum(maker.signature(number) for number in range(count))
    toy = [_TOY_START, *maker.toy, *maker.calls, "print(checked);\n"]
    return Generated("\n".join(toy), "\n".join([_C_START, *maker.c, ""]), f"{checks}\n")


class _Maker:
    def __init__(self, chance):
        self._chance = chance
        self.toy, self.c, self.calls = [], [], []
        self._structs = []
        for _ in range(40):
            self._structs.append(self._struct())

    def _scalar(self, floats):
        return self._chance.choice(
            FLOATS if self._chance.random() < floats else INTEGERS + C_INTEGERS
        )

    def _struct(self):
        chance = self._chance
        floats, alike = chance.choice([0, 0.5, 0.5, 1]), self._scalar(0.6)
        is_uniform = chance.random() < 0.3

        def field():
            small = [each for each in self._structs if _scalars_in(each) <= 3]
            held = alike if is_uniform else self._scalar(floats)
            if small and chance.random() < 0.15:
                held = chance.choice(small)
            return Array(held, chance.choice([2, 2, 3, 5, 9])) if chance.random() < 0.12 else held

        fields = tuple(field() for _ in range(chance.choice([1, 1, 2, 2, 2, 2, 3, 3, 4, 5])))
        made = Struct(f"S{len(self._structs)}", fields)
        listed = ", ".join(f"f{n}: {each.toy}" for n, each in enumerate(fields))
        self.toy.append(f"extern struct {made.toy} {{ {listed} }}")
        members = (
            f"{f.element.c} f{n}[{f.length}];" if isinstance(f, Array) else f"{f.c} f{n};"
            for n, f in enumerate(fields)
        )
        self.c.append(f"typedef struct {{ {' '.join(members)} }} {made.c};")
        return made

    def _value(self, type):
        chance = self._chance
        if isinstance(type, Scalar):
            if type in FLOATS:
                toy = c = str(chance.randrange(-4000, 4000) / 8)
            elif type.toy == "bool":
                toy = c = chance.choice(["true", "false"])
            elif type.toy == "ptr":
                address = chance.randrange(1 << 31)
                toy, c = f"c.offset(ptr(0), {address})", f"(void *){address}"
            else:
                edges = [type.least + 1, type.greatest]
                toy = str(chance.choice([*edges, chance.randint(*edges), chance.randint(*edges)]))
                c = f"({type.c}){toy}{'ll' if type.least else 'ull'}"
            return Value(toy, c, [("", c)])
        is_array = isinstance(type, Array)
        parts = [*map(self._value, [type.element] * type.length if is_array else type.fields)]
        return Value(
            f"{'' if is_array else type.toy}({', '.join(each.toy for each in parts)})",
            f"{{{', '.join(each.c for each in parts)}}}",
            [
                ((f"[{n}]" if is_array else f".f{n}") + path, leaf)
                for n, part in enumerate(parts)
                for path, leaf in part.leaves
            ],
        )

    def signature(self, number):
        """Gives the number of checks that TOY makes."""
        chance = self._chance
        structs, floats = chance.choice([0.2, 0.5, 0.9]), chance.choice([0.1, 0.5, 0.9])

        def pick():
            is_struct = chance.random() < structs
            return chance.choice(self._structs) if is_struct else self._scalar(floats)

        types, result = [pick() for _ in range(chance.choice([1, 2, 4, 7, 10, 14, 20]))], pick()
        values, given = [*map(self._value, types)], self._value(result)
        names = [f"a{n}" for n in range(len(types))]
        in_c = [f"{type.c} {name}" for type, name in zip(types, names, strict=True)]
        in_toy = [f"{name}: {type.toy}" for type, name in zip(types, names, strict=True)]
        checks = " ".join(map(_c_checks, names, values))
        ending = f"{checks} return ({result.c}){given.c}; }}"
        lets = " ".join(map(_let, [*names, "result"], [*types, result], [*values, given]))

        def call(name):
            self.calls.append(
                f'{{ {lets} check({name}({", ".join(names)}) == result, "{name}"); }}'
            )

        self.c.append(f"{result.c} plain{number}({', '.join(in_c)}) {{ {ending}")
        self.toy.append(f"extern def plain{number}({', '.join(in_toy)}) -> {result.toy};")
        call(f"plain{number}")

        # After `...` TOY has no `c_long`, and C cannot start from a parameter that is promoted.
        last_of_c = max((n for n, each in enumerate(types) if each in C_INTEGERS), default=0)
        fixed = chance.randint(last_of_c, max(last_of_c, min(3, len(types) - 1))) + 1
        if is_variadic := types[fixed - 1].promoted == types[fixed - 1].c:
            rest = zip(in_c[fixed:], types[fixed:], strict=True)
            taken = " ".join(f"{each} = va_arg(rest, {type.promoted});" for each, type in rest)
            self.c.append(
                f"{result.c} variadic{number}({', '.join(in_c[:fixed])}, ...) {{ va_list rest; "
                f"va_start(rest, a{fixed - 1}); {taken} va_end(rest); {ending}"
            )
            listed = ", ".join(in_toy[:fixed])
            self.toy.append(f"extern def variadic{number}({listed}, ...) -> {result.toy};")
            call(f"variadic{number}")

        passed = ", ".join(f"({t.c}){v.c}" for t, v in zip(types, values, strict=True))
        self.c.append(
            f"void caller{number}({result.c} (*f)({', '.join(in_c)})) "
            f"{{ {result.c} result = f({passed}); {_c_checks('result', given)} }}"
        )
        pointer = f"fn({', '.join(each.toy for each in types)}) -> {result.toy}"
        self.toy.append(f"extern def caller{number}(f: {pointer});")
        compared = " ".join(f'check(b{n} == a{n}, "caller{number}");' for n in range(len(types)))
        taken = ", ".join(f"b{n}" for n in range(len(types)))
        self.calls.append(f"caller{number}(fn({taken}) {{ {lets} {compared} return result; }});")
        return 1 + is_variadic + len(types)


def _scalars_in(type):
    if isinstance(type, Array):
        return type.length * _scalars_in(type.element)
    return sum(map(_scalars_in, type.fields)) if isinstance(type, Struct) else 1


def _c_checks(name, value):
    return " ".join(f"CHECK({name}{path} == {leaf})" for path, leaf in value.leaves)


def _let(name, type, value):
    return f"let {name}: {_SEEN.get(type.toy, type.toy)} := {value.toy};"
