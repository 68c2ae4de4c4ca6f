"""Seeded TAC programs full of loops, indexes and aliases, which read their numbers from outside.

They are made to trip the optimiser: indexes stray just past their arrays, counters run up to the
limits of their type, and memory changes behind calls. Every loop burns fuel, so all of them end.
"""

from __future__ import annotations

from random import Random
from typing import Any

_EDGES = (2**30 - 1, 2**30, -(2**30) - 1, 2**31, 2**62, 2**63 - 2, 2**63 - 1, -(2**63), 1 - 2**63)
_NUMBERS = ("a", "b", "c", "d")
_RELATIONS = ("lt", "le", "gt", "ge", "ne", "eq")

_DECLARATIONS = """
struct Pair { x: int, y: int }
class Box { value: int, items: [int] }
enum Maybe { Some(int), None }
global @shared: int
global @late: int

func @input() -> int {
entry:
    line = read_line
    end = size line
    at = 0
    bits = 0u64
    jump test
test:
    more = lt at, end
    branch more, digit, done
digit:
    letter = byte line, at
    at = add at, 1
    is_digit = ge letter, 48u8
    branch is_digit, take, test
take:
    letter = sub letter, 48u8
    worth = convert u64, letter
    bits = mul bits, 10u64
    bits = add bits, worth
    jump test
done:
    number = convert int, bits
    return number
}
func @shrink(items: [int]) {                    ; <std>/test.toy:1:1
entry:
    n = length items                            ; 2:1
    last = sub n, 1                             ; 3:1
    check_index last, n                         ; 4:1
    truncate items, last                        ; 5:1
    return                                      ; 6:1
}
func @bump(box: Box, by: int) -> int {
entry:
    old = load_field box.value
    new = add old, by
    store_field box.value, new
    return old
}
func @share(x: int) -> int {
entry:
    check_init @shared
    old = load_global @shared
    store_global @shared, x
    return old
}
func @read_late(x: int) -> int {
entry:
    check_init @late
    late = load_global @late
    return late
}
func @scramble(x: int) -> int {
entry:
    x = add x, 1
    jump again
again:
    x = mul x, 3
    x = rem x, 7
    far = gt x, 3
    branch far, again, done
done:
    return x
}
func @twice(f: fn(int) -> int, x: int) -> int {
entry:
    y = apply f, x
    z = apply f, y
    return z
}
func @find(items: [int], wanted: int) -> Maybe {
entry:
    i = 0
    jump test
test:
    n = length items
    more = lt i, n
    branch more, body, missing
body:
    item = load items[i]
    same = eq item, wanted
    branch same, found, next
next:
    i = add i, 1
    jump test
found:
    some = variant Maybe.Some, i
    return some
missing:
    none = variant Maybe.None
    return none
}
"""

_OPENING = """
func @start() {
entry:
    fuel = 60u64
    a = call @input
    b = call @input
    c = call @input
    d = call @input
    n = call @input
    xs = fill n, 1
    m = call @input
    ys = fill m, 2
    grid = array [int], xs, ys, xs, xs, ys, xs, ys, xs
    origin = struct Pair, 1, 2
    pairs = fill n, origin
    box = new Box, 1, ys
    cell = new Box, 2, xs
    init_global @shared, 3
"""


def random_input(rng: Random) -> bytes:
    """A line for each of four numbers, as unsigned, and for the lengths of two arrays."""
    numbers = [rng.choice(_EDGES) if rng.random() < 0.06 else rng.randint(-1, 6) for _ in _NUMBERS]
    numbers += rng.randint(4, 14), rng.randint(4, 14)
    return "".join(f"{number % 2**64}\n" for number in numbers).encode()


def random_program(seed: int) -> str:
    writer = _Writer(Random(seed))
    writer.statements(depth=0)
    writer.loop(depth=0)
    writer.statements(depth=1)
    writer.emit("print a, b, c, d", "return")
    return _DECLARATIONS + _OPENING + "\n".join(writer.lines) + "\n}\n"


