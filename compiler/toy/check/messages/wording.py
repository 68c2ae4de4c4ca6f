"""Pieces of the checker's messages."""

from __future__ import annotations

from toyc.compiler.diagnostics import Note
from toyc.compiler.source import Span
from toyc.compiler.toy.check.infer.unification import resolve
from toyc.compiler.toy.typed.types import Type
from toyc.ir.position import LIBRARY_FOLDER

_LONGEST_QUOTE = 120


def quote(what: Type | str) -> str:
    """A type or a piece of source as it stands in a message."""
    text = what if isinstance(what, str) else str(resolve(what))
    start = text[:_LONGEST_QUOTE].partition("\n")[0]
    return f"`{text}`" if start == text else f"`{start}...`"


def count(number: int, noun: str) -> str:
    return f"{number or 'no'} {noun}{'' if number == 1 else 's'}"


def note_at(span: Span | None, message: str) -> list[Note]:
    """A note, unless it would point into the library, where the user has nothing to change."""
    if span is None or span.source.name.startswith(LIBRARY_FOLDER):
        return []
    return [Note(span, message)]
