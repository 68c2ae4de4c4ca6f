"""The signature of the call that a cursor is in."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from toyc.compiler.ide.cursor import cursor_at
from toyc.compiler.ide.describing import BUILT_INS, Signature, comment_of, signature_of
from toyc.compiler.ide.project import Project
from toyc.compiler.parsing.tokens import Token
from toyc.compiler.toy.typed.declarations import Function, Record


class Call(NamedTuple):
    signature: Signature
    parameter: int
    """The one that is being given."""
    comment: str


class _Arguments(NamedTuple):
    callee: Token
    opener: Token
    position: int
    label: str | None


def call_at(project: Project, path: Path, offset: int) -> Call | None:
    text = project.source(path).text
    cursor = cursor_at(f"{text[:offset]} {text[offset:]}", offset + 1, project.database)
    if not cursor or not (found := _open_call(cursor.tokens[: cursor.marked])):
        return None
    callee, opener, position, label = found
    named = project.checked(path).name_at(callee.span.start)
    if not named and (inside := cursor_at(text, opener.span.end, project.database)):
        named = project.check_with(path, {path: inside.text}).name_at(callee.span.start)
    if not named:
        built_in = BUILT_INS.get(callee.span.text)
        return built_in and Call(
            built_in[0], min(position, len(built_in[0].parameters) - 1), built_in[1]
        )
    _, definition = named
    if not (signature := signature_of(definition)):
        return None
    if isinstance(definition, Function) and definition.is_method:
        position += 1
    elif isinstance(definition, Record) and label:
        position = definition.field_index(label) or 0
    return Call(signature, position, comment_of(definition))


def _open_call(tokens: list[Token]) -> _Arguments | None:
    """The innermost call that these tokens leave open, within their last statement."""
    depth, position, label = 0, 0, None
    for index in range(len(tokens) - 1, 0, -1):
        kind, before = tokens[index].kind, tokens[index - 1]
        if kind in (")", "]", "}"):
            depth += 1
        elif depth:
            depth -= kind in ("(", "[", "{")
        elif kind == "(" and before.kind == "NAME":
            is_declared = index > 1 and tokens[index - 2].kind == "def"
            return None if is_declared else _Arguments(before, tokens[index], position, label)
        elif kind in ("(", "["):
            position, label = 0, None
        elif kind in ("{", ";"):
            break
        elif kind == ":" and not position:
            label = before.span.text
        position += kind == "," and not depth
    return None
