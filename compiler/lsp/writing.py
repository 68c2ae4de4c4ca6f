"""The requests of someone who writes: completion, signatures, renaming and formatting."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from difflib import SequenceMatcher

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException

from toyc.compiler.diagnostics import CompileError, Edit, Reporter
from toyc.compiler.formatter.layout import lay_out
from toyc.compiler.ide import renaming
from toyc.compiler.ide.calling import call_at
from toyc.compiler.ide.completion import completions
from toyc.compiler.lsp.markup import COMPLETION_KINDS, markdown
from toyc.compiler.lsp.server import Server
from toyc.compiler.source import Source, Span
from toyc.compiler.toy.typed.index import Choices


def register(server: Server) -> None:
    @server.on(lsp.TEXT_DOCUMENT_COMPLETION, lsp.CompletionOptions(trigger_characters=["."]))
    def complete(params: lsp.CompletionParams) -> lsp.CompletionList:
        project, (path, offset) = server.project, server.place(params)

        def check(text: str) -> Choices | None:
            program = project.check_with(path, {path: text}).program
            return program.names.choices if program else None

        text, folders = project.source(path).text, [path.parent, *project.module_folders]
        if params.context and params.context.trigger_character and text[:offset].endswith(".."):
            return lsp.CompletionList(False, [])
        items = [
            lsp.CompletionItem(
                each.name,
                kind=COMPLETION_KINDS[each.kind],
                detail=each.declaration or None,
                documentation=markdown("", each.comment) if each.comment else None,
            )
            for each in completions(text, offset, check, folders, project.database)
        ]
        return lsp.CompletionList(False, items)

    @server.on(lsp.TEXT_DOCUMENT_SIGNATURE_HELP, lsp.SignatureHelpOptions(["(", ","]))
    def signature(params: lsp.SignatureHelpParams) -> lsp.SignatureHelp | None:
        if not (call := call_at(server.project, *server.place(params))):
            return None
        parameters = [lsp.ParameterInformation(each) for each in call.signature.parameters]
        comment = markdown("", call.comment) if call.comment else None
        information = lsp.SignatureInformation(str(call.signature), comment, parameters)
        return lsp.SignatureHelp([information], 0, call.parameter)

    @server.on(lsp.TEXT_DOCUMENT_PREPARE_RENAME)
    def prepare_rename(params: lsp.PrepareRenameParams) -> lsp.Range:
        with _passing_on_refusals():
            span, _ = renaming.renamable(server.project, *server.place(params))
        return server.documents.range(span)

    @server.on(lsp.TEXT_DOCUMENT_RENAME)
    def rename(params: lsp.RenameParams) -> lsp.WorkspaceEdit:
        with _passing_on_refusals():
            spans = renaming.rename(server.project, *server.place(params), params.new_name)
        return server.documents.edit(Edit(params.new_name, span) for span in spans)

    @server.on(lsp.TEXT_DOCUMENT_FORMATTING)
    def format_file(params: lsp.DocumentFormattingParams) -> list[lsp.TextEdit] | None:
        source = server.project.source(server.documents.path(params.text_document.uri))
        try:
            formatted = lay_out(source, Reporter())
        except CompileError:
            return None
        changes = server.documents.edit(_difference(source, formatted)).changes or {}
        return [edit for edits in changes.values() for edit in edits]


@contextmanager
def _passing_on_refusals() -> Iterator[None]:
    try:
        yield
    except renaming.Refusal as refusal:
        raise JsonRpcException(str(refusal), lsp.LSPErrorCodes.RequestFailed) from None


def _difference(source: Source, new: str) -> Iterator[Edit]:
    """By lines, so that the editor's cursor and marks stay where they are."""
    old_lines, new_lines = (
        [f"{line}\n" for line in each] for each in (source.lines, new.split("\n"))
    )
    old_lines[-1], new_lines[-1] = old_lines[-1][:-1], new_lines[-1][:-1]
    for kind, first, last, start, end in SequenceMatcher(None, old_lines, new_lines).get_opcodes():
        if kind != "equal":
            span = Span(source, source.offset(first + 1, 1), source.offset(last + 1, 1))
            yield Edit("".join(new_lines[start:end]), span)
