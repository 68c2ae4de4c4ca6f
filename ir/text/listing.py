"""TAC as rows of text that outlast the next pass, and the difference between two such listings."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Final, NamedTuple

from toyc.ir.module import Function, Instr, Module
from toyc.ir.position import Position
from toyc.ir.text import printer
from toyc.ir.text.differences import Edit, edits
from toyc.ir.text.selection import select, shown_functions

DECLARATIONS: Final = ""
"""Types, externs and globals are listed as if they were a function of this name."""

_CONTEXT: Final = 3


class Row(NamedTuple):
    text: str
    position: Position | None = None


Listing = dict[str, list[Row]]
"""By the name of the function. The user's come before the library's."""


def list_module(module: Module, with_library: bool = True, is_sound: bool = True) -> Listing:
    shown = sorted(shown_functions(module, with_library), key=lambda each: each.in_library)
    return {
        DECLARATIONS: list_declarations(module, with_library),
        **{each.name: list_function(each, is_sound) for each in shown},
    }


def list_declarations(module: Module, with_library: bool) -> list[Row]:
    return [row for paragraph in declaration_paragraphs(module, with_library) for row in paragraph]


def declaration_paragraphs(module: Module, with_library: bool) -> list[list[Row]]:
    shown = select(module, with_library)
    return [
        [Row(printer.print_type_declaration(each)) for each in shown.types],
        [Row(printer.print_extern(each), each.position) for each in shown.externs],
        [Row(printer.print_global(each), each.position) for each in shown.globals],
    ]


def list_function(function: Function, is_sound: bool = True) -> list[Row]:
    """It may be ill-formed, since that is when a listing is most wanted."""
    lines = printer.function_lines(function, printer.print_instruction if is_sound else _anyhow)
    places = ((text, getattr(owner, "position", None)) for owner, text in lines)
    return [Row(text, at if isinstance(at, Position) else None) for text, at in places]


def _anyhow(instr: Instr, _: bool) -> str:
    """Without types, which a broken jump would add to all the blocks that it cuts off."""
    try:
        return printer.print_instruction(instr)
    except (AttributeError, LookupError, TypeError):
        return repr(instr)


def print_diff(before: Listing, after: Listing) -> str:
    """In the unified form, with each hunk under its function's name. Positions do not count."""
    lines: list[str] = []
    for name in {**after, **before}:
        old, new = ([row.text for row in each.get(name, ())] for each in (before, after))
        for hunk in _hunks(edits(old, new)) if old != new else ():
            lines += f"@@ {f'@{name}' if name else 'declarations'} @@", *_hunk_lines(old, hunk)
    return "".join(f"{line}\n" for line in lines)


def _hunks(changes: list[Edit[str]]) -> list[list[Edit[str]]]:
    hunks: list[list[Edit[str]]] = []
    end = 0
    for change in changes:
        if not hunks or change.start - end > 2 * _CONTEXT:
            hunks.append([])
        hunks[-1].append(change)
        end = change.start + change.removed
    return hunks


def _hunk_lines(old: list[str], hunk: list[Edit[str]]) -> Iterator[str]:
    done = max(0, hunk[0].start - _CONTEXT)
    for start, removed, added in hunk:
        yield from (f" {line}" for line in old[done:start])
        yield from (f"-{line}" for line in old[start : start + removed])
        yield from (f"+{line}" for line in added)
        done = start + removed
    yield from (f" {line}" for line in old[done : done + _CONTEXT])
