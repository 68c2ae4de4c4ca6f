"""The tests in a file. They are found among its tokens, so that a broken file has them too."""

from __future__ import annotations

import re
from pathlib import Path
from typing import NamedTuple

from toyc.compiler.diagnostics import Reporter
from toyc.compiler.source import Source
from toyc.compiler.toy.syntax.lexer import tokenize

_LOOKS_LIKE_A_TEST = re.compile(r'\btest\s*["/]')


class FoundTest(NamedTuple):
    name: bytes
    line: int
    column: int
    panics: bytes | None = None

    @property
    def title(self) -> str:
        return self.name.decode(errors="replace")


def tests_in(path: Path) -> list[FoundTest] | None:
    """None if the file seems to have tests, but is too damaged to list them."""
    text = path.read_bytes().decode("utf-8-sig", "replace")
    if not _LOOKS_LIKE_A_TEST.search(text.replace("\0", "")):  # UTF-16 is full of NULs.
        return []
    source, report = Source(text, str(path)), Reporter()
    tokens = tokenize(source, report)
    found = []
    for index, token in enumerate(tokens):
        if token.kind == "test":
            name, word, *rest = tokens[index + 1 : index + 4]
            panics = rest[0].value if word.kind == "panics" else None
            assert isinstance(name.value, bytes) and isinstance(panics, bytes | None)
            found.append(FoundTest(name.value, *source.locate(token.span.start), panics))
    return found if found or not report.error_count else None
