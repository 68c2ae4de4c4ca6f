"""Finding and parsing the user's modules, and putting them in the order in which they run."""

from __future__ import annotations

import os
from collections.abc import Iterator
from itertools import count
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from toyc.compiler.diagnostics import Fix, Note, after, before
from toyc.compiler.parsing.fields import Fields
from toyc.compiler.toy.check.resolve.files import parse_file
from toyc.compiler.toy.check.resolve.library import PUBLIC_MODULES
from toyc.compiler.toy.check.resolve.namespace import Import, Namespace
from toyc.compiler.toy.check.session import Session
from toyc.compiler.toy.syntax import ast
from toyc.compiler.toy.typed.declarations import Module
from toyc.compiler.workspace import Workspace


class LoadedFile(NamedTuple):
    namespace: Namespace
    imports: dict[ast.Use, Import]
    """A `use` that is in error is left out."""


class _Visit(Fields):
    file: LoadedFile
    uses_left: Iterator[ast.Use]
    reached_by: ast.Use | None


def load_modules(session: Session, main: ast.File) -> list[LoadedFile]:
    """Every new module that `main` leads to, each before its importers."""
    return _Loader(session).load(main)


class _Loader:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._by_real_path = session.namespaces
        self._module_names = {each.module.name for each in session.namespaces.values()}
        self._in_progress: dict[Namespace, _Visit] = {}
        """The chain of imports from the main file to the one being read."""

    def load(self, main: ast.File) -> list[LoadedFile]:
        source = main.span.source
        self._enter(main, Path(source.path), PurePosixPath(source.name).stem, None)
        loaded = []
        while self._in_progress:
            visit = next(reversed(self._in_progress.values()))
            if use := next(visit.uses_left, None):
                if found := self._import(visit.file.namespace, use):
                    visit.file.imports[use] = found
                    self._note_names(use, found)
            else:
                loaded.append(self._in_progress.popitem()[1].file)
        return loaded

    def _note_names(self, use: ast.Use, found: Import) -> None:
        """A library module is not read until it is needed."""
        for name in filter(None, (use.path[-1], use.alias)):
            self._session.index.module_names.append((name.span, lambda: found.load().module))

    def _enter(self, file: ast.File, path: Path, name: str, use: ast.Use | None) -> Namespace:
        name = next(n for n in _variations(name) if n not in self._module_names)
        self._module_names.add(name)
        module = Module(name, file.span.source, is_library=False)
        namespace = Namespace(module, file, path.parent, self._session.library.prelude)
        self._by_real_path[os.path.realpath(path)] = namespace
        uses = (item for item in file.items if isinstance(item, ast.Use))
        self._in_progress[namespace] = _Visit(LoadedFile(namespace, {}), uses, use)
        return namespace

    def _import(self, importer: Namespace, use: ast.Use) -> Import | None:
        stem = "/".join(name.text for name in use.path)
        workspace = self._session.workspace
        folders = [importer.folder, *workspace.module_folders]
        folder = next((f for f in folders if workspace.find(f / f"{stem}.toy")), None)
        if folder is None:
            if stem in PUBLIC_MODULES:
                return self._session.library.lazily(stem)
            self._report_missing(use, stem, folders)
            return None

        path = folder / f"{stem}.toy"
        namespace = self._by_real_path.get(os.path.realpath(path))
        if namespace is importer and stem in PUBLIC_MODULES:  # No file can mean itself.
            return self._session.library.lazily(stem)
        if namespace and namespace in self._in_progress:
            self._report_cycle(namespace, use)
            return None
        if folder is importer.folder and len(self._in_progress) > 1:
            stem = str(PurePosixPath(importer.module.source.name).parent / stem)
        found = namespace or self._read(path, stem, use)
        return Import(lambda: found, is_library=False)

    def _read(self, path: Path, stem: str, use: ast.Use) -> Namespace:
        workspace = self._session.workspace
        stem = next(s for s in _variations(stem) if f"{s}.toy" not in workspace.sources)
        file = parse_file(workspace, path, f"{stem}.toy", use.span)
        return self._enter(file, path, stem.replace("/", "."), use)

    def _report_missing(self, use: ast.Use, stem: str, folders: list[Path]) -> None:
        *parents, last = [name.text for name in use.path]
        nearby = [
            path.stem
            for folder in folders
            if os.path.isdir(inner := folder.joinpath(*parents))
            for path in inner.glob("*.toy")
        ]
        library = next((name for name in (*parents[:1], last) if name in PUBLIC_MODULES), None)
        known = nearby if parents else [*nearby, *PUBLIC_MODULES]
        self._session.report.error(
            use.path[0].span.to(use.path[-1].span),
            f"cannot find the module `{stem.replace('/', '.')}`",
            self._session.guess(last, known, use.path[-1].span)
            or _single_name_advice(self._session.workspace, use, folders)
            or (library and f"`use {library};` loads the library's module")
            or f"put `{stem}.toy` beside this file, or in a folder given with `-I`",
        )

    def _report_cycle(self, start: Namespace, closing: ast.Use) -> None:
        visits = list(self._in_progress.values())
        cycle = visits[[visit.file.namespace for visit in visits].index(start) :]
        names = [visit.file.namespace.module.name for visit in cycle]
        first, *others = [*(visit.reached_by for visit in cycle[1:] if visit.reached_by), closing]
        self._session.report.error(
            first.span,
            f"modules use each other in a cycle: {' -> '.join([*names, names[0]])}",
            notes=[Note(use.span, "the cycle goes on here") for use in others],
        )


def _single_name_advice(workspace: Workspace, use: ast.Use, folders: list[Path]) -> str | None:
    """For `use math.sqrt;`."""
    *parents, last = [name.text for name in use.path]
    stem = "/".join(parents)
    if stem in PUBLIC_MODULES or (stem and any(workspace.find(f / f"{stem}.toy") for f in folders)):
        help = f"single names stand in braces: `use {'.'.join(parents)}.{{{last}}};`"
        names = use.path[-1].span.to((use.alias or use.path[-1]).span)
        return help if use.names else Fix(help, before(names, "{"), after(names, "}"))
    return None


def _variations(name: str) -> Iterator[str]:
    """Files in different folders may have one name, which a compiled program must tell apart."""
    yield name
    for number in count(2):
        yield f"{name}.{number}"
