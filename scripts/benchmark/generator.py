"""A seeded program of any length, the same statement for statement in TOY, C, OCaml and Go.

It is made of functions with loops, branches, arrays, structs, strings and calls. All of them run,
and what they compute flows from the program's argument to its output.
"""

import re
from pathlib import Path
from random import Random

from benchmark import templates
from benchmark.languages import GO, OCAML, TOY, C, Language
from benchmark.templates import Code, lines_of

MODULES = 20
MARGIN = "    "
FUNCTIONS_IN_A_GROUP = 10
VARIABLES = ("x", "y", "z")
FIELDS = ("low", "high", "total")
COUNTERS = ("i", "j")
"""One for each level of nesting."""
WORDS = ("item", "row", "total", "page", "order", "level")

SIMPLE = {templates.UPDATE: 8, templates.STORE: 3, templates.SET_FIELD: 3, templates.FORMAT: 1}
COMPOUND = {templates.IF: 2, templates.IF_ELSE: 2, templates.FOR_RANGE: 1, templates.FOR_ARRAY: 1}
"""The kinds of statement, and how common each is."""


def write_program(folder: Path, lines: int, seed: int) -> dict[Language, Path]:
    """Write the four files. The TOY one has that many lines, to within one function."""
    folder.mkdir(parents=True, exist_ok=True)
    paths = {language: folder / f"generated{language.suffix}" for language in (TOY, C, OCAML, GO)}
    for path, text in zip(paths.values(), _Generator(seed).program(lines), strict=True):
        path.write_text(text)
    return paths


def split_into_modules(whole: Path, folder: Path, count: int) -> Path:
    """Share a TOY program's groups among modules, and give the file that is left with `main`."""
    head, *groups, main = re.split(r"^(?=struct |def main)", whole.read_text(), flags=re.MULTILINE)
    count = min(count, len(groups))
    texts = {
        f"part{n}": "".join(groups[n * len(groups) // count : (n + 1) * len(groups) // count])
        for n in range(count)
    }
    homes = {name: module for module in texts for name in re.findall(r"def (\w+)", texts[module])}
    folder.mkdir(parents=True, exist_ok=True)
    for module, text in (texts | {"main": head + main}).items():
        elsewhere = {name for name in re.findall(r"\w+", text) if homes.get(name, module) != module}
        for name in elsewhere:
            text = re.sub(rf"\b{name}\b", f"{homes[name]}.{name}", text)
        uses = "".join(f"use {each};\n" for each in sorted({homes[name] for name in elsewhere}))
        text = text if module == "main" else re.sub(r"^def ", "pub def ", text, flags=re.MULTILINE)
        (folder / f"{module}.toy").write_text(uses + text)
    return folder / "main.toy"


def _length(code: Code) -> int:
    return code.toy.count("\n") + 1


class _Generator:
    def __init__(self, seed: int) -> None:
        self.random = Random(seed)
        self.functions = 0

    def program(self, lines: int) -> Code:
        groups: list[Code] = []
        room = lines - _length(templates.PROGRAM)
        while room > 0 or not groups:
            groups.append(self.group(len(groups), room))
            room -= _length(groups[-1]) + _length(templates.RUN_GROUP)
        runs = [templates.RUN_GROUP.fill(group=number) for number in range(len(groups))]
        return templates.PROGRAM.fill(groups=lines_of(groups), runs=lines_of(runs, MARGIN))

    def group(self, group: int, room: int) -> Code:
        """A struct, some functions that use it, and one that calls each of them."""
        functions, calls = [], []
        x = templates.VARIABLE.fill(name="x")
        for _ in range(FUNCTIONS_IN_A_GROUP):
            calls.append(templates.CALL.fill(v="x", callee=self.functions, a=x, b="a"))
            functions.append(self.function(group))
            room -= _length(functions[-1]) + _length(calls[-1])
            if room <= 0:
                break
        return templates.GROUP.fill(
            group=group, functions=lines_of(functions), calls=lines_of(calls, MARGIN)
        )

    def function(self, group: int) -> Code:
        number = self.functions
        self.functions += 1
        body = [self.statement(0, ("a", "b")) for _ in range(self.random.randint(4, 12))]
        if number:
            # One call of an earlier function, outside any loop, keeps the run short.
            callee = self.random.randrange(max(0, number - FUNCTIONS_IN_A_GROUP), number)
            call = templates.CALL.fill(callee=callee, **self.operands(("a", "b")))
            body.insert(self.random.randrange(len(body)), call)
        k = self.random.randint(3, 99)
        return templates.FUNCTION.fill(number=number, group=group, k=k, body=lines_of(body, MARGIN))

    def block(self, depth: int, constants: tuple[str, ...]) -> Code:
        length = self.random.randint(1, 3)
        return lines_of([self.statement(depth, constants) for _ in range(length)], MARGIN)

    def statement(self, depth: int, constants: tuple[str, ...]) -> Code:
        kinds = SIMPLE | COMPOUND if depth < len(COUNTERS) else SIMPLE
        [kind] = self.random.choices(list(kinds), list(kinds.values()))
        holes = self.operands(constants)
        match kind:
            case templates.IF | templates.IF_ELSE:
                test = self.random.choice(templates.TESTS).fill(**holes)
                body, other = self.block(depth + 1, constants), self.block(depth + 1, constants)
                return kind.fill(test=test, body=body, other=other)
            case templates.FOR_RANGE | templates.FOR_ARRAY:
                body = self.block(depth + 1, (*constants, COUNTERS[depth]))
                return kind.fill(i=COUNTERS[depth], body=body, **holes)
            case _:
                expression = self.random.choice(templates.EXPRESSIONS).fill(**holes)
                return kind.fill(
                    sum=expression,
                    value=templates.REDUCED.fill(a=expression),
                    element=self.element(constants),
                    field=self.random.choice(FIELDS),
                    word=self.random.choice(WORDS),
                    **holes,
                )

    def operands(self, constants: tuple[str, ...]) -> dict[str, Code | str | int]:
        """A variable to assign, two different values to read, and a small number."""
        values = [
            *(templates.VARIABLE.fill(name=name) for name in VARIABLES),
            templates.CONSTANT.fill(name=self.random.choice(constants)),
            templates.FIELD.fill(name=self.random.choice(FIELDS)),
            self.element(constants),
        ]
        a, b = self.random.sample(values, 2)
        return {"v": self.random.choice(VARIABLES), "a": a, "b": b, "k": self.random.randint(2, 19)}

    def element(self, constants: tuple[str, ...]) -> Code:
        return templates.ELEMENT.fill(a=self.random.choice(constants))
