"""What the page shows of each source file: its lines, its colours, and its own dumps."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile
from typing import Any

from toyc.compiler.driver.compilation import Compilation
from toyc.compiler.driver.context import Context
from toyc.compiler.driver.observer import Observer
from toyc.compiler.driver.pipeline import FRONT_ENDS, FrontEnd, Stage
from toyc.compiler.highlight import grammar
from toyc.compiler.parsing.tokens import Token
from toyc.compiler.source import Source
from toyc.compiler.workspace import Workspace

_FILLED_LINE = re.compile(r"\S(?:.*\S)?")

Piece = tuple[int, int, str]
"""A stretch of text, and its kind as `highlight` names them."""


def stages_by_file(front_end: FrontEnd) -> list[Stage[Any, Any]]:
    """Those before the checker, which is what reads a program's other modules."""
    stages = front_end.stages if front_end.is_built_in else ()
    return [*takewhile(lambda stage: stage.name != front_end.checked_by, stages)]


def dumps_of(source: Source, compilation: Compilation) -> Iterator[tuple[str, str]]:
    """The name and the text of each of those stages, for a module."""
    value, context = source, _quiet_context(source, compilation)
    for stage in stages_by_file(compilation.front_end):
        value = stage.run(value, context)
        if stage.show:
            yield stage.name, stage.show(value, context)


def colours_of(source: Source, compilation: Compilation) -> list[list[Piece]]:
    """Each line's pieces. The language's own lexer knows best, and what it skips is a comment."""
    if compilation.front_end is FRONT_ENDS[".tac"]:
        rules = grammar("tac")
        return [[*rules.pieces(line)] for line in source.lines]
    rows: list[list[Piece]] = [[] for _ in source.lines]
    first = compilation.front_end.stages[0]
    if first.notation == "tokens":
        tokens = first.run(source, _quiet_context(source, compilation))
        for start, end, kind in _pieces(source, tokens):
            for found in _FILLED_LINE.finditer(source.text, start, end):
                line, column = source.locate(found.start())
                rows[line - 1].append((column - 1, column - 1 + len(found[0]), kind))
    return rows


def _quiet_context(source: Source, compilation: Compilation) -> Context:
    """With a workspace of its own, since the file's warnings have been given once."""
    return Context(source, Workspace(), compilation.options, Observer())


def _pieces(source: Source, tokens: Sequence[Token]) -> Iterator[Piece]:
    done = 0
    for token, following in pairwise(tokens):  # The last is the empty END.
        yield done, token.span.start, "comment"
        done = token.span.end
        if kind := _kind(token, following):
            yield token.span.start, done, kind
    yield done, len(source.text), "comment"


def _kind(token: Token, following: Token) -> str | None:
    text = token.span.text
    if token.kind == "NAME":
        return "type" if text[0].isupper() else "function" if following.kind == "(" else None
    if token.kind == text:
        return "keyword" if text.isalpha() else None
    if "STRING" in token.kind or isinstance(token.value, bytes) or text.startswith("'"):
        return "string"
    return "number" if text.removeprefix(".")[:1].isdigit() else None
