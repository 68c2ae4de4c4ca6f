"""What to say of the name under the pointer."""

from __future__ import annotations

import re
from typing import NamedTuple

from toyc.compiler.ide.describing import BUILT_INS, comment_of, declaration_of
from toyc.compiler.ide.project import Checked
from toyc.compiler.source import Source, Span


class Hover(NamedTuple):
    span: Span
    declaration: str
    comment: str


def hover(checked: Checked, source: Source, offset: int) -> Hover | None:
    if found := checked.name_at(offset):
        span, definition = found
        return Hover(span, declaration_of(definition), comment_of(definition))
    start = word_start(source.text, offset)
    call = re.compile(r"\w+(?=\()").match(source.text, start)
    if call and call[0] in BUILT_INS and source.text[start - 1 : start] != ".":
        signature, comment = BUILT_INS[call[0]]
        return Hover(Span(source, *call.span()), str(signature), comment)
    return None


def word_start(text: str, offset: int) -> int:
    while offset and f"_{text[offset - 1]}".isidentifier():
        offset -= 1
    return offset
