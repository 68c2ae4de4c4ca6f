"""A project of several modules, and the edits that a day's work makes to it.

Its functions are written so that they still compile, unchanged, when the types and signatures that
they use do change. A stale result then shows as a difference, where otherwise their own text would
have told toyc to look again.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from random import Random
from typing import Final, TypeVar

MODULE_FOLDER: Final = "vendor"

_Item = TypeVar("_Item")
_NUMBERS: Final = ("int", "i32", "u8", "u64", "float")
_VALUES: Final = {
    "int": "7",
    "u8": "8",
    "float": "1.5",
    "string": '"text"',
    "[int]": "[1, 2]",
    "(u8, string)": '(1, "one")',
    "Option[string]": 'Some("held")',
    "[string: int]": '["key": 1]',
}
_STATEMENTS: Final = (
    "print(shapes.Item());",
    "print(shapes.Item() == shapes.Item(), shapes.Item().first);",
    "print(shapes.Crate(shapes.Item()), shapes.Crate(N).opened());",
    "print(shapes.pick(N), shapes.pick(N) == shapes.Plain);",
    "print([shapes.pick(N): 1].len());",
    "match shapes.pick(N) { shapes.Plain => print(0), _ => print(1), }",
    "for each in shapes.all() { print(each.size(), each); }",
    "{ let one: shapes.Sized := shapes.Kind0(N); print(one.size(), shapes.twice(one)); }",
    "print(shapes.twice(shapes.Kind0(N)));",
    "print(util.scaled(N), util.limit);",
    "print(util.both(shapes.Item(), N), util.both(N, [N]));",
    "print(math.pi, max(N, 3));",
    "print(setting);",
    "{ counter += 1; print(counter); }",
    "{ var sum := N; let add := fn(more: int) { sum += more; }; add(2); print(sum); }",
    'print([N, 2, 1].map(fn(each) => f"{each}{setting}"));',
    "{ let scale := util.scaled; print(scale(N)); }",
    "for i in 0..N { counter += i % 3; print(util.scaled(2)); }",
    "{ let unused := N; }",
    "print(taken(N), its_limit, Thing());",
    "{ let amount: Amount := N; print(amount / 2, Plain, pick(N)); }",
    "print(shapes.Kind0(N).label(), shapes.all().map(fn(each) => each.label()));",
    "{ defer print(counter); def down(n: int) { if n > 0 { down(n - 1); } } down(N); }",
    "print(callee(N));",
    "print(callee(N));",
)


@dataclass
class _Function:
    parameter: str = "int"
    result: str = "int"
    statements: list[str] = field(default_factory=list)
    panics: bool = False


class Project:
    def __init__(self, random: Random) -> None:
        self._random = random
        self._fields = [random.choice([*_VALUES]) for _ in range(2)]
        self._first_default = 1
        self._payloads = ["int"]
        self._implementers = [1]
        self._prints_itself = False
        self._generic = 0
        self._scaled = "int"
        self._setting = "int"
        self._shadow = ""
        self._calls_main = False
        self._hiding: set[str] = set()
        self._functions = [self._new_function() for _ in range(random.randint(3, 6))]

    def edit(self) -> str:
        """Make one edit, and name its kind."""
        random = self._random
        function = random.choice(self._functions)
        kinds = ["body"] * 3 + ["signature", "fields", "variants", "generics", "implementer"] * 2
        match kind := random.choice([*kinds, "variable", "function", "shadowing", "hiding"]):
            case "body" if random.random() < 0.2:
                function.panics = not function.panics
            case "body":
                _change(random, function.statements, self._statement(), least=0)
            case "signature" if random.random() < 0.4:
                self._scaled = random.choice(_NUMBERS)
            case "signature":
                function.parameter = random.choice(_NUMBERS)
                function.result = random.choice([*_VALUES])
            case "fields" if random.random() < 0.4:
                self._first_default += 1
                self._prints_itself = random.random() < 0.3
            case "fields":
                _change(random, self._fields, random.choice([*_VALUES]), least=0)
            case "variants":
                payload = random.choice(["int", "string", "(u8, string)", "Choice", ""])
                _change(random, self._payloads, payload, least=1)
            case "generics":
                self._generic = random.randrange(3)
            case "implementer":
                _change(random, self._implementers, random.randrange(9), least=1)
            case "variable":
                self._setting = random.choice([*_VALUES])
            case "function":
                _change(random, self._functions, self._new_function(), least=1)
                self._calls_main = random.random() < 0.2
            case "shadowing":
                self._shadow = random.choice(["", "def", "above", "below"])
            case _:
                self._hiding ^= {random.choice(["util", "math"])}
        return kind

    def files(self) -> dict[str, str]:
        files = {"main.toy": self._main(), "shapes.toy": self._shapes()}
        files[f"{MODULE_FOLDER}/util.toy"] = self._util(limit="10")
        if "util" in self._hiding:
            files["util.toy"] = self._util(limit='"ten"')
        if "math" in self._hiding:
            files["math.toy"] = "pub let pi := 3;\n"
        return files

    def _statement(self) -> str:
        return self._random.choice(_STATEMENTS).replace("N", str(self._random.randint(1, 9)))

    def _new_function(self) -> _Function:
        return _Function(statements=[self._statement() for _ in range(self._random.randint(2, 5))])

    def _main(self) -> str:
        shadow = "let max := fn(a: int, b: int) => a + b;\nprint(max(1, 1));\n"
        parts = ["use math;\nuse shapes;\nuse util;\n"]
        parts.append("use shapes.{Choice, Item as Thing, pick};\n")
        parts.append(
            "use util.{Amount, scaled as taken, limit as its_limit};\n\nvar counter := 0;\n"
        )
        parts.append(f"let setting: {self._setting} := {_VALUES[self._setting]};\n")
        parts.append(shadow * (self._shadow == "above"))
        for number, function in enumerate(self._functions):
            callee = f"work{number - 1}" if number else "str"
            lines = [each.replace("callee", callee) for each in function.statements]
            lines += ["print([given][counter + 1]);"] * function.panics
            lines += ["print(given);", f"return {_VALUES[function.result]};"]
            head = f"def work{number}(given: {function.parameter}) -> {function.result}"
            parts.append(f"\n{head} {{\n" + "".join(f"    {each}\n" for each in lines) + "}\n")
        parts.append(shadow * (self._shadow == "below"))
        parts.append("def max(a: int, b: int) -> int { return 0; }\n" * (self._shadow == "def"))
        calls = "".join(f"    print(work{n}(2));\n" for n in range(len(self._functions)))
        parts.append(f"\ndef main() {{\n{calls}}}\n")
        parts.append("def again() { main(); }\nprint(work0(3));\n" * self._calls_main)
        return "".join(parts)

    def _shapes(self) -> str:
        fields = "".join(f"    f{n}: {t} := {_VALUES[t]},\n" for n, t in enumerate(self._fields))
        method = '    def to_string(self) -> string { return "item"; }\n' * self._prints_itself
        held = {**_VALUES, "Choice": "Plain"}
        variants = [f"V{n}" + f"({t})" * bool(t) for n, t in enumerate(self._payloads)]
        values = [f"V{n}({held[t]})" if t else f"V{n}" for n, t in enumerate(self._payloads)]
        kinds = "".join(
            f"pub {'class' if size % 2 else 'struct'} Kind{n}: Sized {{\n    side: int\n"
            f"    def size(self) -> int {{ return self.side * {size}; }}\n}}\n"
            for n, size in enumerate(self._implementers)
        )
        every = ", ".join(f"Kind{n}(2)" for n in reversed(range(len(self._implementers))))
        twice = ("2 * it.size()", "it.size() + it.size()", "[it].map(fn(x) => x.size())[0]")
        labels = (("int", "self.size()"), ("int", "-1"), ("string", "str(self)"))
        label_type, label = labels[self._generic]
        return f"""\
