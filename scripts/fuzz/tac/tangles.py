"""Seeded TAC programs whose blocks jump anywhere, while references of every kind live and die.

So cycles have several entries and lie inside one another. Some variables are read only at the very
end, and must outlive it all. Others die early, and leave gaps among the roots.
"""

from __future__ import annotations

import re
from random import Random
from typing import Final, NamedTuple

_DECLARATIONS: Final = """
class Node { text: string, items: [int] }
enum Maybe { Some(string), None }
enum Mixed { Address(ptr), Number(f32), Both(string, [int]) }
extern @strstr(string, string) -> string
extern @memset([u8], i32, u64) -> ptr

func @churn(n: int) -> string {
entry:
    items = fill 3, n
    digits = text n
    first = load items[0]
    again = text first
    both = concat digits, "/", again
    return both
}
func @hold(held: string, n: int) -> string {
entry:
    made = call @churn, n
    both = concat held, made
    return both
}
func @say_maybe(value: Maybe) {
entry:
    is_some = is value, Maybe.Some
    branch is_some, some, none
some:
    held = payload value, Maybe.Some.0
    print held
    return
none:
    return
}
func @say_mixed(value: Mixed) {
entry:
    is_both = is value, Mixed.Both
    branch is_both, both, other
both:
    held = payload value, Mixed.Both.0
    print held
    return
other:
    is_address = is value, Mixed.Address
    branch is_address, address, done
address:
    pointer = payload value, Mixed.Address.0
    is_eight = eq pointer, 8ptr
    print is_eight
    jump done
done:
    return
}
"""

_PLACEHOLDER: Final = re.compile(r"\b[XSAT](?![A-Za-z])")


class _Kind(NamedTuple):
    """`X` stands for the variable, `S` and `A` for a new string and array, `T` for a temporary."""

    makers: tuple[str, ...]
    reader: str
    changers: tuple[str, ...] = ()


_KINDS: Final = {
    "text": _Kind(
        ("X = copy S", "X = call @churn, fuel", 'X = call_c @strstr, S, "0"'),
        "print X",
        ('X = concat X, "+"', "X = call @hold, X, fuel"),
    ),
    "items": _Kind(
        ("X = copy A", "X = fill 20, fuel"),
        "T = load X[0]; print T",
        ("push X, fuel", "X = slice X, 0, 1"),
    ),
    "bytes": _Kind(
        ("X = fill 4, 65u8",),
        "T = from_bytes X; print T",
        ("call_c @memset, X, 66i32, 2u64", "append_bytes X, S"),
    ),
    "node": _Kind(
        ("X = new Node, S, A",),
        "T = load_field X.text; print T",
        ("store_field X.text, S",),
    ),
    "triple": _Kind(
        ("X = tuple A, fuel, S",),
        "T = get X.0; T_ = load T[0]; T__ = get X.2; print T_, T__",
        ("X = with X.2, S",),
    ),
    "maybe": _Kind(("X = variant Maybe.Some, S", "X = variant Maybe.None"), "call @say_maybe, X"),
    "mixed": _Kind(
        (
            "X = variant Mixed.Both, S, A",
            "T = convert ptr, fuel; X = variant Mixed.Address, T",
            "X = variant Mixed.Number, 0.5f32",
        ),
        "call @say_mixed, X",
    ),
    "closure": _Kind(("X = closure @hold, S",), "T = apply X, fuel; print T"),
}


def random_program(seed: int) -> str:
    return _Writer(Random(seed)).program()


class _Writer:
    def __init__(self, random: Random) -> None:
        self.random = random
        self.lines: list[str] = []
        count = random.choice([3, 4, 6, 10, 30])
        self.kinds = {
            f"{kind}{n}": kind for n, kind in enumerate(random.choices([*_KINDS], k=count))
        }
        self.steps = 0

    def program(self) -> str:
        random, names = self.random, [*self.kinds]
        early, lasting, busy = (self._some(names, share) for share in (0.5, 0.5, 0.4))
        self._emit("func @start() {", "entry:", "fuel = argument_count", "fuel = add fuel, 40")
        for name in names:
            self._do(name, random.choice(self._kind(name).makers))
        for name in early:
            self._do(name, self._kind(name).reader)
        self._emit("jump b0")
        count = random.randint(2, 9)
        for number in range(count):
            self._block(number, count, busy)
        self._emit(f"b{count}:", "call @churn, 0")
        for name in lasting:
            self._do(name, self._kind(name).reader)
        self._emit("return", "}")
        return _DECLARATIONS + "\n".join(self.lines) + "\n"

    def _block(self, number: int, count: int, busy: list[str]) -> None:
        random = self.random
        self._emit(f"b{number}:")
        for name in random.choices(busy, k=random.choice([0, 1, 1, 2, 3])):
            makers, reader, changers = self._kind(name)
            self._do(name, random.choice([*makers, *changers, reader, reader, "call @churn, 7"]))
        # A jump forward needs no fuel, so some blocks have just their one or two ways out.
        first, second = number + 1, random.randrange(count + (number == count - 1))
        if second <= number:
            self._emit("fuel = sub fuel, 1", "left = gt fuel, 0")
            self._emit(f"branch left, on{number}, b{count}", f"on{number}:")
        if number == count - 1 and second <= number:
            first = random.randrange(count)
        if first == second:
            self._emit(f"jump b{first}")
            return
        self._emit(f"bits = mul fuel, {random.randrange(3, 999, 2)}", "bits = rem bits, 7")
        targets = random.sample([first, second], 2)
        self._emit("low = lt bits, 4", f"branch low, b{targets[0]}, b{targets[1]}")

    def _some(self, names: list[str], share: float) -> list[str]:
        return self.random.sample(names, max(1, round(share * len(names))))

    def _kind(self, name: str) -> _Kind:
        return _KINDS[self.kinds[name]]

    def _do(self, name: str, template: str) -> None:
        self.steps += 1
        step = self.steps
        words = _PLACEHOLDER.findall(template)
        if "S" in words:
            self._emit(f"s{step} = text fuel", f's{step} = concat s{step}, "0#{step}"')
        if "A" in words:
            self._emit(f"a{step} = array int, {step}, fuel")
        meanings = {"X": name, "S": f"s{step}", "A": f"a{step}", "T": f"t{step}"}
        text = _PLACEHOLDER.sub(lambda found: meanings[found[0]], template)
        self._emit(*text.split("; "))

    def _emit(self, *lines: str) -> None:
        self.lines += lines
