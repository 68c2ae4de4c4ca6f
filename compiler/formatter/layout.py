"""One source, from its text to its formatted text."""

from __future__ import annotations

from toyc.compiler.diagnostics import Reporter
from toyc.compiler.formatter.commas import with_trailing_commas
from toyc.compiler.formatter.indentation import levels
from toyc.compiler.formatter.outline import Outline
from toyc.compiler.formatter.spacing import spaced
from toyc.compiler.formatter.words import words_of
from toyc.compiler.source import Source
from toyc.compiler.toy.syntax.lexer import tokenize
from toyc.compiler.toy.syntax.parser import parse

INDENT = "    "


def lay_out(source: Source, report: Reporter) -> str:
    """Raises `CompileError` for a syntax error."""
    tokens = tokenize(source, report)
    file = parse(source, tokens, report)
    report.stop_on_error()
    words = words_of(tokens)
    outline = Outline(file, words)
    words = with_trailing_commas(words, outline)
    level_of, apart = levels(words, outline), spaced(words)
    parts = [word.text for word in words[:1]]
    for word in words[1:]:
        if word.breaks:
            parts.append("\n" * min(word.breaks, 2) + INDENT * level_of.get(word, 0))
        elif word in apart:
            parts.append(" ")
        parts.append(word.text)
    return "".join([*parts, "\n"]) if parts else ""
