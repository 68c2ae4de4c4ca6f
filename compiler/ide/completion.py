"""The names that could stand at a cursor."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from toyc.compiler.database import Database
from toyc.compiler.ide.cursor import Cursor, cursor_at
from toyc.compiler.ide.describing import BUILT_INS, Kind, comment_of, declaration_of, kind_of
from toyc.compiler.toy.check.resolve.library import PUBLIC_MODULES
from toyc.compiler.toy.syntax.contextual import CONTEXTUAL_KEYWORDS
from toyc.compiler.toy.syntax.lexer import KEYWORDS
from toyc.compiler.toy.typed.index import Choices, Definition


class Completion(NamedTuple):
    name: str
    kind: Kind
    declaration: str = ""
    comment: str = ""


def completions(
    text: str,
    offset: int,
    check: Callable[[str], Choices | None],
    folders: Sequence[Path],
    database: Database | None = None,
) -> list[Completion]:
    """All of them: it is for the caller to match them with what has been typed.

    `check` runs the checker on a changed text, and `folders` are those that hold modules.
    """
    if not (cursor := cursor_at(text, offset, database)):
        return []
    if (parents := _module_path(cursor)) is not None:
        return [Completion(name, "module") for name in _modules(parents, folders)]
    choices = (check(cursor.text) or {}) if "NAME" in cursor.expected else {}
    keywords = cursor.expected & (KEYWORDS | CONTEXTUAL_KEYWORDS) - {"self"}
    return [
        *(_described(name, definition) for name, definition in choices.items()),
        *(Completion(word, "keyword") for word in sorted(keywords - choices.keys())),
    ]


def _described(name: str, definition: Definition | None) -> Completion:
    if definition is not None:
        return Completion(
            name, kind_of(definition), declaration_of(definition), comment_of(definition)
        )
    if name in BUILT_INS:
        signature, comment = BUILT_INS[name]
        return Completion(name, "function", str(signature), comment)
    return Completion(name, "field" if name.isdigit() else "type")


def _module_path(cursor: Cursor) -> list[str] | None:
    """In the path of a `use`: the names before the cursor's."""
    tokens, first = cursor.tokens, cursor.marked
    while first >= 2 and (tokens[first - 2].kind, tokens[first - 1].kind) == ("NAME", "."):
        first -= 2
    if first and tokens[first - 1].kind == "use":
        return [token.span.text for token in tokens[first : cursor.marked : 2]]
    return None


def _modules(parents: list[str], folders: Sequence[Path]) -> list[str]:
    inner = [folder.joinpath(*parents) for folder in folders]
    names = {path.stem for folder in inner for path in folder.glob("*.toy")}
    names |= {path.parent.name for folder in inner for path in folder.glob("*/*.toy")}
    return sorted(filter(str.isidentifier, names.union(() if parents else PUBLIC_MODULES)))
