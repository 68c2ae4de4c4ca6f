"""Between the editor's URIs and positions, and paths and offsets."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from lsprotocol import types as lsp
from pygls.uris import from_fs_path, to_fs_path

from toyc.compiler.database import digest
from toyc.compiler.diagnostics import Edit
from toyc.compiler.ide.project import Project, real
from toyc.compiler.source import Source, Span

_ENDINGS = {"toy": ".toy", "kal": ".kal", "kaleidoscope": ".kal", "tac": ".tac"}
_UNITS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
_BYTE_ORDER_MARK = re.compile("^\ufeff")


class Documents:
    def __init__(self, project: Project, encoding: str) -> None:
        self.project = project
        self._codec, self._unit = _UNITS[encoding]
        self._paths: dict[str, Path] = {}
        self._texts: dict[str, str] = {}
        self._crlf: set[str] = set()

    def open(self, uri: str, language: str, text: str) -> None:
        """A buffer that has no file stands in the project's folder, so that it finds modules."""
        path = self.path(uri)
        if not uri.startswith("file:") or path.suffix.lower() not in ("", *_ENDINGS.values()):
            folder = (
                path.parent if uri.startswith("file:") else [*self.project.folders, Path.cwd()][0]
            )
            path = folder / f"unsaved-{digest(uri)[:8]}{_ENDINGS.get(language, '.toy')}"
        self._paths[uri] = path
        self._crlf.discard(uri)
        self._set_text(uri, text)

    def change(self, uri: str, change: lsp.TextDocumentContentChangeEvent) -> None:
        if uri not in self._texts:
            return
        text = change.text
        if isinstance(change, lsp.TextDocumentContentChangePartial):
            old = Source(self._texts[uri], "")
            start, end = (self.offset_in(old, at) for at in (change.range.start, change.range.end))
            text = old.text[:start] + text + old.text[end:]
        self._set_text(uri, text)

    def close(self, uri: str) -> None:
        self.project.set_text(self.path(uri), None)
        self._paths.pop(uri, None)
        self._texts.pop(uri, None)

    def _set_text(self, uri: str, text: str) -> None:
        self._texts[uri] = text
        if "\r\n" in text:
            self._crlf.add(uri)
        # The editor counts it as a character.
        self.project.set_text(self._paths[uri], _BYTE_ORDER_MARK.sub(" ", text))

    def line_end(self, uri: str) -> str:
        return "\r\n" if uri in self._crlf else "\n"

    def path(self, uri: str) -> Path:
        return self._paths.get(uri) or Path(to_fs_path(uri) or "unknown").absolute()

    def uri(self, path: str | Path) -> str:
        """An open file's is the one that the editor gave."""
        known = (uri for uri, each in self._paths.items() if real(each) == real(path))
        return next(known, None) or from_fs_path(str(real(path))) or ""

    # ---- Positions

    def offset(self, uri: str, position: lsp.Position) -> int:
        return self.offset_in(self.project.source(self.path(uri)), position)

    def offset_in(self, source: Source, position: lsp.Position) -> int:
        if position.line >= len(source.lines):
            return len(source.text)
        line = source.lines[position.line]
        column = min(position.character, len(line))
        while (excess := self._width(line[:column]) - position.character) > 0:
            column -= -(-excess * self._unit // 4)  # No character takes over four bytes.
        return source.offset(position.line + 1, column + 1)

    def position(self, source: Source, offset: int) -> lsp.Position:
        line, column = source.locate(offset)
        return lsp.Position(line - 1, self._width(source.line(line)[: column - 1]))

    def range(self, span: Span) -> lsp.Range:
        return lsp.Range(*(self.position(span.source, at) for at in (span.start, span.end)))

    def location(self, span: Span) -> lsp.Location:
        return lsp.Location(self.uri(span.source.path), self.range(span))

    def edit(self, edits: Iterable[Edit]) -> lsp.WorkspaceEdit:
        changes: dict[str, list[lsp.TextEdit]] = {}
        uri_of = cache(self.uri)
        for text, span in edits:
            assert span is not None
            uri = uri_of(span.source.path)
            new = text.replace("\n", self.line_end(uri))
            changes.setdefault(uri, []).append(lsp.TextEdit(self.range(span), new))
        return lsp.WorkspaceEdit(changes=changes)

    def _width(self, text: str) -> int:
        return len(text.encode(self._codec, "surrogatepass")) // self._unit
