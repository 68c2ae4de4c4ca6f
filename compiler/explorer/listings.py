"""The rows of the source pane and of the front end's panes, each with its place in the source."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from toyc.compiler.explorer.places import NOWHERE, Places
from toyc.compiler.source import Source

_LEADING_POSITION = re.compile(r"(\d+):\d+ ")
_TRAILING_POSITION = re.compile(r"(?<=[ @:])(\d+):\d+$")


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
