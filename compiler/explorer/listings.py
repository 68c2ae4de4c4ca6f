"""The rows of the source pane and of the front end's panes, each with its place in the source."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from toyc.compiler.explorer.places import NOWHERE, Places
from toyc.compiler.parsing.tokens import Token
from toyc.compiler.source import Source
from toyc.ir.text import spelling

_LEADING_POSITION = re.compile(r"(\d+):\d+ ")
_TRAILING_POSITION = re.compile(r"(?<=[ @:])(\d+):\d+$")
_TAC_POSITION = re.compile(
    rf"; (?:({spelling.BARE_FILE.pattern}|{spelling.QUOTED_NAME.pattern}):)?(\d{{1,9}}):\d+ *$"
)
_FILLED_LINE = re.compile(r"\S(?:.*\S)?")

Piece = tuple[int, int, str]
"""A stretch of text, and its kind as `highlight` names them."""


class Section(NamedTuple):
    """The rows of one function."""

    name: str
    start: int
    end: int


class Listing(NamedTuple):
    lines: list[str]
    places: list[int]
    sections: Sequence[Section] = ()


def list_dump(text: str, file: str, other_files: Collection[str], places: Places) -> Listing:
    """A row is linked if it starts or ends with `LINE:COLUMN`.

    One that ends with `@FILE:1:1` says that the rows from there on are about that file.
    """
    listing = Listing(text.removesuffix("\n").split("\n"), [])
    for line in listing.lines:
        if line.endswith(":1:1"):
            file = next((name for name in other_files if line.endswith(f"@{name}:1:1")), file)
        found = _LEADING_POSITION.match(line) or _TRAILING_POSITION.search(line)
        listing.places.append(places.of(file, int(found[1])) if found else NOWHERE)
    return listing


def list_source(source: Source, places: Places) -> Listing:
    lines = source.text.removesuffix("\n").split("\n")
    return Listing(lines, [places.of(source.name, row + 1) for row in range(len(lines))])


def list_tac_source(source: Source, places: Places) -> Listing:
    """A line of a dump names the place that it came from, and so does all that is made of it."""
    listing = list_source(source, places)
    function_file = source.name
    for row, line in enumerate(listing.lines):
        found = _TAC_POSITION.search(line)
        named = found[1] if found else None
        if named and named.startswith("`"):
            named = spelling.unquote(named)
        if line.lstrip().startswith(("func ", "export func ")):
            function_file = named or source.name
        if found:
            listing.places[row] = places.of(named or function_file, int(found[2]))
    return listing


def colour_source(source: Source, tokens: Sequence[Token]) -> list[list[Piece]]:
    """Each line's pieces. The language's own lexer knows best, and what it skips is a comment."""
    rows: list[list[Piece]] = [[] for _ in range(source.text.count("\n") + 1)]
    for start, end, kind in _pieces(source, tokens):
        for found in _FILLED_LINE.finditer(source.text, start, end):
            line, column = source.locate(found.start())
            rows[line - 1].append((column - 1, column - 1 + len(found[0]), kind))
    return rows


def _pieces(source: Source, tokens: Sequence[Token]) -> Iterator[Piece]:
    done = 0
    for token, following in pairwise(tokens):  # The last is the empty END.
        yield done, token.span.start, "comment"
        done = token.span.end
        if kind := _kind(token, following):
            yield token.span.start, done, kind
    yield done, len(source.text), "comment"


def _kind(token: Token, following: Token) -> str | None:
    text = token.span.text
    if token.kind == "NAME":
        return "type" if text[0].isupper() else "function" if following.kind == "(" else None
    if token.kind == text:
        return "keyword" if text.isalpha() else None
    if "STRING" in token.kind or isinstance(token.value, bytes) or text.startswith("'"):
        return "string"
    return "number" if text.removeprefix(".")[:1].isdigit() else None
