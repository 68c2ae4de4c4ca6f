"""The uses of a definition in all of a project's files.

Each file that might use it is checked as a program of its own. Every check makes its own objects,
so across them a definition is known by its place.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from toyc.compiler.ide.project import Checked, Project, real
from toyc.compiler.source import Span
from toyc.compiler.toy.typed.declarations import Module, Program, Variable
from toyc.compiler.toy.typed.index import Definition
from toyc.compiler.toy.typed.types import TypeParameter


class Place(NamedTuple):
    path: Path
    start: int
    end: int

    @staticmethod
    def of(span: Span) -> Place:
        return Place(real(span.source.path), span.start, span.end)


def programs_near(project: Project, path: Path, definition: Definition) -> list[Checked]:
    """Enough programs to hold every use. The first is that of `path`."""
    found = [project.checked(path)]
    is_local = isinstance(definition, Variable) and not definition.module
    if is_local or isinstance(definition, TypeParameter):
        return found
    word = definition.name.rpartition(".")[2]
    home = Path(definition.span.source.path).stem
    for file in project.files(near=path):
        covered = (real(m.source.path) for c in found if c.program for m in c.program.modules)
        text = project.source(file).text
        if (word in text or (isinstance(definition, Module) and home in text)) and real(
            file
        ) not in covered:
            found.append(project.checked(file))
    return found


def uses(programs: list[Checked], is_wanted: Callable[[Definition], bool]) -> dict[Place, Span]:
    found = (span for each in programs if each.program for span in _uses(each.program, is_wanted))
    return dict(sorted({Place.of(span): span for span in found}.items(), key=lambda item: item[0]))


def references(project: Project, path: Path, offset: int, with_declaration: bool) -> list[Span]:
    if not (named := project.checked(path).name_at(offset)):
        return []
    _, definition = named
    found = uses(programs_near(project, path, definition), is_at({Place.of(definition.span)}))
    return [definition.span] * with_declaration + [*found.values()]


def is_at(places: set[Place]) -> Callable[[Definition], bool]:
    starts = {place.start for place in places}  # Most fail this, and need no look at the disk.
    return lambda each: each.span.start in starts and Place.of(each.span) in places


def _uses(program: Program, is_wanted: Callable[[Definition], bool]) -> Iterator[Span]:
    return (span for span, definition in program.names.all_uses() if is_wanted(definition))
