"""Renaming, which is refused unless the program goes on meaning the same."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from toyc.compiler.ide.project import Checked, Project, in_library
from toyc.compiler.ide.references import Place, is_at, programs_near, uses
from toyc.compiler.source import Span
from toyc.compiler.toy.syntax.lexer import KEYWORDS
from toyc.compiler.toy.typed.declarations import Function, Module
from toyc.compiler.toy.typed.index import Definition

_CALLED_BY_NAME = ("main", "to_string")


class Refusal(Exception):
    pass


def renamable(project: Project, path: Path, offset: int) -> tuple[Span, Definition]:
    """The name at an offset, or `Refusal`."""
    if not (named := project.checked(path).name_at(offset)):
        raise Refusal("there is no name of the program's here")
    span, definition = named
    if _is_alias(span, definition):
        return named
    if isinstance(definition, Module):
        raise Refusal("a module has its file's name: rename that, or write `as` in the `use`")
    if in_library(Path(definition.span.source.path)) or span.text == "self":
        raise Refusal(f"`{span.text}` is not the program's to rename")
    if isinstance(definition, Function) and definition.c_type and definition.symbol == span.text:
        raise Refusal(f"C knows `{span.text}` by that name")
    _check_not_special(span.text, definition)
    return named


def rename(project: Project, path: Path, offset: int, name: str) -> list[Span]:
    """The places at which to write the new name, or `Refusal`."""
    project.refresh()
    span, definition = renamable(project, path, offset)
    if not name.isidentifier() or name in KEYWORDS or name == "_":
        raise Refusal(f"`{name}` cannot be a name")
    is_alias = _is_alias(span, definition)
    if not is_alias:
        _check_not_special(name, definition)
    programs = programs_near(project, path, definition)
    declarations = {} if is_alias else _kin(definition, programs)
    found = uses(programs, is_at({Place.of(definition.span), *declarations})) | declarations
    spans = {
        place: each
        for place, each in sorted(found.items(), key=lambda item: item[0])
        if each.text == span.text and (not is_alias or place.path == Place.of(span).path)
    }
    _check_all_was_seen(programs, span.text)
    _check_meaning_stays(project, programs, spans, name)
    return [*spans.values()]


def _is_alias(span: Span, definition: Definition) -> bool:
    is_module = isinstance(definition, Module)
    return span.text != (Path(definition.span.source.path).stem if is_module else definition.name)


def _check_not_special(name: str, definition: Definition) -> None:
    if name in _CALLED_BY_NAME and isinstance(definition, Function):
        raise Refusal(f"a function called `{name}` runs without a call that names it")


def _kin(definition: Definition, programs: list[Checked]) -> dict[Place, Span]:
    """Its declaration; and for a method, those that interfaces tie to it."""
    kin = {Place.of(definition.span): definition.span}
    groups = [*_tied_methods(definition.name, programs)] if isinstance(definition, Function) else []
    while joined := [group for group in groups if group.keys() & kin.keys()]:
        groups = [group for group in groups if group not in joined]
        kin |= {place: span for group in joined for place, span in group.items()}
    return kin


def _tied_methods(name: str, programs: list[Checked]) -> Iterator[dict[Place, Span]]:
    modules = (module for each in programs if each.program for module in each.program.modules)
    for declaration in (each for module in modules for each in module.types):
        methods = (owner.functions.get(name) for owner in (declaration, *declaration.interfaces))
        yield {Place.of(each.span): each.span for each in methods if each and not each.inherits}


def _check_all_was_seen(programs: list[Checked], old: str) -> None:
    """An error can hide a use from the checker, which would then keep its old name."""
    for diagnostic in (each for program in programs for each in program.diagnostics):
        span = diagnostic.span
        if diagnostic.severity == "error" and span and old in span.source.text:
            raise Refusal(f"mend this first: {span.position}: {diagnostic.message}")


def _check_meaning_stays(
    project: Project, programs: list[Checked], spans: dict[Place, Span], name: str
) -> None:
    by_file: dict[Path, list[Span]] = defaultdict(list)
    for place, span in spans.items():
        by_file[place.path].append(span)
    texts = {path: _replaced(each, name) for path, each in by_file.items()}
    for old in programs:
        new = project.check_with(old.path, texts)
        errors = [each for each in new.diagnostics if each.severity == "error"]
        if errors and not old.has_errors:
            raise Refusal(f"that would be an error: {errors[0].message}")
        if _bindings(old) != _bindings(new):
            raise Refusal(f"`{name}` would hide another name, or be hidden by one")


def _replaced(spans: Iterable[Span], name: str) -> str:
    parts: list[str] = []
    done, text = 0, ""
    for source, start, end in spans:
        text = source.text
        parts += text[done:start], name
        done = end
    return "".join([*parts, text[done:]])


def _bindings(checked: Checked) -> list[int]:
    """For each use in order, the number of the first use of the same definition."""
    found = checked.program.names.all_uses() if checked.program else []
    firsts: dict[int, int] = {}
    ordered = sorted(found, key=lambda use: (use[0].source.name, use[0].start))
    once = dict(ordered)
    return [firsts.setdefault(id(definition), n) for n, definition in enumerate(once.values())]
