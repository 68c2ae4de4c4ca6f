"""Programs of ordinary shapes that have a great many of one thing, and what building them costs.

Each works on `seed`, which is known only at run time, so that no pass can make it short.
"""

import tempfile
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from benchmark.cache import own_cache
from benchmark.generator import write_program
from benchmark.languages import TOY
from benchmark.measure import Usage, compare
from benchmark.report import Report, Target

YARDSTICK = "generated"
YARDSTICK_LINES = 5000


class Shape(NamedTuple):
    size: int
    things: str
    write: Callable[[range], str]

    def text(self, shrink: int = 1) -> str:
        body = self.write(range(self.size // shrink))
        return f"use os;\nlet seed := os.args().len();\n{body}\n"


def _lines(*parts: str | Iterable[str]) -> str:
    return "\n".join(part if isinstance(part, str) else "\n".join(part) for part in parts)


def _fields(rows: range) -> Iterable[str]:
    return (f"f{i}: int := {i}," if i % 2 else f'f{i}: string := "s{i}",' for i in rows)


def _globals(rows: range) -> str:
    return _lines(
        (f"var g{i} := [seed];" for i in rows),
        (f"def f{i}() {{ g{i}.push({i}); g{i * 7 % (i + 1)} := [1]; }}" for i in rows),
        (f"f{i}();" for i in rows),
        "print(g0);",
    )


def _strings(rows: range) -> str:
    return _lines(
        (f'let s{i} := f"v{{seed + {i}}}";' for i in rows),
        (f'if s{i}.len() > 2 {{ print(s{i} + "x"); }}' for i in rows),
    )


def _arrays(rows: range) -> str:
    return _lines(
        "def main() {",
        (f"let a{i} := [seed, {i}];" for i in rows),
        "for turn in 0..seed + 2 {",
        (f"a{i}.push(turn);" for i in rows),
        "}",
        (f"print(a{i});" for i in rows),
        "}",
    )


def _counters(rows: range) -> str:
    return _lines(
        (f"var n{i} := seed + {i};" for i in rows),
        "for turn in 0..seed + 2 {",
        (f"n{i} += n{i * 7 % (i + 1)} % 5 + turn;" for i in rows),
        "}",
        (f"print(n{i});" for i in rows),
    )


def _struct(rows: range) -> str:
    return _lines(
        "struct S {",
        _fields(rows),
        "}",
        "let a := [S(), S(f1: seed)];",
        "var s := a[seed];",
        (f"s.f{i} += 1;" for i in rows[1::2]),
        "let counts := [s: 1, a[1]: 2];",
        "print(a[0] == a[1], str(a[1]).len(), counts.get(a[1]), Some(s));",
    )


def _class(rows: range) -> str:
    return _lines(
        "class C {",
        _fields(rows),
        "}",
        "def show(c: C) {",
        (f"print(c.f{i});" for i in rows),
        "}",
        "for c in [C(), C(f1: seed)] { show(c); }",
    )


def _enum(rows: range) -> str:
    return _lines(
        "enum E {",
        (f"V{i}(int, string)," if i % 4 == 0 else f"V{i}," for i in rows),
        "}",
        "def rank(e: E) -> int { return match e {",
        (f"V{i}(n, _) => n," if i % 4 == 0 else f"V{i} => {i}," for i in rows),
        "}; }",
        "let all := [",
        (f'V{i}({i}, "v"),' if i % 4 == 0 else f"V{i}," for i in rows),
        "];",
        "print(all, rank(all[seed + 1]), all[seed] == all[1]);",
    )


def _chain(rows: range) -> str:
    return _lines(
        (f"def f{i}(x: int) -> int {{ return f{i + 1}(x + 1) * 1 + x % 3; }}" for i in rows),
        f"def f{len(rows)}(x: int) -> int {{ return x; }}",
        "print(f0(seed));",
    )


def _ring(rows: range) -> str:
    return _lines(
        (
            f"def f{i}(x: int) -> int {{ return if x < 1 then {i} else f{i + 1}(x - 1) + 1; }}"
            for i in rows
        ),
        f"def f{len(rows)}(x: int) -> int {{ return f0(x); }}",
        "print(f0(seed + 5000));",
    )


def _fan(rows: range) -> str:
    return _lines(
        (f"def f{i}(x: int) -> int {{ return (x * {i} + 1) % 1009; }}" for i in rows),
        "var x := seed;",
        "for _ in 0..seed + 3 {",
        (f"x := f{i}(x);" for i in rows),
        "}",
        "print(x);",
    )


def _closures(rows: range) -> str:
    return _lines(
        "let steps := [",
        (f"fn(x: int) => x + seed + {i}," for i in rows),
        "];",
        "for step in steps { print(step(1)); }",
    )


def _implementers(rows: range) -> str:
    return _lines(
        "interface Sized { def size(self) -> int; }",
        (
            f"struct S{i}: Sized {{ n: int, def size(self) -> int {{ return self.n + {i}; }} }}"
            for i in rows
        ),
        "let all: [Sized] := [",
        (f"S{i}(seed)," for i in rows),
        "];",
        "for each in all { print(each.size()); }",
    )


def _words(rows: range) -> str:
    return _lines(
        "def code(word: string) -> int { return match word {",
        (f'"word{i}" => {i},' for i in rows),
        "_ => -1 }; }",
        'print(code(f"word{seed + 7}"));',
    )


def _assignments(rows: range) -> str:
    return _lines(
        "let ages: [string: int] := [:];",
        "let pairs: [(int, string)] := [];",
        (f'ages["name{i}"] := seed + {i}; pairs.push(({i}, "p{i}"));' for i in rows),
        "print(ages, pairs);",
    )


def _maps(rows: range) -> str:
    return _lines(
        (f'let m{i} := ["a": seed, "b": {i}];' for i in rows),
        (f'print(m{i}["b"]);' for i in rows),
    )


def _defers(rows: range) -> str:
    """Every way out runs all the `defer`s above it."""
    return _lines(
        "def work(stop: int) -> int {",
        "var sum := 0;",
        (f"defer sum += {i}; if stop == {i} {{ return sum; }}" for i in rows),
        "return -1;",
        "}",
        "print(work(seed + 7));",
    )


def _tries(rows: range) -> str:
    return _lines(
        "def step(n: int) -> Option[int] { return if n < 0 then None else Some(n); }",
        "def total() -> Option[int] { var sum := 0;",
        (f"sum += step(seed + {i})?;" for i in rows),
        "return Some(sum); }",
        "print(total());",
    )


def _table(row: str, declarations: str = "") -> Callable[[range], str]:
    """A literal of rows, in which `#` stands for the row's number."""
    return lambda rows: _lines(
        f"{declarations}let table := [",
        (row.replace("#", str(i)) + "," for i in rows),
        "];",
        "print(table.len() + seed, table);",
    )


_ITEM = "Item { name: string, weight: float, tags: [string], stock: int := 1 }\n"

SHAPES = {
    "globals": Shape(1000, "globals, each with a function that changes it", _globals),
    "strings": Shape(1000, "strings that are live at once", _strings),
    "arrays": Shape(1000, "local arrays that a loop adds to", _arrays),
    "counters": Shape(1000, "variables that a loop changes", _counters),
    "struct": Shape(500, "fields of a struct that is changed, compared and printed", _struct),
    "class": Shape(500, "fields of a class", _class),
    "enum": Shape(1000, "variants that are matched, compared and printed", _enum),
    "chain": Shape(2000, "functions that each call the next", _chain),
    "ring": Shape(2000, "functions in a cycle of calls", _ring),
    "fan": Shape(2000, "functions that one loop calls", _fan),
    "closures": Shape(1000, "lambdas in an array", _closures),
    "implementers": Shape(500, "structs with one interface", _implementers),
    "words": Shape(1000, "strings in one `match`", _words),
    "assignments": Shape(1000, "rows added to a map and an array one by one", _assignments),
    "maps": Shape(1000, "small maps that are live at once", _maps),
    "tries": Shape(1000, "uses of `?` in one function", _tries),
    "defers": Shape(1000, "`defer`s in one function, with a `return` after each", _defers),
    "grid": Shape(1000, "rows of numbers", _table("[#, #1, 7, 4]")),
    "sums": Shape(1000, "rows with a computed cell", _table('(#, "r#", [seed + #, 2])')),
    "structs": Shape(1000, "structs", _table('Item("i#", #.5, ["a", "t#"])', f"struct {_ITEM}")),
    "objects": Shape(1000, "objects", _table('Item("i#", #.5, ["t#"])', f"class {_ITEM}")),
    "entries": Shape(1000, "entries of a map", _table('"key#": (#, Some("v#"))')),
}


def time_shapes(names: Iterable[str], runs: int, shrink: int) -> dict[str, Usage]:
    """The builds of these shapes at -O2, and that of the benchmark's generated program."""
    with tempfile.TemporaryDirectory() as scratch:
        sources = {YARDSTICK: write_program(Path(scratch), YARDSTICK_LINES // shrink, 1)[TOY]}
        for name in names:
            sources[name] = Path(scratch, f"{name}.toy")
            sources[name].write_text(SHAPES[name].text(shrink))
        builds = {name: TOY.command(path, path.with_suffix("")) for name, path in sources.items()}
        with own_cache() as forget_builds:
            return compare(builds, runs, forget_builds)


def report(builds: Mapping[str, Usage]) -> Report:
    rows = [["shape", "CPU, seconds", "peak, MiB"]]
    rows += [[name, f"{u.cpu_seconds:.2f}", f"{u.peak_mib:.0f}"] for name, u in builds.items()]
    yardstick = builds[YARDSTICK].cpu_seconds
    targets = [
        Target(f"{shape.size:,} {shape.things}", builds[name].cpu_seconds / yardstick, 1)
        for name, shape in SHAPES.items()
        if name in builds
    ]
    return Report({"builds": builds}, [rows], targets)
