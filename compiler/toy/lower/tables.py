"""Lowers long array and map literals to data, and to loops that build the rows from it.

    [(1, "one"), (2, "two"), ...]     =>     numbers = array int, 1, 2, ...
                                             names = array string, "one", "two", ...
                                             for each i: table[i] = (numbers[i], names[i])

Rows of one form are turned into columns, one for each of their parts, and so on inwards. What is
left is constants, which are data, and other cells, which are evaluated in the order written and
stored in their columns. The loops run last. Building a value has no effect, so none can tell.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from itertools import accumulate
from typing import Final

from toyc.compiler.toy.lower import c_ranges, expressions, interfaces, library, loops
from toyc.compiler.toy.lower.constants import as_literal
from toyc.compiler.toy.lower.function_builder import FunctionBuilder
from toyc.compiler.toy.typed import tree
from toyc.compiler.toy.typed import types as toy
from toyc.compiler.toy.typed.walk import children, walk
from toyc.ir import opcodes as op
from toyc.ir import types as tac
from toyc.ir.values import Value, integer, undefined

FEWEST_ROWS: Final = 17
"""Fewer rows of one form are no longer as code than a loop and its columns."""

_Row = Callable[[Value], Value]
"""Builds the row with the given number."""


def array(fb: FunctionBuilder, node: tree.MakeArray) -> Value:
    table = _Table(fb, node)
    result = table.column(node.elements, node.type.arguments[0])
    table.finish()
    return result


def map_(fb: FunctionBuilder, node: tree.MakeMap) -> Value:
    table = _Table(fb, node)
    row = table.maps([node])
    table.finish()
    return row(integer(0))


class _Table:
    def __init__(self, fb: FunctionBuilder, whole: tree.Expression) -> None:
        self._fb = fb
        self._whole = whole
        self._cells: dict[int, tuple[Value, int]] = {}
        """The column and row of each cell that must be computed, by the identity of its node."""
        self._loops: list[tuple[Value, Sequence[int], _Row]] = []
        """A column, which of its rows to build, and how. Inner ones come first."""

    def column(self, nodes: Sequence[tree.Expression], type: toy.Type) -> Value:
        """An array with a place for each node, which `finish` fills."""
        fb, element = self._fb, self._fb.lower(type)
        items: list[Value] = [undefined(element)] * len(nodes)
        groups: dict[Hashable, list[int]] = {}
        for index, node in enumerate(nodes):
            if constant := as_literal(node):
                items[index] = expressions.value(fb, constant)
            else:
                groups.setdefault(_form(node), []).append(index)
        builder = fb.at(self._whole.span)
        if sum(map(len, groups.values())) < len(nodes):
            column = builder.emit(op.ARRAY, *items, subject=element)
        else:
            column = builder.emit(op.FILL, integer(len(nodes)), undefined(element))
        for form, indexes in groups.items():
            rows = [nodes[index] for index in indexes]
            if form is None or len(rows) < FEWEST_ROWS:
                self._cells |= {id(nodes[index]): (column, index) for index in indexes}
            else:
                self._loops.append((column, indexes, self._rows(rows)))
        return column

    def finish(self) -> None:
        fb = self._fb
        for node in walk(self._whole):
            if isinstance(node, tree.Expression) and (cell := self._cells.get(id(node))):
                value = expressions.value(fb, node)
                fb.at(node.span).emit(op.STORE, cell[0], integer(cell[1]), value)
        for column, indexes, row in self._loops:
            builder = fb.at(self._whole.span)
            places = None if indexes[-1] == len(indexes) - 1 else self._numbers(indexes)
            number = fb.temporary(tac.INT, "row")
            builder.assign(number, integer(0))
            with loops.counting(fb, number, integer(len(indexes))):
                place = builder.emit(op.LOAD, places, number) if places else number
                builder.emit(op.STORE, column, place, row(number))

    def _rows(self, rows: Sequence[tree.Expression]) -> _Row:
        fb, first = self._fb, rows[0]
        if isinstance(first, tree.MakeArray):
            return self._arrays(rows)
        if isinstance(first, tree.MakeMap):
            return self.maps(rows)
        cells = zip(*map(_parts, rows), strict=True)
        columns = [self.column(nodes, nodes[0].type) for nodes in cells]

        def build(number: Value) -> Value:
            builder = fb.builder
            parts = [builder.emit(op.LOAD, column, number) for column in columns]
            match first:
                case tree.MakeTuple():
                    return builder.emit(op.TUPLE, *parts)
                case tree.MakeVariant(variant):
                    subject = fb.variant(first.type, variant.index)
                    return builder.emit(op.VARIANT, *parts, subject=subject)
                case tree.ToInterface():
                    return interfaces.wrap(fb, first, parts[0])
            opcode = op.NEW if toy.is_class(first.type) else op.STRUCT
            return builder.emit(opcode, *parts, subject=fb.lower(first.type))

        return build

    def _arrays(self, rows: Sequence[tree.Expression]) -> _Row:
        """The elements of them all are one column, and each is a slice of it."""
        elements = [*map(_parts, rows)]
        column = self.column([each for row in elements for each in row], rows[0].type.arguments[0])
        bounds = self._bounds([*map(len, elements)])
        return lambda number: self._fb.builder.emit(op.SLICE, column, *bounds(number))

    def maps(self, rows: Sequence[tree.Expression]) -> _Row:
        fb, entries = self._fb, [*map(_parts, rows)]
        columns = [
            self.column([each for row in entries for each in row[side::2]], type)
            for side, type in enumerate(rows[0].type.arguments)
        ]
        bounds = self._bounds([len(row) // 2 for row in entries])
        type = fb.concrete(rows[0].type)
        assert isinstance(type, toy.MapType)

        def build(number: Value) -> Value:
            builder = fb.at(self._whole.span)
            start, end = bounds(number)
            table, entry = library.table(fb, type, "new"), fb.temporary(tac.INT, "entry")
            builder.assign(entry, start)
            with loops.counting(fb, entry, end):
                pair = [builder.emit(op.LOAD, column, entry) for column in columns]
                library.table(fb, type, "put", table, *pair)
            return table

        return build

    def _bounds(self, lengths: Sequence[int]) -> Callable[[Value], tuple[Value, Value]]:
        """Where each of some runs, laid end to end, starts and ends."""
        builder, ends = self._fb.builder, self._numbers([0, *accumulate(lengths)])

        def bounds(number: Value) -> tuple[Value, Value]:
            following = builder.emit(op.ADD_UNCHECKED, number, integer(1))
            return builder.emit(op.LOAD, ends, number), builder.emit(op.LOAD, ends, following)

        return bounds

    def _numbers(self, numbers: Sequence[int]) -> Value:
        return self._fb.builder.emit(op.ARRAY, *map(integer, numbers), subject=tac.INT)


def _form(node: tree.Expression) -> Hashable:
    """The same for rows that one loop can build, and None for what must be computed."""
    match node:
        case tree.MakeVariant(variant):
            return variant.index
        case tree.ToInterface(operand):
            return operand.type
        case tree.MakeTuple([]):
            return None
        case tree.MakeRecord() if c_ranges.may_not_fit(node.type):
            return None
        case tree.MakeTuple() | tree.MakeRecord() | tree.MakeArray() | tree.MakeMap():
            return type(node).__name__
    return None


def _parts(node: tree.Expression) -> list[tree.Expression]:
    """In the order of their places in the value, which need not be that of evaluation."""
    if isinstance(node, tree.MakeRecord):
        return [value for _, value in sorted(node.fields, key=lambda field: field[0])]
    return [each for each in children(node) if isinstance(each, tree.Expression)]
