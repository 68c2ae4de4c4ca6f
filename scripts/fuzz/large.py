"""Programs that are very long or very deep, each with what it prints, and the cost of a build.

Each works on `one`, which is known only at run time, so that no pass can make it short.
"""

from __future__ import annotations

import os
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Final, NamedTuple

_START: Final = "use os;\nlet one := os.args().len() + 1;\n"


class Large(NamedTuple):
    body: str
    prints: object

    @property
    def text(self) -> str:
        return f"{_START}{self.body}\n"


def _sum(count: int) -> Large:
    names = "let (a, b, c) := (one, one * 2, -one);"
    terms = " + ".join("abc"[index % 3] for index in range(count))
    return Large(f"{names}\nprint({terms});", sum((1, 2, -1)[index % 3] for index in range(count)))


def _ifs(count: int) -> Large:
    lines = [f"if x % 7 != {n % 7} {{ x += {n}; }}" for n in range(count)]
    x = 1
    for n in range(count):
        x += n * (x % 7 != n % 7)
    return Large("\n".join(["var x := one;", *lines, "print(x);"]), x)


def _else_ifs(count: int) -> Large:
    chain = "\nelse ".join(f"if x < {n} {{ print({n * 3}); }}" for n in range(count))
    return Large(f"let x := one * {count - 2};\n{chain}", (count - 1) * 3)


def _array(count: int) -> Large:
    items = [n * 7919 % 100_003 for n in range(count)]
    return Large(f"let a := {items};\nprint(a.sum() + a[one]);", sum(items) + items[1])


FLAT: Final[dict[str, tuple[Callable[[int], Large], int]]] = {
    "sum": (_sum, 10_000),
    "ifs": (_ifs, 5_000),
    "else-ifs": (_else_ifs, 2_000),
    "array": (_array, 50_000),
}
"""Each shape, and the length at which it must work."""


class Nest(NamedTuple):
    """`around`, with the `core` wrapped many times in place of its `@`."""

    opening: str
    core: str
    closing: str
    prints: Callable[[int], object]
    around: str = "print(@);"

    def __call__(self, depth: int) -> Large:
        nested = self.opening * depth + self.core + self.closing * depth
        return Large(self.around.replace("@", nested), self.prints(depth))


NESTED: Final = {
    "parentheses": Nest("(one + ", "one", ")", lambda n: n + 1),
    "unary": Nest("-~", "one", "", lambda n: n + 1),
    "calls": Nest(
        "f(", "one", ")", lambda n: n + 1, "def f(x: int) -> int { return x + 1; } print(@);"
    ),
    "methods": Nest("", "[one]", ".copy()", lambda _: [1]),
    "indexes": Nest("a[", "one", "]", lambda n: (1 + n) % 3, "let a := [1, 2, 0]; print(@);"),
    "choices": Nest("if one > 0 then ", "one", " else 0", lambda _: 1),
    "matches": Nest("match one { 0 => 0, _ => ", "one", " }", lambda _: 1),
    "lambdas": Nest("(fn() => ", "one", " + 1)()", lambda n: n + 1),
    "f-strings": Nest('f"<{', "one", '}"', lambda n: "<" * n + "1"),
    "arrays": Nest("[", "one", "]", lambda _: 1, "print(@.len());"),
    "tuples": Nest("(", "one", ", ())", lambda n: "(" * n + "1" + ", ())" * n),
    "types": Nest("[", "int", "]", lambda _: 0, "let a: @ := []; print(a.len());"),
    "patterns": Nest(
        "More(",
        "_",
        ")",
        lambda _: "deep",
        "enum N { End, More(N) } var n := End; for _ in 0..one * 5000 { n := More(n); }"
        'if let @ := n { print("deep"); }',
    ),
    "blocks": Nest("{ let one := one + 1; ", "print(one);", " }", lambda n: n + 1, "@"),
    "ifs": Nest("if x > 0 { x += 1; ", "", "}", lambda n: n + 1, "var x := one; @ print(x);"),
    "fors": Nest(
        "for i in 0..one { ", "x += i + 1;", " }", lambda _: 2, "var x := one; @ print(x);"
    ),
    "whiles": Nest("while x < 3 { ", "x += 1;", " }", lambda _: 3, "var x := one; @ print(x);"),
}


def cost(program: Large, level: int) -> tuple[float, int]:
    """The CPU seconds of the command that builds it, and the MiB of its largest process."""
    with TemporaryDirectory(prefix="toyc-large-") as scratch:
        Path(scratch, "large.toy").write_text(program.text, encoding="utf-8")
        build = subprocess.Popen(
            [sys.executable, "-m", "toyc", "--no-cache", f"-O{level}", "large.toy"], cwd=scratch
        )
        _, build.returncode, usage = os.wait4(build.pid, 0)
        printed = subprocess.check_output([Path(scratch, "large")], text=True)
        assert printed == f"{program.prints}\n", f"a long program printed {printed!r}"
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss >> 10
