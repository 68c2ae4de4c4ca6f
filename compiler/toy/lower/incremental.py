"""Taking a function's TAC from the database, in place of lowering it.

A record holds an instance and its lambdas, packed and in SSA form, and the queries that lowering
them asked. A function that has just been lowered is packed too, so that what follows cannot tell.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from toyc.compiler.toy.lower.queries import QUERIES, Question
from toyc.compiler.toy.lower.unit import Lifted, Unit
from toyc.compiler.toy.typed import declarations as source
from toyc.compiler.toy.typed import types as toy
from toyc.ir.anchors import Anchor, Anchors
from toyc.ir.module import Function
from toyc.ir.packing.functions import Packed, Reference, pack
from toyc.ir.passes.ssa import restore_ssa
from toyc.ir.position import Position
from toyc.ir.types import Type, Variant

_LIFT = ""
"""Stands in a record where a query's name would."""


def write_unless_known(
    unit: Unit,
    made: Function,
    function: source.Function,
    arguments: Sequence[toy.Type],
    write: Callable[[], None],
) -> None:
    anchor = Anchor(f"{made.position.file} {function.full_name}", made.position)
    unit.module.anchors.append(anchor)
    if not (catalogue := unit.catalogue):
        write()
        return
    key = catalogue.key("TAC for a debugger" if unit.debug else "TAC", function, arguments)
    if key and (record := catalogue.database.get(key)):
        _replay(unit, made, anchor, catalogue.decode(record[0], function), record[1])
        return
    unit.log = {}
    write()
    questions, bodies = _pack(unit, made, anchor)
    if key:
        catalogue.database.put(key, (catalogue.encode(questions, function), bodies))


def _pack(unit: Unit, made: Function, anchor: Anchor) -> tuple[list[Question], list[object]]:
    """A reference becomes a number: 0 for the anchor, 1 for the function, and then the log's."""
    numbers: dict[object, int] = {anchor: 0, made: 1}
    functions = [made]
    questions: list[Question] = []

    def add(question: Question, answer: object) -> None:
        numbers.setdefault(answer, 2 + len(questions))
        questions.append(question)

    for entry in unit.log:
        if isinstance(entry, Lifted):
            _, line, column, _ = entry.function.position
            details = numbers[entry.outer], entry.name, entry.type, entry.is_callback
            add((_LIFT, (*details, line - anchor.position.line, column)), entry.function)
            functions.append(entry.function)
        else:
            add(entry, unit.answers[entry])

    bodies: list[object] = []
    for function in functions:
        restore_ssa(function)
        packed = pack(function, Anchors([anchor]), with_origins=unit.debug)
        function.set_packed(packed)
        for reference in packed.references:
            if reference not in numbers:
                add(_question_for(unit, reference), reference)
        references = [numbers[each] for each in packed.references]
        bodies.append((numbers[function], packed.head, packed.body, references, packed.size))
    return questions, bodies


def _question_for(unit: Unit, reference: Reference) -> Question:
    """For what the code came to by way of something else, as it does to a field's type."""
    if isinstance(reference, Variant):
        return "variant", (unit.types.origins[reference.enum], reference.tag)
    assert isinstance(reference, Type)
    return "type", (unit.types.origins[reference],)


def _replay(
    unit: Unit, made: Function, anchor: Anchor, questions: Sequence[Any], bodies: Sequence[Any]
) -> None:
    things: list[Any] = [anchor, made]
    for name, arguments in questions:
        if name == _LIFT:
            outer, name, type, is_callback, line, column = arguments
            position = Position(anchor.position.file, anchor.position.line + line, column)
            things.append(unit.lift(things[outer], name, type, is_callback, position))
        else:
            things.append(QUERIES[name](unit, *arguments))
    for number, head, body, references, size in bodies:
        things[number].set_packed(Packed(head, body, [things[n] for n in references], size))
