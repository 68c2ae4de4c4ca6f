"""Code actions: quick fixes, and a look at what the optimiser makes of the code."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException

from toyc.backend.plan.symbols import c_identifier
from toyc.compiler.diagnostics import Diagnostic, Edit
from toyc.compiler.driver.options import Options
from toyc.compiler.driver.threads import on_deep_stack
from toyc.compiler.ide import compiled, outline
from toyc.compiler.ide.project import real
from toyc.compiler.lsp.server import Server
from toyc.compiler.source import Span
from toyc.compiler.toy.typed.declarations import Function, Program

SHOW_CHECKS, SHOW_TAC = "toyc.showChecks", "toyc.showTac"


def register(server: Server) -> None:
    actions = _Actions(server)
    kinds = lsp.CodeActionOptions([lsp.CodeActionKind.QuickFix, lsp.CodeActionKind.Empty])
    server.on(lsp.TEXT_DOCUMENT_CODE_ACTION, kinds)(actions.offer)

    @server.command(SHOW_CHECKS)
    def show_checks(uri: str) -> list[str]:
        return on_deep_stack(lambda: actions.show_checks(uri))

    @server.command(SHOW_TAC)
    def show_tac(uri: str, line: int) -> str:
        return on_deep_stack(lambda: actions.show_tac(uri, line))


class _Actions:
    def __init__(self, server: Server) -> None:
        self._server = server
        self._scratch: TemporaryDirectory[str] | None = None

    def offer(self, params: lsp.CodeActionParams) -> list[lsp.CodeAction]:
        offered = [*self._fixes(params), *self._views(params)]
        only = params.context.only
        return [each for each in offered if not only or each.kind in only]

    def _fixes(self, params: lsp.CodeActionParams) -> Iterator[lsp.CodeAction]:
        server, documents = self._server, self._server.documents
        path = documents.path(params.text_document.uri)
        for diagnostic in server.project.checked(path).diagnostics:
            span = diagnostic.span
            if diagnostic.edits and span and real(span.source.path) == real(path):
                lines = documents.range(span)
                if (
                    lines.start.line <= params.range.end.line
                    and params.range.start.line <= lines.end.line
                ):
                    yield lsp.CodeAction(
                        _title(diagnostic),
                        lsp.CodeActionKind.QuickFix,
                        [server.convert(diagnostic)],
                        is_preferred=True,
                        edit=documents.edit(diagnostic.edits),
                    )

    def _views(self, params: lsp.CodeActionParams) -> Iterator[lsp.CodeAction]:
        uri, line = params.text_document.uri, params.range.start.line
        checked = self._server.project.checked(self._server.documents.path(uri))
        if not checked.program or checked.has_errors:
            return
        commands = [lsp.Command("Show the checks that remain", SHOW_CHECKS, arguments=[uri])]
        if function := self._function_at(uri, line):
            title = f"Show the TAC of `{function.full_name}`"
            commands.append(lsp.Command(title, SHOW_TAC, arguments=[uri, line]))
        yield from (lsp.CodeAction(each.title, command=each) for each in commands)

    def show_checks(self, uri: str) -> list[str]:
        server, program = self._server, self._program(uri)
        remarks, source = compiled.kept_checks(program), program.modules[-1].source
        starts = (source.offset(each.position.line, each.position.column) for each in remarks)
        file = real(server.documents.path(uri))
        server.remarks[file] = [
            Diagnostic("note", remark.message, Span(source, start, start + 1))
            for remark, start in zip(remarks, starts, strict=True)
        ]
        server.publish(file)
        if not remarks:
            server.window_show_message(
                lsp.ShowMessageParams(lsp.MessageType.Info, "No check remains.")
            )
        return [f"{each.position}: {each.message}" for each in remarks]

    def show_tac(self, uri: str, line: int) -> str:
        program = self._program(uri)
        if not (function := self._function_at(uri, line)):
            raise JsonRpcException("there is no function here", lsp.LSPErrorCodes.RequestFailed)
        text = "; optimised\n" + compiled.show(program, function, "tac-opt", Options())
        text += "\n; as lowered\n" + compiled.show(program, function, "tac", Options())
        window = self._server.client_capabilities.window
        if window and window.show_document and window.show_document.support:
            self._scratch = self._scratch or TemporaryDirectory(prefix="toyc-")
            file = Path(self._scratch.name, f"{c_identifier(function.full_name)[:100]}.tac")
            file.write_text(text, encoding="utf-8")
            self._server.views.add(real(file))
            self._server.window_show_document(
                lsp.ShowDocumentParams(file.as_uri(), take_focus=True)
            )
        return text

    def _program(self, uri: str) -> Program:
        checked = self._server.project.checked(self._server.documents.path(uri))
        if not checked.program or checked.has_errors:
            raise JsonRpcException("the program has errors", lsp.LSPErrorCodes.RequestFailed)
        return checked.program

    def _function_at(self, uri: str, line: int) -> Function | None:
        items = outline.symbols(self._server.project.tree(self._server.documents.path(uri)))
        return compiled.function_at(self._program(uri), items, line + 1)


def _title(diagnostic: Diagnostic) -> str:
    def described(edit: Edit) -> str:
        return f"write `{edit.text}`" if edit.text else "delete it"

    title = diagnostic.help or described(diagnostic.edits[0])
    return title[0].upper() + title[1:]
