"""What a front end is handed: a way to read files, and somewhere to report."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from toyc.compiler.diagnostics import CompileError, Reporter
from toyc.compiler.source import Source, Span
from toyc.ir.position import LIBRARY_FOLDER

if TYPE_CHECKING:
    from toyc.compiler.database import Database


class Workspace:
    """The sources and diagnostics of one compilation."""

    def __init__(
        self, module_folders: Sequence[Path] = (), unsaved: Mapping[str, str] = {}
    ) -> None:
        self.module_folders = tuple(module_folders)
        self.report = Reporter()
        self.sources: dict[str, Source] = {}
        """Every source so far, by its `name`."""
        self.files_read: list[Path] = []
        """No output may replace one of these."""
        self.sought: dict[Path, str | None] = {}
        """What `find` has answered. If an answer would differ, so may the program."""
        self.database: Database | None = None
        """With one, the work on an item that is known to it may be put off or left out."""
        self.trees: dict[tuple[str, str], Any] | None = None
        """Modules' trees, for a tool that keeps them from one compilation to the next."""
        self.is_being_typed = False
        """Whether it is an editor's, and so broken most of the time."""
        self._unsaved = {os.path.realpath(path): text for path, text in unsaved.items()}

    @property
    def users_sources(self) -> list[Source]:
        return [each for each in self.sources.values() if not each.name.startswith(LIBRARY_FOLDER)]

    @property
    def users_files(self) -> list[Path]:
        paths = {each.path for each in self.users_sources}
        return [path for path in self.files_read if str(path) in paths]

    def find(self, path: Path) -> str | None:
        """If there is such a file, a name that it has however it is reached."""
        real = os.path.realpath(path)
        self.sought[path] = real if real in self._unsaved or os.path.isfile(path) else None
        return self.sought[path]

    def read(self, path: Path, name: str, wanted_at: Span | None = None) -> Source:
        """Read a source file, or raise `CompileError`."""
        if self._unsaved and (text := self._unsaved.get(os.path.realpath(path))) is not None:
            return self.decode(text.encode(errors="surrogatepass"), str(path), name)
        try:
            data = path.read_bytes()
        except OSError as error:
            self.report.error(wanted_at, f"cannot read {path}: {error.strerror}")
            raise CompileError(self.report.diagnostics) from None
        self.files_read.append(path)
        return self.decode(data, str(path), name)

    def decode(self, data: bytes, path: str, name: str) -> Source:
        """Add a source from its bytes, or raise `CompileError`."""
        try:
            source = self.sources[name] = Source(data.decode("utf-8-sig"), path, name)
        except UnicodeDecodeError as error:
            readable = Source(error.object.decode("utf-8", "replace"), path, name)
            start = len(Source(error.object[: error.start].decode("utf-8"), path).text)
            self.report.error(
                Span(readable, start, start + 1),
                f"this file is not UTF-8 text: it holds the byte 0x{error.object[error.start]:02x}",
                help="save the file with the encoding UTF-8",
            )
            raise CompileError(self.report.diagnostics) from None
        return source
