"""The requests of someone who reads: hover, definition, references, symbols and inlay hints."""

from __future__ import annotations

from lsprotocol import types as lsp

from toyc.compiler.ide import outline, references
from toyc.compiler.ide.compiled import checks_at
from toyc.compiler.ide.hover import hover
from toyc.compiler.ide.inferred import inferred
from toyc.compiler.lsp.markup import SYMBOL_KINDS, markdown
from toyc.compiler.lsp.server import Server


def register(server: Server) -> None:
    @server.on(lsp.TEXT_DOCUMENT_HOVER)
    def describe(params: lsp.HoverParams) -> lsp.Hover | None:
        path, offset = server.place(params)
        checked = server.project.checked(path)
        found = hover(checked, server.project.source(path), offset)
        checks = checks_at(checked, params.position.line + 1)
        note = f"Checked on this line at -O2: {', '.join(checks)}." if checks else ""
        if not found:
            return lsp.Hover(markdown("", note)) if note else None
        text = markdown(found.declaration, found.comment, note)
        return lsp.Hover(text, server.documents.range(found.span))

    @server.on(lsp.TEXT_DOCUMENT_DEFINITION)
    def definition(params: lsp.DefinitionParams) -> lsp.Location | None:
        path, offset = server.place(params)
        found = server.project.checked(path).name_at(offset)
        return server.documents.location(found[1].span) if found else None

    @server.on(lsp.TEXT_DOCUMENT_REFERENCES)
    def uses(params: lsp.ReferenceParams) -> list[lsp.Location]:
        path, offset = server.place(params)
        spans = references.references(
            server.project, path, offset, params.context.include_declaration
        )
        return [*map(server.documents.location, spans)]

    @server.on(lsp.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
    def symbols(params: lsp.DocumentSymbolParams) -> list[lsp.DocumentSymbol]:
        def convert(symbol: outline.Symbol) -> lsp.DocumentSymbol:
            whole, name = map(server.documents.range, (symbol.span, symbol.name_span))
            members = [*map(convert, symbol.members)]
            return lsp.DocumentSymbol(
                symbol.name, SYMBOL_KINDS[symbol.kind], whole, name, children=members
            )

        path = server.documents.path(params.text_document.uri)
        return [*map(convert, outline.symbols(server.project.tree(path)))]

    @server.on(lsp.WORKSPACE_SYMBOL)
    def search(params: lsp.WorkspaceSymbolParams) -> list[lsp.SymbolInformation]:
        project, locate = server.project, server.documents.location
        items = (item for path in project.files() for item in outline.symbols(project.tree(path)))
        return [
            lsp.SymbolInformation(
                location=locate(each.name_span), name=each.name, kind=SYMBOL_KINDS[each.kind]
            )
            for item in items
            for each in (item, *item.members)
            if params.query.lower() in each.name.lower()
        ]

    @server.on(lsp.TEXT_DOCUMENT_INLAY_HINT)
    def hints(params: lsp.InlayHintParams) -> list[lsp.InlayHint]:
        documents, uri = server.documents, params.text_document.uri
        start, end = (documents.offset(uri, at) for at in (params.range.start, params.range.end))
        return [
            lsp.InlayHint(documents.range(each.span).end, f": {each.type}", lsp.InlayHintKind.Type)
            for each in inferred(server.project, documents.path(uri), start, end)
        ]
