"""How the protocol names kinds of things, and shows text."""

from __future__ import annotations

import re

from lsprotocol import types as lsp

from toyc.compiler.ide.describing import Kind

_KINDS: dict[Kind, str] = {
    "variable": "Variable",
    "constant": "Constant",
    "function": "Function",
    "method": "Method",
    "field": "Field",
    "variant": "EnumMember",
    "struct": "Struct",
    "class": "Class",
    "enum": "Enum",
    "interface": "Interface",
    "type": "TypeParameter",
    "module": "Module",
}
SYMBOL_KINDS = {kind: lsp.SymbolKind[name] for kind, name in _KINDS.items()}
COMPLETION_KINDS = {kind: lsp.CompletionItemKind[name] for kind, name in _KINDS.items()}
COMPLETION_KINDS["keyword"] = lsp.CompletionItemKind.Keyword

_CODE_OR_MARK = re.compile(r"(`[^`\n]+`)|[\\*_<\[#`]")


def markdown(code: str, *paragraphs: str) -> lsp.MarkupContent:
    """A comment is plain text but for its `code`, so it can load no picture and hide nothing."""
    escaped = (_CODE_OR_MARK.sub(lambda found: found[1] or f"\\{found[0]}", p) for p in paragraphs)
    parts = [code and f"```toy\n{code}\n```", *escaped]
    return lsp.MarkupContent(lsp.MarkupKind.Markdown, "\n\n".join(filter(None, parts)))
