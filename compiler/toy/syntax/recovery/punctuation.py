"""Mistakes in punctuation: a bracket that is never closed, or a `;` or `,` that is missing."""

from __future__ import annotations

import re

from toyc.compiler.diagnostics import Note
from toyc.compiler.parsing.tokens import END
from toyc.compiler.toy.syntax.recovery.context import ErrorContext, Mistake, Repair
from toyc.compiler.toy.syntax.recovery.layout import CLOSER, ITEM_WORDS, STATEMENT_WORDS
from toyc.compiler.toy.syntax.recovery.wording import unexpected

_MOST_MISSING_BRACES = 8
_DIVISION_AS_COMMENT = re.compile(r" *//.*[)\]].*[;{] *$", re.MULTILINE)


def unclosed_brace(context: ErrorContext) -> Mistake | None:
    braces = [bracket.start for bracket in context.open_brackets if bracket.symbol == "{"]
    if not braces or context.brace_surplus <= 0:
        return None
    layout, index = context.layout, context.index
    misaligned = layout.first_misaligned(braces[0], index)
    line_start = layout.line_start(index)
    if not (
        misaligned
        or layout.is_outdented(index, braces[0])
        or context.found.kind in (END, *ITEM_WORDS)
    ):
        return None

    counts = range(1, min(context.brace_surplus, _MOST_MISSING_BRACES) + 1)
    repairs = (Repair(at, at, "}" * count) for at in (index, line_start) for count in counts)
    repair = next(filter(context.works, repairs), None)
    if repair is None and not (context.found.kind == END and "}" in context.expected):
        return None
    opener, closer = misaligned or (braces[0], None)
    note = "the `}` that would close it is indented for an outer block"
    notes = (Note(context.tokens[closer].span, note),) if closer else ()
    return Mistake(context.tokens[opener].span, "this `{` is never closed", None, repair, notes)


def unopened_brace(context: ErrorContext) -> Mistake | None:
    if "{" not in context.expected or "while" in context.expected or not context.on_new_line:
        return None
    if context.brace_surplus < 0 and context.works(repair := context.insertion("{")):
        return Mistake(context.gap, "expected `{`", None, repair)
    return None


def unclosed_bracket(context: ErrorContext) -> Mistake | None:
    """A `(` or `[` that could be closed here, and is not closed later."""
    if not context.open_brackets:
        return None
    opener = context.open_brackets[0]
    closer = CLOSER[opener.symbol]
    if closer == "}" or closer not in context.expected:
        return None
    if context.layout.is_closed(opener.start, context.index):
        return None
    notes = (Note(context.tokens[opener.start].span, f"this `{opener.symbol}` is never closed"),)
    if context.found.kind in (")", "]") and context.works(repair := context.replacement(closer), 2):
        message = f"expected `{closer}`, found `{context.found.kind}`"
        return Mistake(context.found.span, message, None, repair, notes, is_exact=True)
    repairs = (context.insertion(closer), context.insertion(closer, ";"))
    working = next(filter(context.works, repairs), None)
    source, _, gap = context.gap
    help = None
    if _DIVISION_AS_COMMENT.match(source.text, gap):
        help = "`//` starts a comment; `/` on integers gives an integer"
    return Mistake(context.gap, f"expected `{closer}`", help, working, notes, is_exact=not help)


def stray_closer(context: ErrorContext) -> Mistake | None:
    kind = context.found.kind
    if kind not in CLOSER.values() or any(CLOSER[b.symbol] == kind for b in context.open_brackets):
        return None
    repair = context.replacement()
    return Mistake(
        context.found.span,
        f"this `{kind}` closes nothing",
        None,
        repair if context.works(repair) else None,
        is_exact=True,
    )


def stray_semicolon(context: ErrorContext) -> Mistake | None:
    if context.found.kind != ";" or context.kind(-1) not in ("}", ";"):
        return None
    if not context.works(repair := context.replacement()):
        return None
    help = "delete it: no `;` follows a block" if context.kind(-1) == "}" else "delete it"
    return Mistake(context.found.span, "this `;` ends no statement", help, repair, is_exact=True)


def missing_semicolon(context: ErrorContext) -> Mistake | None:
    if not context.works(repair := context.insertion(";")):
        return None
    after_call = context.kind(-1) == ")" and context.works(repair, 3)
    if not (context.on_new_line or after_call or context.found.kind in ("}", *STATEMENT_WORDS)):
        return None
    ends_block_in_value = (
        context.found.kind == "}"
        and "+=" in context.expected
        and context.kind(-1) not in (")", "?")
    )
    help = "a function gives its result with `return`" if ends_block_in_value else None
    return Mistake(context.gap, "expected `;`", help, repair, is_exact=not help)


def missing_comma(context: ErrorContext) -> Mistake | None:
    if context.on_new_line and context.works(repair := context.insertion(","), 2):
        return Mistake(context.gap, "expected `,`", None, repair, is_exact=True)
    return None


def missing_block(context: ErrorContext) -> Mistake | None:
    if "{" not in context.expected or "NAME" in context.expected:
        return None
    head = context.text(context.first)
    if context.found.kind == ":" and (
        head == "if" or context.layout.starts_line(context.index + 1)
    ):
        return unexpected(context, "a block stands between `{` and `}`, with no `:` before it")
    if head in ("if", "while", "for") and context.kind(-1) in (")", "else"):
        return unexpected(context, "a body needs its braces, even if it is one statement")
    return None
