"""The TAC after every stage and pass, kept as the changes that each made to each function."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from toyc.compiler.explorer.places import NOWHERE, Places
from toyc.ir.module import Function, Module
from toyc.ir.remarks import Remark
from toyc.ir.text.differences import edits
from toyc.ir.text.listing import DECLARATIONS, Row, list_declarations, list_function
from toyc.ir.text.notes import Fact, Noted, note_lines
from toyc.ir.text.outline import Outline, outline
from toyc.ir.text.selection import shown_functions


class _BlockShape(NamedTuple):
    """Blocks are named by their numbers in the function, and loops by their headers'."""

    length: int
    successors: list[int]
    loop: int | None
    """The innermost that holds the block."""
    outer_loop: int | None
    """If it is a header, the loop round its own."""


class History:
    def __init__(self, places: Places, with_library: bool) -> None:
        self._places = places
        self._with_library = with_library
        self._row_numbers: dict[tuple[str, int], int] = {}
        """By the text and the place of each distinct row."""
        self._latest: dict[str, list[int]] = {}
        self._latest_notes: dict[tuple[str, str], list[tuple[int, int]]] = {}
        self._steps: list[dict[str, Any]] = []
        self._functions: dict[str, int] = {}

    def add_step(
        self, name: str, summary: str, module: Module, remarks: Iterable[Remark], *, is_pass: bool
    ) -> None:
        """Note what has changed in the module since the last step."""
        declarations = self._numbered(list_declarations(module, self._with_library))
        said = [
            {"place": self._places.of(*remark.position[:2]), "message": remark.message}
            for remark in sorted(set(remarks))
        ]
        changes = self._changes(module, declarations, is_sound=True)
        self._add(name, summary, isPass=is_pass, changes=changes, remarks=said)

    def add_failure(self, name: str, summary: str, module: Module | None, report: str) -> None:
        """The last step, whose module may be ill-formed."""
        declarations = self._latest[DECLARATIONS]
        changes = self._changes(module, declarations, is_sound=False) if module else []
        self._add(name, summary, isPass=True, changes=changes, remarks=[], failure=report)

    @property
    def last_step_matters(self) -> bool:
        return bool(self._steps[-1]["changes"]) or not self._steps[-1]["isPass"]

    def add_notes(self, analysis: str, module: Module, facts: Mapping[Noted, Fact]) -> None:
        """For the last step. A note is the index of a function's row, and a line to go under it."""
        for function in shown_functions(module, self._with_library):
            owners: list[Noted] = [function]
            for block in function.blocks:
                owners += block, *block.instrs
            notes = [
                (index, number)
                for index, owner in enumerate(owners)
                if owner in facts
                for number in self._numbered(map(Row, note_lines({analysis: facts[owner]})))
            ]
            if notes != self._latest_notes.get((analysis, function.name), []):
                self._latest_notes[analysis, function.name] = notes
                self._steps[-1]["notes"].append([analysis, function.name, notes])

    def data(self) -> dict[str, object]:
        return {
            "lines": [text for text, _ in self._row_numbers],
            "places": [place for _, place in self._row_numbers],
            "functions": [{"name": name, "place": at} for name, at in self._functions.items()],
            "steps": self._steps,
        }

    def _add(self, name: str, summary: str, **more: object) -> None:
        self._steps.append({"name": name, "summary": summary, "notes": [], **more})

    def _changes(self, module: Module, declarations: list[int], is_sound: bool) -> list[object]:
        current, shapes = {DECLARATIONS: declarations}, {}
        for function in shown_functions(module, self._with_library):
            self._functions.setdefault(function.name, self._places.of(*function.position[:2]))
            current[function.name] = self._numbered(list_function(function, is_sound))
            if current[function.name] != self._latest.get(function.name):
                shapes[function.name] = _shape(function)
        latest, self._latest = self._latest, current
        return [
            {"name": each, "edits": edits(old, new), "blocks": shapes.get(each, [])}
            for each in {**latest, **current}
            if (old := latest.get(each, [])) != (new := current.get(each, []))
        ]

    def _numbered(self, rows: Iterable[Row]) -> list[int]:
        numbers = self._row_numbers
        placed = ((text, self._places.of(*at[:2]) if at else NOWHERE) for text, at in rows)
        return [numbers.setdefault(row, len(numbers)) for row in placed]


def _shape(function: Function) -> list[_BlockShape]:
    numbers = {block: number for number, block in enumerate(function.blocks)}
    is_graph = numbers and all(b.instrs and numbers.keys() >= {*b.successors} for b in numbers)
    loops = outline(function) if is_graph else Outline({}, {}, set())
    return [
        _BlockShape(
            len(block.instrs),
            [numbers[to] for last in block.instrs[-1:] for to in last.blocks if to in numbers],
            numbers[loop] if (loop := loops.loop_of.get(block)) else None,
            numbers[outer] if (outer := loops.outer.get(block)) else None,
        )
        for block in function.blocks
    ]
