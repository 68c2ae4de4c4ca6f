"""Passing over the bodies of functions that have been parsed before.

The database has the length and digest of each well-formed function, under its first few lines. If
the same text stands after a `def` today, the lexer jumps over its body, and the tree gets an
`UnparsedBlock`. Only a body that turns out to be needed is then parsed.
"""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from toyc.compiler.database import Database, digest
from toyc.compiler.diagnostics import Diagnostic
from toyc.compiler.parsing.tokens import Token
from toyc.compiler.source import Source
from toyc.compiler.toy.syntax import ast

_OPENING = 160
"""How many characters find a function's record."""


class KnownBody(NamedTuple):
    end: int
    tokens: int
    """Between its braces. They count towards a file's limit."""
    is_method: bool
    """A method is a level nearer to the limit on nesting."""


def find_known(source: Source, database: Database) -> dict[int, KnownBody]:
    """By the offset of the opening brace."""
    text, known = source.text, {}
    for found in re.finditer("def", text):
        start = found.start()
        if record := database.get(_key(text, start)):
            head, length, expected, tokens, is_method = record
            if digest(text[start : start + length]) == expected:
                known[start + head] = KnownBody(start + length, tokens, is_method)
    return known


def skipped_in(tokens: list[Token]) -> dict[int, KnownBody]:
    return {each.span.start: each.value for each in tokens if type(each.value) is KnownBody}


def mark_unparsed(file: ast.File, skipped: dict[int, KnownBody]) -> bool:
    """Say whether each body that was passed over stands where it did when it was parsed."""
    if not skipped:
        return True
    marked = sum(start <= brace < end for _, start, end in file.broken for brace in skipped)
    for function, is_method in _functions(file):
        body = function.body.span
        if body.start in skipped and skipped[body.start].is_method == is_method:
            function.body = ast.UnparsedBlock(body)
            marked += 1
    return marked == len(skipped)


def remember(
    file: ast.File, tokens: list[Token], database: Database, diagnostics: Iterable[Diagnostic]
) -> None:
    """Each function that no error touches."""
    source, text = file.span.source, file.span.source.text
    errors = (each.span for each in diagnostics if each.severity == "error")
    spoilt = [*file.broken, *(span for span in errors if span and span.source is source)]
    for function, is_method in _functions(file):
        _, first, last = function.span
        is_sound = not any(each.start <= last and first <= each.end for each in spoilt)
        if is_sound and isinstance(function.body, ast.Block):
            start, (_, brace, end) = function.signature.span.start, function.body.span
            first, last = (bisect_left(tokens, at, key=_start) for at in (brace, end))
            whole = digest(text[start:end])
            record = brace - start, end - start, whole, last - first - 2, is_method
            database.put(_key(text, start), record)


def _key(text: str, start: int) -> str:
    return digest("syntax", text[start : start + _OPENING])


def _start(token: Token) -> int:
    return token.span.start


def _functions(file: ast.File) -> Iterator[tuple[ast.Function, bool]]:
    for item in file.items:
        if isinstance(item, ast.Function):
            yield item, False
        elif isinstance(item, ast.Record | ast.Enum | ast.Interface):
            yield from ((method, True) for method in item.functions)
