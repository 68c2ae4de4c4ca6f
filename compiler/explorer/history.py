"""The TAC after every stage and pass, kept as the changes that each made to each function."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from itertools import zip_longest
from typing import Any, NamedTuple

from toyc.compiler.explorer.places import NOWHERE, Places
from toyc.compiler.explorer.tags import NO_TAG, Tags, owners_in
from toyc.ir.module import Block, Function, Instr, Module
from toyc.ir.position import Position
from toyc.ir.remarks import Remark
from toyc.ir.text.differences import edits
from toyc.ir.text.listing import DECLARATIONS, Row, declaration_paragraphs, list_function
from toyc.ir.text.notes import Fact, Noted, note_lines
from toyc.ir.text.outline import Outline, outline
from toyc.ir.text.printer import POSITION_COLUMN
from toyc.ir.text.selection import shown_functions


class _BlockShape(NamedTuple):
    """Blocks are named by their numbers in the function, and loops by their headers'."""

    length: int
    successors: list[int]
    loop: int | None
    """The innermost that holds the block."""
    outer_loop: int | None
    """If it is a header, the loop round its own."""


class _Version(NamedTuple):
    """A function, as two numbers for each row."""

    rows: list[int]
    """Each stands for a text and a place."""
    tags: list[int]
    parts: list[object] | None = None
    """What it was printed from. Most passes leave most functions alone, and printing is slow."""


_ABSENT = _Version([], [])


class History:
    def __init__(self, places: Places, with_library: bool) -> None:
        self._places = places
        self._with_library = with_library
        self._row_numbers: dict[tuple[str, int], int] = {}
        """By the text and the place of each distinct row."""
        self._tags = Tags()
        self._latest: dict[str, _Version] = {}
        self._latest_notes: dict[tuple[str, str], list[tuple[int, int]]] = {}
        self._steps: list[dict[str, Any]] = []
        self._functions: dict[str, Position] = {}

    def add_step(
        self, name: str, summary: str, module: Module, remarks: Iterable[Remark], *, is_pass: bool
    ) -> None:
        """Note what has changed in the module since the last step."""
        step = self._add(name, summary, isPass=is_pass)
        self._compare(module, self._declarations(module), is_sound=True)
        step["remarks"] = [*map(self._described, sorted(remarks, key=lambda each: each.position))]
        if not is_pass:
            shown = shown_functions(module, self._with_library)
            step["order"] = [DECLARATIONS, *(each.name for each in shown)]

    def add_failure(self, name: str, summary: str, module: Module | None, report: str) -> None:
        """The last step, whose module may be ill-formed."""
        self._add(name, summary, isPass=True, failure=report)
        if module:
            self._compare(module, self._latest[DECLARATIONS], is_sound=False)

    @property
    def last_step_matters(self) -> bool:
        return bool(self._steps[-1]["changes"]) or not self._steps[-1]["isPass"]

    def add_notes(self, analysis: str, module: Module, facts: Mapping[Noted, Fact]) -> None:
        """For the last step. A note is the index of a function's row, and a line to go under it."""
        for function in shown_functions(module, self._with_library):
            notes = [
                (index, number)
                for index, owner in enumerate(owners_in(function))
                if owner in facts
                for number in self._numbered(map(Row, note_lines({analysis: facts[owner]})))
            ]
            if notes != self._latest_notes.get((analysis, function.name), []):
                self._latest_notes[analysis, function.name] = notes
                self._steps[-1]["notes"].append([analysis, function.name, notes])

    def data(self) -> dict[str, object]:
        places = self._places
        return {
            "lines": [text for text, _ in self._row_numbers],
            "places": [place for _, place in self._row_numbers],
            "tags": self._tags.table,
            "commentColumn": POSITION_COLUMN,
            "functions": [
                {"name": name, "place": places.of(*at[:2]), "isShown": places.shows(at.file)}
                for name, at in self._functions.items()
            ],
            "steps": self._steps,
        }

    def _add(self, name: str, summary: str, **more: object) -> dict[str, Any]:
        lists: dict[str, object] = {each: [] for each in ("changes", "retags", "remarks", "notes")}
        self._steps.append({"name": name, "summary": summary, **lists, **more})
        return self._steps[-1]

    def _compare(self, module: Module, declarations: _Version, is_sound: bool) -> None:
        shown = shown_functions(module, self._with_library)
        hosts = filter(_has_users_code, module.functions if is_sound else ())
        functions = {each.name: each for each in (*shown, *hosts)}
        current = {DECLARATIONS: declarations}
        for name, function in functions.items():
            self._functions.setdefault(name, function.position)
            parts = _parts(function) if is_sound else None
            known = self._latest.get(name, _ABSENT)
            is_same = parts is not None and parts == known.parts
            current[name] = known if is_same else self._version(function, parts)
        latest, self._latest, step = self._latest, current, self._steps[-1]
        for name in {**latest, **current}:
            old, new = latest.get(name, _ABSENT), current.get(name, _ABSENT)
            if old.rows != new.rows:
                blocks = _shape(functions[name]) if name in functions else []
                change = {"name": name, "edits": edits(old.rows, new.rows), "blocks": blocks}
                step["changes"].append(change)
            if old.tags != new.tags:
                step["retags"].append({"name": name, "edits": edits(old.tags, new.tags)})

    def _declarations(self, module: Module) -> _Version:
        paragraphs = filter(None, declaration_paragraphs(module, self._with_library))
        rows = [row for each in paragraphs for row in (Row(""), *each)][1:]
        tags = [self._tags.of(row, row.position) if row.text else NO_TAG for row in rows]
        return _Version(self._numbered(rows), tags)

    def _version(self, function: Function, parts: list[object] | None) -> _Version:
        rows = list_function(function, is_sound=parts is not None)
        tag, start = self._tags.of, function.position
        tags = [
            tag(owner, row.position, None if owner is function else start)
            if isinstance(owner, Function | Block | Instr)
            else NO_TAG
            for owner, row in zip_longest(owners_in(function), rows)
        ]
        return _Version(self._numbered(rows), tags, parts)

    def _described(self, remark: Remark) -> dict[str, object]:
        callee = remark.instr.subject if remark.instr else None
        return {
            "message": remark.message,
            "place": self._places.of(*remark.position[:2]),
            "column": remark.position.column,
            "function": remark.function.name if remark.function else None,
            "identity": self._tags.identity(remark.instr),
            "callee": callee.name if isinstance(callee, Function) else None,
            "isMissed": remark.is_missed,
        }

    def _numbered(self, rows: Iterable[Row]) -> list[int]:
        numbers = self._row_numbers
        placed = ((text, self._places.of(*at[:2]) if at else NOWHERE) for text, at in rows)
        return [numbers.setdefault(row, len(numbers)) for row in placed]


def _has_users_code(function: Function) -> bool:
    """As one of the library has, once it is specialised for a lambda."""
    return any(not each.position.in_library for each in function.instructions())


def _parts(function: Function) -> list[object]:
    parts: list[object] = [function, function.result, function.linkage, function.c_type]
    parts += [(each, each.name) for each in function.params]
    for block in function.blocks:
        parts += block, block.label
        parts += [
            (i, i.op, i.dest, i.dest and i.dest.name, i.subject, i.path, i.position, *i.args)
            for i in block.instrs
        ]
        parts += [each for instr in block.instrs for each in instr.blocks]
    return parts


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
