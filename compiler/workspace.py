"""What a front end is handed: a way to read files, and somewhere to report."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from toyc.compiler.diagnostics import CompileError, Reporter
from toyc.compiler.source import Source, Span


class Workspace:
    """The sources and diagnostics of one compilation."""

    def __init__(self, module_folders: Sequence[Path] = ()) -> None:
        self.module_folders = tuple(module_folders)
        self.report = Reporter()
        self.sources: dict[str, Source] = {}
        """Every source so far, by its `name`."""
        self.files_read: list[Path] = []
        """No output may replace one of these."""

    def read(self, path: Path, name: str, wanted_at: Span | None = None) -> Source:
        """Read a source file, or raise `CompileError`."""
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
