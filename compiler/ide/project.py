"""The texts that an editor has open, and what the checker makes of them."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from toyc.compiler.database import Database
from toyc.compiler.diagnostics import CompileError, Diagnostic, Reporter
from toyc.compiler.driver import api
from toyc.compiler.driver.discovery import toy_files
from toyc.compiler.driver.options import Options
from toyc.compiler.source import Source, Span
from toyc.compiler.toy.syntax import ast
from toyc.compiler.toy.syntax.lexer import tokenize
from toyc.compiler.toy.syntax.parser import parse
from toyc.compiler.toy.typed.declarations import Program
from toyc.compiler.toy.typed.index import Definition
from toyc.runtime import STD_FOLDER


class Checked(NamedTuple):
    """A file as the main one of a program. That is sound, since no module sees its importers."""

    path: Path
    program: Program | None
    diagnostics: Sequence[Diagnostic]

    @property
    def has_errors(self) -> bool:
        return any(each.severity == "error" for each in self.diagnostics)

    def name_at(self, offset: int) -> tuple[Span, Definition] | None:
        """A cursor just after a name is on it too."""
        if not self.program:
            return None
        names = self.program.names
        return names.name_at(self.path.name, offset) or names.name_at(self.path.name, offset - 1)


def real(path: str | Path) -> Path:
    return Path(os.path.realpath(path))


def is_toy(path: Path) -> bool:
    return path.suffix.lower() in (".toy", "")


def in_library(path: Path) -> bool:
    return real(path).parent == real(STD_FOLDER)


class Project:
    def __init__(self, folders: Sequence[Path] = (), module_folders: Sequence[Path] = ()) -> None:
        self.folders = folders
        """Where to look for the files that use a module."""
        self.module_folders = module_folders
        self.database = Database()
        self.open: dict[Path, Source] = {}
        self._checked: dict[Path, Checked] = {}

    def set_text(self, path: Path, text: str | None) -> None:
        """None closes the file."""
        if text is None:
            self.open.pop(path, None)
        else:
            self.open[path] = Source(text, str(path), path.name)
        self.refresh()

    def refresh(self) -> None:
        """Any file may have changed."""
        self._checked.clear()

    def source(self, path: Path) -> Source:
        """One that cannot be read is empty."""
        with suppress(OSError, UnicodeDecodeError):
            return self.open.get(path) or Source(path.read_text("utf-8-sig"), str(path), path.name)
        return Source("", str(path), path.name)

    def tree(self, path: Path) -> ast.File:
        source, report = self.source(path), Reporter()
        with suppress(CompileError):
            tokens = tokenize(source, report, self.database)
            return parse(source, tokens, report, self.database, is_being_typed=True)
        return ast.File(Span(source, 0, 0), [])

    def checked(self, path: Path) -> Checked:
        if path not in self._checked:
            self._checked[path] = self.check_with(path, {})
        return self._checked[path]

    def check_with(self, path: Path, texts: Mapping[Path, str]) -> Checked:
        """As if these files had these texts."""
        options = Options(
            default_ending=".toy",
            module_folders=self.module_folders,
            database=self.database,
            unsaved={real(each): source.text for each, source in self.open.items()}
            | {real(each): text for each, text in texts.items()},
        )
        if is_toy(path):
            return Checked(path, *api.analyse(path, options))
        try:
            return Checked(path, None, api.check(path, options))
        except CompileError as error:
            return Checked(path, None, error.diagnostics)

    def files(self, near: Path | None = None) -> list[Path]:
        """The user's TOY files. Outside the project's folders, those beside `near` count too."""
        found = {real(path): path for path in self._on_disk(near)}
        found |= {real(path): path for path in self.open if is_toy(path)}
        return [path for path in found.values() if not in_library(path)]

    def _on_disk(self, near: Path | None) -> Iterator[Path]:
        folders = [each for each in (*self.folders, *self.module_folders) if each.is_dir()]
        yield from toy_files(folders, is_strict=False)
        if near and not any(near.is_relative_to(folder) for folder in self.folders):
            yield from near.parent.glob("*.toy")
