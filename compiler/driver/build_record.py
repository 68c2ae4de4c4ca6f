"""The record of a whole build, by which the next one can tell that it has nothing to do.

Its key has the options and the tools. It lists every source that the build read, with a digest, and
every place where it looked for a module. If all those are as they were, so is the result. A link
that takes in anything of the user's is always run again, so then the record stops at the objects.
"""

from __future__ import annotations

import json
import os
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any, Literal, NamedTuple

from toyc.backend.errors import LlvmFault
from toyc.backend.link.references import Import
from toyc.compiler.diagnostics import CompileError, Diagnostic, Note
from toyc.compiler.driver.compilation import Compilation, Text
from toyc.compiler.driver.options import Emit
from toyc.compiler.driver.resources import BuildResources
from toyc.compiler.source import Source, Span
from toyc.compiler.workspace import Workspace
from toyc.ir.position import Position
from toyc.system.errors import BuildError


class Product(NamedTuple):
    files: Sequence[bytes]
    code_generator: Literal["llc", "embedded"] | None
    imports: Sequence[Import] | None = None
    """Given if the files are objects that have yet to be linked."""


class BuildRecord:
    def __init__(self, compilation: Compilation, resources: BuildResources, kind: Emit) -> None:
        self._compilation = compilation
        self._store = resources.store = compilation.reuse.store
        self._key = None
        program = compilation.program
        can_be_read_again = isinstance(program, Text) or os.path.isfile(program)
        is_on_disk = can_be_read_again and not compilation.options.unsaved
        # A library's header is made from the module, which a record does not hold.
        may_skip = compilation.reuse.may_skip_stages and not compilation.options.is_library
        if self._store and is_on_disk and may_skip:
            # A tool that is missing is reported in its turn, after the program's own errors.
            with suppress(BuildError, OSError, LlvmFault):
                self._key = self._store.key(*self._settings(resources, kind))

    def _settings(self, resources: BuildResources, kind: Emit) -> list[object]:
        compilation, options = self._compilation, self._compilation.options
        toolchains = [*map(resources.toolchain, options.chosen_targets())]
        return [
            kind,
            options.tests,
            compilation.reuse.place,
            compilation.program[:2] if isinstance(compilation.program, Text) else None,
            compilation.workspace.module_folders,
            None if options.passes is None else [*options.passes],
            [each.identity for each in toolchains],
            [each.linker_identity for each in toolchains if kind == "executable"],
        ]

    def recall(self) -> dict[str, Product]:
        """Each target's product, with its diagnostics told again; or nothing."""
        compilation = self._compilation
        if not (self._store and self._key) or compilation.observer.watches_steps:
            return {}
        if not (entry := self._store.get(self._key)):
            return {}
        sources, sought, diagnostics, products = json.loads(entry[0])
        if not (workspace := self._read_again(sources, sought)):
            return {}
        compilation.workspace = workspace
        compilation.tell([_read_diagnostic(each, workspace) for each in diagnostics])
        files = iter(entry[1:])
        return {
            name: Product([next(files) for _ in range(count)], generator, _read_imports(imports))
            for name, count, generator, imports in products
        }

    def keep(self, products: dict[str, Product]) -> None:
        if not (self._store and self._key):
            return
        workspace = self._compilation.workspace
        record = [
            [(each.path, each.name, _digest(each)) for each in workspace.sources.values()],
            [(str(path), found) for path, found in workspace.sought.items()],
            [*map(_diagnostic_row, self._compilation.told)],
            [
                (name, len(files), generator, imports)
                for name, (files, generator, imports) in products.items()
            ],
        ]
        files = (file for product in products.values() for file in product.files)
        self._store.put(self._key, [json.dumps(record).encode(), *files])

    def _read_again(self, sources: Sequence[Any], sought: Sequence[Any]) -> Workspace | None:
        """The workspace as the recorded build left it, if nothing has changed."""
        workspace = Workspace(self._compilation.workspace.module_folders)
        if any(workspace.find(Path(path)) != found for path, found in sought):
            return None
        (_, _, main_digest), *others = sources
        with suppress(CompileError):
            if _digest(self._compilation.read_into(workspace)) == main_digest and all(
                _digest(workspace.read(Path(path), name)) == digest for path, name, digest in others
            ):
                return workspace
        return None


def _digest(source: Source) -> str:
    return sha256(source.text.encode()).hexdigest()


def _diagnostic_row(diagnostic: Diagnostic) -> object:
    def span_row(span: Span | None) -> object:
        return span and (span.source.name, span.start, span.end)

    notes = [(span_row(span), message) for span, message in diagnostic.notes]
    return (
        diagnostic.severity,
        diagnostic.message,
        span_row(diagnostic.span),
        diagnostic.help,
        notes,
    )


def _read_diagnostic(row: Any, workspace: Workspace) -> Diagnostic:
    def span(name: str, start: int, end: int) -> Span:
        return Span(workspace.sources[name], start, end)

    severity, message, place, help, notes = row
    read = tuple(Note(span(*where), text) for where, text in notes)
    return Diagnostic(severity, message, place and span(*place), help, read)


def _read_imports(rows: Any) -> list[Import] | None:
    return rows and [Import(symbol, Position(*at[:3]), types) for symbol, at, types in rows]
