"""Counted loops over arrays that are just long enough, or just too short.

An optimiser wants to hoist or drop these loops' checks. So the indexes are affine in the counters,
the bounds are often hidden, and now and then the arrays alias or change while the loop runs.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from fuzz.generator.constants import (
    COMPARISONS,
    binary,
    convert,
    length,
    library,
    maybe_hidden,
    number,
    plus,
    printed,
)
from fuzz.generator.scope import Scope
from fuzz.model import tree, types
from fuzz.model.types import INT, UNIT, WIDTHS, Type, array_of


class _Counter(NamedTuple):
    name: tree.Name
    values: range
    base: int
    """What to take from it to get a small number."""

    @property
    def small(self) -> tree.Expr:
        lowered = binary("-", self.name, number(self.base, self.name.type))
        return convert(lowered if self.base else self.name, INT)


@dataclass
class _Array:
    name: tree.Name
    needs: list[int]
    """The length that each dimension must have."""


def kernel(scope: Scope, failing: bool) -> tree.Body:
    """With `failing`, something is off by one, so that a check most likely fails."""
    return _Kernel(scope, failing).statements()


class _Kernel:
    def __init__(self, scope: Scope, failing: bool) -> None:
        self.scope = scope
        self.fault = scope.pick(["short", "short", "below", "sum"]) if failing else ""
        self.item = scope.pick([INT, INT, types.FLOAT, scope.pick(types.NUMBERS)])
        self.total = tree.Name(self.item, scope.new_name("total"))
        self.inputs: list[tuple[tree.Name, tree.Expr]] = []
        """Each becomes a parameter or a variable."""
        self.aliased = scope.chance(0.4)
        depth = scope.pick([1, 1, 2])
        self.counters = [self._counter(20 if depth == 1 else 5) for _ in range(depth)]
        ranks = [1, 1] if depth == 1 else scope.pick([[1, 1], [2, 1], [2, 2]])
        self.arrays = [self._array(rank) for rank in ranks[: scope.pick([1, 2, 2])]]

    def _counter(self, most_turns: int) -> _Counter:
        scope = self.scope
        type = INT if scope.chance(0.8) else scope.pick(WIDTHS)
        stride = scope.pick([1, 1, 1, 1, 2, 3, *[-1, -1, -2] * types.is_signed(type)])
        span = (scope.random.randint(1, most_turns) - 1) * abs(stride)
        least, greatest = types.limits(type)
        base = scope.pick([greatest - span, least]) if scope.chance(0.15) else 0
        low = base or scope.pick([0, 0, 1])
        values = range(low, low + span + 1, abs(stride))[:: 1 if stride > 0 else -1]
        return _Counter(tree.Name(type, scope.new_name("k")), values, base)

    def _array(self, rank: int) -> _Array:
        type = array_of(self.item if rank == 1 else array_of(self.item))
        return _Array(tree.Name(type, self.scope.new_name("a")), [1] * rank)

    def _input(self, value: int, type: Type = INT) -> tree.Expr:
        if self.scope.chance(0.3):
            return number(value, type)
        name = tree.Name(type, self.scope.new_name("n"))
        self.inputs.append((name, maybe_hidden(self.scope, number(value, type), 0.8)))
        return name

    # ---- The loops

    def _index(self, counters: list[_Counter]) -> tuple[tree.Expr, int]:
        """An index whose least value is about 0, and the length that it needs."""
        scope = self.scope
        factors = [scope.pick([1, 1, 1, 1, 2, -1])]
        if len(counters) == 2:
            factors.insert(0, scope.pick([len(counters[1].values), 1, -3]))
        reached = [
            sum(f * (v - c.base) for f, v, c in zip(factors, values, counters, strict=True))
            for values in product(*(counter.values for counter in counters))
        ]
        offset = -min(reached) + scope.pick([0, 0, 0, 1])
        if self.fault == "below" and scope.chance(0.5):
            offset = -min(reached) - 1
        index = None
        for factor, counter in zip(factors, counters, strict=True):
            term = counter.small
            if abs(factor) != 1:
                term = binary("*", term, self._input(abs(factor)))
            if index is None and factor < 0:
                index, offset, reached = self._input(offset), 0, [r + offset for r in reached]
            index = binary("+" if factor > 0 else "-", index, term) if index else term
        assert index
        return plus(index, offset), max(reached) + offset + 1

    def _wrapped(self, index: tree.Expr, count: int) -> tree.Expr:
        """The index of a neighbour in a ring. It may be negative if something is to fail."""
        size = self._input(count)
        moved = binary("%", plus(index, self.scope.pick([-2, -1, 1])), size)
        return moved if self.fault == "below" else binary("%", binary("+", moved, size), size)

    def _element(self) -> tree.Expr:
        scope, array = self.scope, self.scope.pick(self.arrays)
        if len(array.needs) == 2:
            drivers = [[each] for each in self.counters][:: scope.pick([1, 1, 1, -1])]
        else:
            drivers = [self.counters if scope.chance(0.7) else [scope.pick(self.counters)]]
        element: tree.Expr = array.name
        for dimension, counters in enumerate(drivers):
            index, needed = self._index(counters)
            if scope.chance(0.08):
                index = binary(scope.pick(["/", "%", "&", ">>"]), index, number(3))
            elif scope.chance(0.08):
                index = self._wrapped(index, needed)
            array.needs[dimension] = max(array.needs[dimension], needed)
            element = tree.Index(element.type.parts[0], element, index)
        return element

    def _term(self) -> tree.Expr:
        makers: list[Callable[[], tree.Expr]] = [
            *[self._element] * 3,
            lambda: convert(self.scope.pick(self.counters).small, self.item),
            lambda: binary(self.scope.pick("+-*"), self._element(), number(2, self.item)),
            lambda: binary(self.scope.pick("+-"), self._element(), self._element()),
        ]
        return self.scope.pick(makers)()

    def _on_some_turns(self, statement: tree.Stmt, operator: str = "") -> tree.Stmt:
        scope, counter = self.scope, self.scope.pick(self.counters)
        operator = operator or scope.pick(COMPARISONS)
        test = binary(operator, counter.name, number(scope.pick(counter.values), counter.name.type))
        if scope.chance(0.25):
            test = binary(operator, self._element(), number(scope.pick(range(9)), self.item))
        return tree.If(test, (statement,))

    def _work(self) -> tree.Stmt:
        scope = self.scope
        place = self.total if scope.chance(0.4) else self._element()
        work = tree.Assign(
            place, "+" if place is self.total else scope.pick(["", "+"]), self._term()
        )
        return self._on_some_turns(work) if scope.chance(0.2) else work

    def _disturbance(self, may_rebind: bool) -> tree.Stmt:
        scope = self.scope
        array: tree.Expr = scope.pick(self.arrays).name
        alike = [each.name for each in self.arrays if each.name.type == array.type]
        choices: list[tree.Stmt] = [tree.Jump("break")]
        choices += [tree.Assign(array, "", scope.pick(alike))] * may_rebind
        if array.type.parts[0] != self.item:
            row = tree.Index(array.type.parts[0], array, plus(length(array), -1))
            first = tree.Index(row.type, array, number(0))
            shorter = tree.Slice(row.type, first, number(1), None)
            choices += [tree.Assign(row, "", first), tree.Assign(row, "", shorter)]
            array = scope.pick([row, first])
        choices.append(tree.Do(tree.LibraryCall(self.item, "array.pop", (array,))))
        choices.append(tree.Do(library("array.push", array, self.total)))
        choices.append(tree.Do(library("array.extend", array, array)))
        return self._on_some_turns(scope.pick(choices), "==")

    def _loop(self, counter: _Counter, body: tree.Body) -> tree.Body:
        scope, values, (type, name) = (
            self.scope,
            counter.values,
            (counter.name.type, counter.name.name),
        )
        sign = 1 if values.step > 0 else -1
        least, greatest = types.limits(type)
        inclusive = scope.chance(0.3) or not least <= values[-1] + sign <= greatest
        last = values[-1] + (0 if inclusive else sign)
        start, end = self._input(values[0], type), self._input(last, type)
        if type == INT and not counter.base and scope.chance(0.35):
            array = scope.pick(self.arrays)
            end = plus(length(array.name), last - array.needs[0])
        if scope.chance(0.7):
            step = None if values.step == 1 else self._input(values.step, type)
            return (tree.ForRange(name, start, end, inclusive, step, body),)
        order = ("<" if sign > 0 else ">") + "=" * inclusive
        if values.step == sign and not inclusive and scope.chance(0.2):
            order = "!="
        advance = tree.Assign(counter.name, "+-"[sign < 0], number(abs(values.step), type))
        loop = tree.While(binary(order, counter.name, end), (*body, advance))
        return tree.Declare(tree.Bind(name), type, start, mutable=True), loop

    # ---- What stands around them

    def _contents(self, type: Type, lengths: list[int], seed: tree.Name) -> tree.Expr:
        if not lengths:
            stir = tree.Assign(seed, "", binary("%", plus(seed, 3), number(7)))
            arm = tree.Arm(tree.Bind(), None, (stir,), convert(seed, type))
            return tree.Match(type, number(0), (arm,))
        count = maybe_hidden(self.scope, number(lengths[0]), 0.6)
        return tree.Fill(type, self._contents(type.parts[0], lengths[1:], seed), count)

    def _made_arrays(self) -> list[tree.Stmt]:
        scope, seed = self.scope, tree.Name(INT, self.scope.new_name("seed"))
        made: list[tree.Stmt] = [tree.Declare(tree.Bind(seed.name), INT, number(1), mutable=True)]
        if self.fault == "short":
            needs = scope.pick(self.arrays).needs
            needs[scope.random.randrange(len(needs))] -= 1
        first = self.arrays[0]
        for array in self.arrays:
            value = self._contents(array.name.type, array.needs, seed)
            if array is not first and array.name.type == first.name.type and self.aliased:
                value = first.name
                if scope.chance(0.5):
                    unknown = binary("==", tree.Name(INT, scope.draft.zero), number(0))
                    value = tree.Choice(value.type, unknown, value, tree.Aggregate(value.type, ()))
            made.append(tree.Declare(tree.Bind(array.name.name), value.type, value, mutable=True))
        return made

    def statements(self) -> tree.Body:
        scope, as_function = self.scope, self.scope.chance(0.5)
        work = [self._work() for _ in range(scope.random.randint(1, 2))]
        if scope.chance(0.35):
            work.insert(scope.pick([0, len(work)]), self._disturbance(not as_function))
        if self.aliased and len(self.arrays[0].needs) == len(self.arrays[-1].needs):
            needs = list(map(max, self.arrays[0].needs, self.arrays[-1].needs))
            self.arrays[0].needs = self.arrays[-1].needs = needs
        body = tuple(work)
        for counter in reversed(self.counters):
            body = self._loop(counter, body)

        near_the_end = self.item in WIDTHS and (self.fault == "sum" or scope.chance(0.1))
        start = types.limits(self.item)[1] - scope.pick([5, 20, 100]) if near_the_end else 0
        total = tree.Declare(
            tree.Bind(self.total.name), self.item, self._input(start, self.item), True
        )
        arrays = [array.name for array in self.arrays]
        body = (total, *body, printed(self.total, *arrays))
        if not as_function:
            inputs = [tree.Declare(tree.Bind(n.name), n.type, value) for n, value in self.inputs]
            return (tree.Block((*self._made_arrays(), *inputs, *body)),)
        parameters = [*arrays, *(name for name, _ in self.inputs)]
        type = types.function_of(*(each.type for each in parameters), UNIT)
        function = tree.Function(
            scope.new_name("kernel"), tuple(p.name for p in parameters), type, body
        )
        scope.draft.functions.append(function)
        arguments = (*arrays, *(value for _, value in self.inputs))
        call = tree.Do(tree.Call(UNIT, tree.Name(type, function.name), arguments))
        return (tree.Block((*self._made_arrays(), *[call] * scope.pick([1, 2]))),)
