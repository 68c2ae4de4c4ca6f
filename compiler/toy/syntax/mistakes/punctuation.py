"""Mistakes in punctuation: a bracket that is never closed, or a `;` or `,` that is missing."""

from __future__ import annotations

import re

from toyc.compiler.diagnostics import Note
from toyc.compiler.parsing.tokens import END
from toyc.compiler.toy.syntax.mistakes.layout import CLOSER, ITEM_WORDS, STATEMENT_WORDS
from toyc.compiler.toy.syntax.mistakes.scene import Mistake, Repair, Scene
from toyc.compiler.toy.syntax.mistakes.wording import unexpected

_MOST_MISSING_BRACES = 8
_DIVISION_AS_COMMENT = re.compile(r" *//.*[)\]].*[;{] *$", re.MULTILINE)


def unclosed_brace(scene: Scene) -> Mistake | None:
    braces = [bracket.start for bracket in scene.open_brackets if bracket.symbol == "{"]
    if not braces or scene.brace_surplus <= 0:
        return None
    layout, index = scene.layout, scene.index
    misaligned = layout.first_misaligned(braces[0], index)
    line_start = layout.line_start(index)
    if not (
        misaligned
        or layout.is_outdented(index, braces[0])
        or scene.found.kind in (END, *ITEM_WORDS)
    ):
        return None

    counts = range(1, min(scene.brace_surplus, _MOST_MISSING_BRACES) + 1)
    repairs = (Repair(at, at, "}" * count) for at in (index, line_start) for count in counts)
    repair = next(filter(scene.works, repairs), None)
    if repair is None and not (scene.found.kind == END and "}" in scene.expected):
        return None
    opener, closer = misaligned or (braces[0], None)
    note = "the `}` that would close it is indented for an outer block"
    notes = (Note(scene.tokens[closer].span, note),) if closer else ()
    return Mistake(scene.tokens[opener].span, "this `{` is never closed", None, repair, notes)


def unopened_brace(scene: Scene) -> Mistake | None:
    if "{" not in scene.expected or "while" in scene.expected or not scene.on_new_line:
        return None
    if scene.brace_surplus < 0 and scene.works(repair := scene.insertion("{")):
        return Mistake(scene.gap, "expected `{`", None, repair)
    return None


def unclosed_bracket(scene: Scene) -> Mistake | None:
    """A `(` or `[` that could be closed here, and is not closed later."""
    if not scene.open_brackets:
        return None
    opener = scene.open_brackets[0]
    closer = CLOSER[opener.symbol]
    if closer == "}" or closer not in scene.expected:
        return None
    if scene.layout.is_closed(opener.start, scene.index):
        return None
    notes = (Note(scene.tokens[opener.start].span, f"this `{opener.symbol}` is never closed"),)
    if scene.found.kind in (")", "]") and scene.works(repair := scene.replacement(closer), 2):
        message = f"expected `{closer}`, found `{scene.found.kind}`"
        return Mistake(scene.found.span, message, None, repair, notes)
    repairs = (scene.insertion(closer), scene.insertion(closer, ";"))
    working = next(filter(scene.works, repairs), None)
    source, _, gap = scene.gap
    help = None
    if _DIVISION_AS_COMMENT.match(source.text, gap):
        help = "`//` starts a comment; `/` on integers gives an integer"
    return Mistake(scene.gap, f"expected `{closer}`", help, working, notes)


def stray_closer(scene: Scene) -> Mistake | None:
    kind = scene.found.kind
    if kind not in CLOSER.values() or any(CLOSER[b.symbol] == kind for b in scene.open_brackets):
        return None
    repair = scene.replacement()
    return Mistake(
        scene.found.span,
        f"this `{kind}` closes nothing",
        None,
        repair if scene.works(repair) else None,
    )


def stray_semicolon(scene: Scene) -> Mistake | None:
    if scene.found.kind != ";" or scene.kind(-1) not in ("}", ";"):
        return None
    if not scene.works(repair := scene.replacement()):
        return None
    help = "delete it: no `;` follows a block" if scene.kind(-1) == "}" else "delete it"
    return Mistake(scene.found.span, "this `;` ends no statement", help, repair)


def missing_semicolon(scene: Scene) -> Mistake | None:
    if not scene.works(repair := scene.insertion(";")):
        return None
    after_call = scene.kind(-1) == ")" and scene.works(repair, 3)
    if not (scene.on_new_line or after_call or scene.found.kind in ("}", *STATEMENT_WORDS)):
        return None
    ends_block_in_value = (
        scene.found.kind == "}" and "+=" in scene.expected and scene.kind(-1) not in (")", "?")
    )
    help = "a function gives its result with `return`" if ends_block_in_value else None
    return Mistake(scene.gap, "expected `;`", help, repair)


def missing_comma(scene: Scene) -> Mistake | None:
    if scene.on_new_line and scene.works(repair := scene.insertion(","), 2):
        return Mistake(scene.gap, "expected `,`", None, repair)
    return None


def missing_block(scene: Scene) -> Mistake | None:
    if "{" not in scene.expected or "NAME" in scene.expected:
        return None
    head = scene.text(scene.first)
    if scene.found.kind == ":" and (head == "if" or scene.layout.starts_line(scene.index + 1)):
        return unexpected(scene, "a block stands between `{` and `}`, with no `:` before it")
    if head in ("if", "while", "for") and scene.kind(-1) in (")", "else"):
        return unexpected(scene, "a body needs its braces, even if it is one statement")
    return None
