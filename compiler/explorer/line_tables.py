"""Ties each row of LLVM IR or assembly to a source line.

Asking LLVM for line tables now and then changes the code. So a pane shows a real build, and the
lines come from a twin that was built with line tables: a row takes the line of the like row in the
same function of the twin.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from toyc.compiler.explorer.listings import Listing, Section
from toyc.compiler.explorer.places import NOWHERE, Places
from toyc.ir.text.differences import pair_up


class Reader(NamedTuple):
    """How to read one notation."""

    start: re.Pattern[str]
    """Finds the row that opens a function, and its symbol."""
    end: re.Pattern[str]
    noise: re.Pattern[str]
    """What may differ between a row and its twin."""
    locate: Callable[[Sequence[str], Places], Iterator[int]]
    """The place of each row of a twin."""


def list_code(
    text: str, twin: str, reader: Reader, names: Mapping[str, str], places: Places
) -> Listing:
    """`names` gives the TAC function for each symbol."""
    lines, twin_lines = (each.strip("\n").split("\n") for each in (text, twin))
    twin_places = list(reader.locate(twin_lines, places))
    twin_sections = {section.name: section for section in _sections(twin_lines, reader)}
    found = [NOWHERE] * len(lines)
    sections = []

    def essence(lines: Sequence[str], section: Section) -> list[str]:
        return [reader.noise.sub("", line).strip() for line in lines[section.start : section.end]]

    for section in _sections(lines, reader):
        sections.append(section._replace(name=names.get(section.name, section.name)))
        if other := twin_sections.get(section.name):
            for theirs, ours in pair_up(essence(twin_lines, other), essence(lines, section)):
                found[section.start + ours] = twin_places[other.start + theirs]
    return Listing(lines, found, sections)


def _sections(lines: Sequence[str], reader: Reader) -> Iterator[Section]:
    opened = None
    for row, line in enumerate(lines):
        if found := reader.start.search(line):
            opened = (found[1] or found[2], row)
        elif opened and reader.end.search(line):
            yield Section(*opened, row + 1)
            opened = None


# ---- LLVM IR

_NODE = re.compile(r"!(\d+) = (?:distinct )?!DI\w+\((.*)\)$")
_FIELD = re.compile(r'(\w+): (?:"([^"]*)"|!?(\w+))')
_ATTACHMENT = re.compile(r"!dbg !(\d+)")


def _locate_in_llvm(lines: Sequence[str], places: Places) -> Iterator[int]:
    nodes = {
        found[1]: {name: text or word for name, text, word in _FIELD.findall(found[2])}
        for line in lines
        if (found := _NODE.match(line))
    }
    files = {
        number: _unescape(node["filename"], r"\\([0-9A-Fa-f]{2}|\\)", 16)
        for number, node in nodes.items()
        if "filename" in node
    }
    for line in lines:
        found = _ATTACHMENT.search(line)
        node = nodes.get(found[1], {}) if found else {}
        scope = node if "file" in node else nodes.get(node.get("scope", ""), {})
        file = files.get(scope.get("file", ""))
        yield places.of(file, int(node.get("line", 0))) if file else NOWHERE


# ---- Assembly

_QUOTED = r'"((?:[^"\\]|\\.)*)"'
_FILE = re.compile(rf"\s*\.file\s+(\d+)\s+(?:{_QUOTED}\s+)?{_QUOTED}")
_LOCATION = re.compile(r"\s*\.loc\s+(\d+)\s+(\d+)")
_INSTRUCTION = re.compile(r"\s+[a-z]")
_END_OF_FUNCTION = re.compile("-- End function$")


def _locate_in_assembly(lines: Sequence[str], places: Places) -> Iterator[int]:
    files = {}
    place = NOWHERE
    for line in lines:
        if found := _FILE.match(line):
            folder = "" if found[2] in (None, ".") else f"{found[2]}/"
            files[found[1]] = _unescape(folder + found[3], r"\\([0-7]{3}|.)", 8)
        elif found := _LOCATION.match(line):
            place = places.of(files[found[1]], int(found[2]))
        elif _END_OF_FUNCTION.search(line):
            place = NOWHERE
        yield place if _INSTRUCTION.match(line) else NOWHERE


def _unescape(text: str, escape: str, base: int) -> str:
    """A file's name, in which LLVM has written bytes as numbers."""

    def byte(found: re.Match[bytes]) -> bytes:
        return bytes([int(found[1], base)]) if len(found[1]) > 1 else found[1]

    return re.sub(escape.encode(), byte, text.encode()).decode(errors="replace")


READERS = {
    "llvm": Reader(
        start=re.compile(r'^define [^@]*@(?:"([^"]*)"|([-\w$.]+))'),
        end=re.compile("^}"),
        noise=re.compile(r",? ![\w.]+ !\d+| #\d+"),
        locate=_locate_in_llvm,
    ),
    "asm": Reader(
        start=re.compile(r'-- Begin function (?:"([^"]*)"|(\S+))$'),
        end=_END_OF_FUNCTION,
        noise=re.compile(r"\s(?:[#;@]|//) .*|(?<=Ltmp)\d+"),
        locate=_locate_in_assembly,
    ),
}
