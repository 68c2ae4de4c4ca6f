"""The server's life: the texts that are open, and their diagnostics.

All runs on one thread, in the order of arrival. A check is quick enough for that, and so an answer
is always for the text that the editor had when it asked.
"""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeVar

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol, lsp_method
from pygls.uris import to_fs_path

import toyc
from toyc.compiler.diagnostics import Diagnostic
from toyc.compiler.driver.errors import InternalError
from toyc.compiler.driver.threads import on_deep_stack
from toyc.compiler.ide.project import Project, in_library, is_toy, real
from toyc.compiler.lsp.documents import Documents

_PAUSE_SECONDS = 0.002
"""Enough for the next message to be read if it is waiting, so that a burst is checked once."""
_SEVERITIES = {
    "error": lsp.DiagnosticSeverity.Error,
    "warning": lsp.DiagnosticSeverity.Warning,
    "note": lsp.DiagnosticSeverity.Information,
}
_MOST_DIAGNOSTICS = 200

_Handler = TypeVar("_Handler", bound=Callable[..., Any])


class _Protocol(LanguageServerProtocol):
    def structure_message(self, data: dict[str, Any]) -> Any:
        """pygls would leave a request that it cannot read without an answer."""
        try:
            return super().structure_message(data)
        except JsonRpcException as error:
            if "id" in data and "method" in data:
                self._send_response(data["id"], error=error.to_response_error())
            raise

    @lsp_method(lsp.TEXT_DOCUMENT_DID_CHANGE)
    def lsp_text_document__did_change(self, params: lsp.DidChangeTextDocumentParams) -> None:
        """In place of pygls's, which also takes a form feed or U+2028 for a line end."""
        server = self._server
        assert isinstance(server, Server)
        for change in params.content_changes:
            server.documents.change(params.text_document.uri, change)
        server.changed(params.text_document.uri)


class Server(LanguageServer):
    def __init__(self) -> None:
        super().__init__("toyc", toyc.__version__, protocol_cls=_Protocol)
        self.documents = Documents(Project(), "utf-16")
        self.is_shut_down = False
        self.remarks: dict[Path, list[Diagnostic]] = {}
        """Shown with a file's diagnostics, until the next change."""
        self.views: set[Path] = set()
        """The files that it has written to be looked at. Each is only a part of a program."""
        self._stale: list[Path] = []
        self._found: dict[Path, dict[Path, list[Diagnostic]]] = {}
        """What the check of each open file has found, in each file that it read."""
        self._timer: asyncio.TimerHandle | None = None
        self.on(lsp.INITIALIZE)(self._initialize)
        self.on(lsp.SHUTDOWN)(lambda _: setattr(self, "is_shut_down", True))
        self.on(lsp.TEXT_DOCUMENT_DID_OPEN)(self._open)
        self.on(lsp.TEXT_DOCUMENT_DID_CLOSE)(self._close)
        self.on(lsp.TEXT_DOCUMENT_DID_SAVE)(lambda _: self.changed(None))
        self.on(lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES)(lambda _: self.changed(None))

    @property
    def project(self) -> Project:
        return self.documents.project

    def on(self, method: str, options: object = None) -> Callable[[_Handler], _Handler]:
        """Like `feature`, with room for a deep tree. Of other languages, no question is asked."""

        def register(handler: _Handler) -> _Handler:
            def answer(params: Any = None) -> object:
                document = getattr(params, "text_document", None)
                is_question = document and self.protocol.get_result_type(method)
                if document and is_question and not is_toy(self.documents.path(document.uri)):
                    return None
                return on_deep_stack(lambda: handler(params)) if is_question else handler(params)

            self.feature(method, options)(answer)
            return handler

        return register

    def place(self, params: Any) -> tuple[Path, int]:
        uri = params.text_document.uri
        return self.documents.path(uri), self.documents.offset(uri, params.position)

    def _initialize(self, params: lsp.InitializeParams) -> None:
        uris = [each.uri for each in params.workspace_folders or ()] or [self.workspace.root_uri]
        folders = [Path(path) for uri in uris if uri and (path := to_fs_path(uri))]
        settings = params.initialization_options
        named = settings.get("moduleFolders") or () if isinstance(settings, dict) else ()
        module_folders = [[*folders, Path.cwd()][0] / str(each) for each in named]
        encoding = lsp.PositionEncodingKind(self.workspace.position_encoding or "utf-16")
        self.documents = Documents(Project(folders, module_folders), encoding.value)

    def _open(self, params: lsp.DidOpenTextDocumentParams) -> None:
        document = params.text_document
        self.documents.open(document.uri, document.language_id, document.text)
        self.changed(document.uri)

    def _close(self, params: lsp.DidCloseTextDocumentParams) -> None:
        uri = params.text_document.uri
        shown = self._found.pop(self.documents.path(uri), {})
        shown.pop(real(self.documents.path(uri)), None)
        self.documents.close(uri)
        self.text_document_publish_diagnostics(lsp.PublishDiagnosticsParams(uri, []))
        for file in shown:
            self.publish(file)
        self.changed(None)

    # ---- Diagnostics

    def changed(self, uri: str | None) -> None:
        """Check that file soon, and then the others that are open."""
        self.project.refresh()
        first = [self.documents.path(uri)] if uri else []
        if uri:
            self.remarks.clear()
        self._stale = [*dict.fromkeys([*first, *self.project.open])]
        self._check_soon()

    def _check_soon(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(_PAUSE_SECONDS, self._check_next)

    def _check_next(self) -> None:
        self._stale = [path for path in self._stale if path in self.project.open]
        if not self._stale:
            return
        path = self._stale.pop(0)
        self._check_soon()
        found: dict[Path, list[Diagnostic]] = {real(path): []}
        for diagnostic in self._diagnostics_of(path):
            file = real(diagnostic.span.source.path if diagnostic.span else path)
            found.setdefault(file, []).append(diagnostic)
        earlier, self._found[path] = self._found.get(path, {}), found
        others = {real(each) for each in self.project.open if each != path}
        for file in found | earlier:
            if file not in others or file == real(path):
                self.publish(file)

    def _diagnostics_of(self, path: Path) -> Iterator[Diagnostic]:
        """The library has forms of its own, which would be errors in a program."""
        try:
            if not in_library(path) and real(path) not in self.views:
                yield from self.project.checked(path).diagnostics
        except InternalError as fault:
            yield fault.diagnostic

    def publish(self, file: Path) -> None:
        """An open file has those of its own check. Another has those of any file that uses it."""
        own = [found for path, found in self._found.items() if real(path) == file]
        found = next((each[file] for each in own or self._found.values() if file in each), [])
        shown = [*found[:_MOST_DIAGNOSTICS], *self.remarks.get(file, ())]
        params = lsp.PublishDiagnosticsParams(self.documents.uri(file), [*map(self.convert, shown)])
        self.text_document_publish_diagnostics(params)

    def convert(self, diagnostic: Diagnostic) -> lsp.Diagnostic:
        documents, top = self.documents, lsp.Position(0, 0)
        return lsp.Diagnostic(
            range=documents.range(diagnostic.span) if diagnostic.span else lsp.Range(top, top),
            message=diagnostic.message + (f"\nhelp: {diagnostic.help}" if diagnostic.help else ""),
            severity=_SEVERITIES[diagnostic.severity],
            source="toyc",
            related_information=[
                lsp.DiagnosticRelatedInformation(documents.location(span), message)
                for span, message in diagnostic.notes
            ],
        )