class _Writer:
    def __init__(self, rng: Random) -> None:
        self.rng = rng
        self.lines: list[str] = []
        self.counters: list[str] = []
        self.exits: list[str] = []
        self.names = 0

    def name(self, stem: str) -> str:
        self.names += 1
        return f"{stem}{self.names}"

    def emit(self, *lines: str) -> None:
        self.lines += lines

    def let(self, text: str) -> str:
        self.emit(f"{(result := self.name('v'))} = {text}")
        return result

    def pick(self, *choices: Any) -> Any:
        return self.rng.choice(choices)

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def go_on_if(self, condition: str, otherwise: str) -> None:
        label = self.name("on")
        if self.chance(0.2):
            self.emit(f"branch {self.let(f'not {condition}')}, {otherwise}, {label}", f"{label}:")
        else:
            self.emit(f"branch {condition}, {label}, {otherwise}", f"{label}:")

    # ---- Expressions

    def atom(self) -> Any:
        if self.counters and self.chance(0.6):
            return self.pick(*self.counters, self.counters[-1])
        if self.chance(0.02):
            return self.pick(*_EDGES)
        return self.pick(*_NUMBERS, 0, 1, 2, 3, -1)

    def number(self, depth: int = 0) -> Any:
        if depth > 2 or self.chance(0.45):
            return self.atom()
        left = self.number(depth + 1)
        match self.rng.randrange(15):
            case 0 | 1 | 2:
                return self.let(f"{self.pick('add', 'sub')} {left}, {self.pick(1, 1, 2)}")
            case 3 | 4 | 5:
                return self.let(f"{self.pick('add', 'sub', 'mul')} {left}, {self.atom()}")
            case 6:
                self.emit(f"check_divisor {(divisor := self.pick(2, 3, -1, -2, 'n', self.atom()))}")
                return self.let(f"{self.pick('div', 'rem')} {left}, {divisor}")
            case 7:
                self.emit(f"check_shift {(count := self.pick(1, 2, 62, self.atom()))}, 64")
                return self.let(f"{self.pick('shl', 'shr')} {left}, {count}")
            case 8:
                return self.let(f"{self.pick('and', 'or', 'xor')} {left}, {self.atom()}")
            case 9:
                kind = self.pick("u8", "i8", "u64")
                narrow = self.let(f"convert {kind}, {left}")
                moved = self.let(f"{self.pick('add', 'sub', 'mul')} {narrow}, 2{kind}")
                return self.let(f"convert int, {moved}")
            case 10:
                return self.let(f"sub {self.let(f'length {self.array()}')}, {left}")
            case 11:
                return self.let(self.pick(f"neg {left}", f"call @scramble, {left}"))
        return self.let(f"load{self.place(left)}")

    def array(self) -> Any:
        if self.chance(0.7):
            return self.pick("xs", "ys")
        if self.chance(0.3):
            return self.let(f"load_field {self.pick('box', 'cell')}.items")
        return self.let(f"load {self.element('grid', self.atom())}")

    def element(self, array: str, index: str | int) -> str:
        self.emit(f"check_index {index}, {self.let(f'length {array}')}")
        return f"{array}[{index}]"

    def place(self, index: str | int) -> Any:
        """The end of a load's or a store's opcode, and what it names."""
        if self.chance(0.6):
            return f" {self.element(self.array(), index)}"
        if self.chance(0.4):
            return f" {self.element('pairs', index)}.{self.pick('x', 'y')}"
        return self.pick("_field box.value", "_field cell.value", "_global @shared")

    def condition(self) -> str:
        return self.let(f"{self.pick(*_RELATIONS)} {self.number(1)}, {self.number(2)}")

    # ---- Statements

    def statements(self, depth: int) -> None:
        simple = (self.assign, self.assign, self.store, self.store, self.tally, self.disturb)
        nested = (self.conditional, self.conditional, self.option, self.loop, self.tangle)
        for _ in range(self.rng.randint(1, 2)):
            if depth < 3 and self.chance(0.35):
                self.pick(*nested)(depth + 1)
            else:
                self.pick(*simple)()

    def assign(self) -> None:
        self.emit(f"{self.pick('c', 'd')} = {self.number()}")

    def tally(self) -> None:
        variable = self.pick("c", "d", *self.counters[-1:])
        self.emit(f"{variable} = {self.pick('add', 'sub')} {variable}, {self.pick(1, 2, 'a')}")

    def store(self) -> None:
        value = self.number(1)
        self.emit(f"store{self.place(self.number(1))}, {value}")

    def disturb(self) -> None:
        value = self.atom()
        match self.rng.randrange(10):
            case 0:
                self.emit(f"push {self.array()}, {value}")
            case 1:
                self.emit(f"call @shrink, {self.array()}")
            case 2:
                self.emit(f"c = call @bump, {self.pick('box', 'cell')}, {value}")
            case 3:
                function = self.pick("@share", "@read_late", "@bump, box", "@bump, cell")
                self.emit(f"d = call @twice, {self.let(f'closure {function}')}, {value}")
            case 4:
                self.emit(f"store {self.element('grid', value)}, {self.pick('xs', 'ys')}")
            case 5:
                self.emit(f"store_field {self.pick('box', 'cell')}.items, {self.array()}")
            case 6:
                pair = self.let(f"with origin.{self.pick('x', 'y')}, {value}")
                self.emit(f"store {self.element('pairs', value)}, {pair}", f"c = get {pair}.x")
            case 7:
                self.emit(f"init_global @late, {value}")
            case 8:
                self.emit(f"{self.pick('xs', 'ys')} = {self.array()}")
            case 9:
                self.emit(f"print {value}")

    def conditional(self, depth: int) -> None:
        otherwise, join = self.name("else"), self.name("join")
        self.go_on_if(self.condition(), otherwise)
        self.statements(depth)
        self.emit(f"jump {self.pick(join, join, join, *self.exits[-2:])}", f"{otherwise}:")
        if self.chance(0.5):
            self.statements(depth)
        self.emit(f"jump {join}", f"{join}:")

    def option(self, depth: int) -> None:
        maybe, none, join, done = (self.name(stem) for stem in ("maybe", "none", "join", "done"))
        self.go_on_if(self.condition(), none)
        self.emit(f"{maybe} = variant Maybe.Some, {self.number(2)}", f"jump {join}", f"{none}:")
        other = self.pick("variant Maybe.None", f"call @find, xs, {self.atom()}")
        self.emit(f"{maybe} = {other}", f"jump {join}", f"{join}:")
        self.go_on_if(self.let(f"is {maybe}, Maybe.Some"), done)
        self.emit(f"d = payload {maybe}, Maybe.Some.0")
        self.statements(depth)
        self.emit(f"jump {done}", f"{done}:")

    def burn_fuel(self, done: str) -> None:
        self.go_on_if(self.let("ne fuel, 0u64"), done)
        self.emit("fuel = sub fuel, 1u64")

    def tangle(self, depth: int) -> None:
        """A cycle with two ways in."""
        first, second, done = self.name("first"), self.name("second"), self.name("done")
        self.emit(f"branch {self.condition()}, {first}, {second}")
        for label, other in ((first, second), (second, first)):
            self.emit(f"{label}:")
            self.burn_fuel(done)
            self.statements(depth + 1)
            self.emit(f"branch {self.condition()}, {other}, {done}")
        self.emit(f"{done}:")

    def loop(self, depth: int) -> None:
        counter, limit, top, step, done = map(self.name, ("i", "limit", "top", "step", "done"))
        ends = [self.pick(0, 0, 1, self.number(2)), self.pick("n", "m", 4, self.number(1))]
        rises = self.chance(0.7)
        start, end = ends if rises else ends[::-1]
        self.emit(f"{counter} = {start}", f"{limit} = {end}")
        if not rises:
            self.emit(f"{counter} = sub {counter}, 1")
        relations = ("lt", "lt", "le", "ne") if rises else ("gt", "ge", "ge", "ne")
        relation = self.pick(*relations) if self.chance(0.95) else self.pick(*_RELATIONS)

        def test() -> None:
            tested = self.let(f"add {counter}, {self.pick(1, -1)}") if self.chance(0.2) else counter
            self.go_on_if(self.let(f"{relation} {tested}, {limit}"), done)

        where = self.pick("top", "top", "bottom", "after the step")
        if where != "top" and self.chance(0.7):
            self.go_on_if(self.let(f"{'le' if rises else 'ge'} {counter}, {limit}"), done)
        self.emit(f"jump {top}", f"{top}:")
        self.burn_fuel(done)
        if where == "top":
            test()
        self.counters.append(counter)
        self.exits += [done, step]
        self.store()
        self.statements(depth)
        del self.counters[-1], self.exits[-2:]
        self.emit(f"jump {step}", f"{step}:")
        if where == "bottom":
            test()
        amount = self.pick(1, 1, 1, 1, 2, 3, "a")
        self.emit(f"{counter} = {'add' if rises else 'sub'} {counter}, {amount}")
        if self.chance(0.15):
            self.emit(f"{limit} = {self.pick('add', 'sub')} {limit}, 1")
        if where == "after the step":
            test()
        self.emit(f"jump {top}", f"{done}:")
