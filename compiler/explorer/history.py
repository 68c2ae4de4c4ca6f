"""The TAC after every stage and pass, kept as the changes that each made to each function."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from toyc.compiler.explorer.differences import edits
from toyc.compiler.explorer.places import NOWHERE, Places
from toyc.ir.module import Function, Module
from toyc.ir.remarks import Remark
from toyc.ir.text import printer
from toyc.ir.text.outline import outline
from toyc.ir.text.selection import Selection, select

DECLARATIONS = ""
"""Types, externs and globals are kept as if they were a function of this name."""

_Row = tuple[str, int]
"""Its text and its place."""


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
        self._row_numbers: dict[_Row, int] = {}
        self._latest: dict[str, list[int]] = {}
        self._steps: list[dict[str, object]] = []
        self._functions: dict[str, int] = {}

    def add_step(
        self, name: str, summary: str, module: Module, remarks: Iterable[Remark], *, is_pass: bool
    ) -> None:
        """Note what has changed in the module since the last step."""
        shown = select(module, self._with_library)
        current = {DECLARATIONS: self._numbered(self._declaration_rows(shown))}
        shapes = {}
        for function in shown.functions:
            self._functions.setdefault(function.name, self._places.of(*function.position[:2]))
            current[function.name] = self._numbered(self._function_rows(function))
            if current[function.name] != self._latest.get(function.name):
                shapes[function.name] = _shape(function)
        changes = [
            {"name": each, "edits": edits(old, new), "blocks": shapes.get(each, [])}
            for each in {**self._latest, **current}
            if (old := self._latest.get(each, [])) != (new := current.get(each, []))
        ]
        self._latest = current
        notes = [
            {"place": self._places.of(*remark.position[:2]), "message": remark.message}
            for remark in sorted(set(remarks))
        ]
        step = {"name": name, "summary": summary, "isPass": is_pass}
        self._steps.append({**step, "changes": changes, "remarks": notes})

    def data(self) -> dict[str, object]:
        return {
            "lines": [text for text, _ in self._row_numbers],
            "places": [place for _, place in self._row_numbers],
            "functions": [{"name": name, "place": at} for name, at in self._functions.items()],
            "steps": self._steps,
        }

    def _numbered(self, rows: Iterable[_Row]) -> list[int]:
        numbers = self._row_numbers
        return [numbers.setdefault(row, len(numbers)) for row in rows]

    def _declaration_rows(self, shown: Selection) -> Iterator[_Row]:
        for declared in shown.types:
            yield printer.print_type_declaration(declared), NOWHERE
        for extern in shown.externs:
            yield printer.print_extern(extern), self._places.of(*extern.position[:2])
        for variable in shown.globals:
            yield printer.print_global(variable), self._places.of(*variable.position[:2])

    def _function_rows(self, function: Function) -> Iterable[_Row]:
        places = [self._places.of(*function.position[:2])]
        for block in function.blocks:
            places += [NOWHERE, *(self._places.of(*each.position[:2]) for each in block.instrs)]
        lines = printer.print_function(function, positions=False).removesuffix("\n").split("\n")
        return zip(lines, [*places, NOWHERE], strict=True)


def _shape(function: Function) -> list[_BlockShape]:
    loops = outline(function)
    numbers = {block: number for number, block in enumerate(function.blocks)}
    return [
        _BlockShape(
            len(block.instrs),
            [numbers[each] for each in block.successors],
            numbers[loop] if (loop := loops.loop_of.get(block)) else None,
            numbers[outer] if (outer := loops.outer.get(block)) else None,
        )
        for block in function.blocks
    ]