pub struct Item {{
    first: int := {self._first_default},
{fields}{method}}}
pub struct Crate[T] {{
    inner: T
    def opened(self) -> T {{ return self.inner; }}
}}
pub enum Choice {{ {", ".join(variants)}, Plain }}
pub def pick(n: int) -> Choice {{
    let choices := [{", ".join(values)}, Plain];
    return choices[n % choices.len()];
}}
pub interface Sized {{
    def size(self) -> int;
    def label(self) -> {label_type} {{ return {label}; }}
}}
{kinds}pub def all() -> [Sized] {{ return [{every}]; }}
pub def twice[T: Sized](it: T) -> int {{ return {twice[self._generic]}; }}
"""

    def _util(self, limit: str) -> str:
        result, value = (("(A, B)", "(a, b)"), ("[B]", "[b]"), ("string", "str(a)"))[self._generic]
        return f"""\
pub let limit := {limit};
pub type Amount := {self._scaled};
pub def scaled(n: Amount) -> {self._scaled} {{ return n * 3; }}
pub def both[A, B](a: A, b: B) -> {result} {{ return {value}; }}
"""


def _change(random: Random, items: list[_Item], new: _Item, least: int) -> None:
    """Insert, replace or delete one."""
    index = random.randint(0, len(items))
    deletes = len(items) > least and index < len(items) and random.random() < 0.3
    items[index : index + random.randint(deletes, 1)] = [] if deletes else [new]
