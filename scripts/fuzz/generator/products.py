"""Nests like a product of matrices, where an inner loop only reads and the outer one stores.

An optimiser wants to run several of the outer loop's turns at once. So what is stored may be what
a later turn reads, a row may be short, and one turn may overflow or divide by zero.
"""

from __future__ import annotations

from fuzz.generator.constants import binary, convert, library, maybe_hidden, number, plus, printed
from fuzz.generator.scope import Scope
from fuzz.model import tree, types
from fuzz.model.types import FLOAT, INT, WIDTHS, array_of


def product(scope: Scope, failing: bool) -> tree.Body:
    """With `failing`, some turn most likely panics."""
    item = scope.pick([INT, INT, FLOAT, FLOAT, scope.pick(types.NUMBERS)])
    turns, depth = scope.random.randint(5, 14), scope.random.randint(1, 3)
    width, line = turns + 1, array_of(item)
    a, c, b = (tree.Name(type, scope.new_name("m")) for type in (line, line, array_of(line)))
    j, k = (tree.Name(INT, scope.new_name("k")) for _ in range(2))
    total = tree.Name(item, scope.new_name("total"))

    def numbers(count: int) -> tree.Expr:
        values = (number(scope.random.randint(1, 4), item) for _ in range(count))
        return tree.Aggregate(line, tuple(values))

    def at(array: tree.Expr, index: tree.Expr) -> tree.Expr:
        return tree.Index(array.type.parts[0], array, index)

    some_row = at(b, number(scope.random.randrange(depth)))
    setting: list[tree.Stmt] = [
        _declare(a, numbers(width)),
        _declare(b, tree.Aggregate(b.type, tuple(numbers(width) for _ in range(depth)))),
        _declare(c, scope.pick([numbers(width), numbers(width), a, some_row])),
    ]
    if failing:
        element = at(some_row, number(scope.random.randrange(turns)))
        extreme = scope.pick([0, *types.limits(item)]) if item in WIDTHS else 0
        faults = [(some_row, numbers(scope.random.randrange(1, turns)))]
        faults += [(element, number(extreme, item))] * 2
        for place, value in scope.random.sample(faults, scope.pick([1, 2])):
            setting.append(tree.Assign(place, "", value))

    column = at(at(b, k), scope.pick([j, j, plus(j, 1), binary("-", number(turns), j)]))
    factor = scope.pick([at(a, k), at(a, k), at(a, j), convert(j, item)])
    step = tree.Assign(total, scope.pick("++-"), binary(scope.pick("**+-/%"), factor, column))
    start = scope.pick([number(0, item), at(a, j), at(c, number(1))])
    stores: list[tree.Stmt] = [
        *(tree.Assign(at(c, index), "", total) for index in (j, j, plus(j, 1), number(1))),
        tree.Assign(at(some_row, plus(j, 1)), "", total),
        tree.Assign(some_row, "", a),
        tree.Do(library("array.push", c, total)),
        printed(total),
    ]
    inner = _count(scope, k, depth, (step,))
    outer = _count(scope, j, turns, (_declare(total, start), inner, scope.pick(stores)))
    return (tree.Block((*setting, outer, printed(a, b, c))),)


def _declare(name: tree.Name, value: tree.Expr) -> tree.Stmt:
    return tree.Declare(tree.Bind(name.name), name.type, value, mutable=True)


def _count(scope: Scope, counter: tree.Name, turns: int, body: tree.Body) -> tree.Stmt:
    end = maybe_hidden(scope, number(turns), 0.9)
    return tree.ForRange(counter.name, number(0), end, False, None, body)
