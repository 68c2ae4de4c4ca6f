"""Where to go on after a mistake that has no repair.

The rest of the statement is skipped. Brackets and indentation both tell where it ends, since the
mistake may have spoilt either.
"""

from __future__ import annotations

from toyc.compiler.parsing.lr_parser import Stack
from toyc.compiler.parsing.tokens import END, ERROR
from toyc.compiler.toy.syntax.recovery.context import ErrorContext
from toyc.compiler.toy.syntax.recovery.layout import STATEMENT_WORDS

_HEADS = {
    "if": "if NAME",
    "while": "while NAME",
    "for": "while NAME",
    "match": "match NAME",
    "def": "def NAME ( )",
    "struct": "struct NAME",
    "class": "class NAME",
    "enum": "enum NAME",
    "interface": "interface NAME",
    "test": "test STRING",
}
"""By first word, what stands in for a broken head so that the body is still looked at."""

_CONTINUATIONS = ("else", ";", ",", ")", "]", "}")


def resume(context: ErrorContext) -> tuple[int, Stack] | None:
    """The next token worth parsing and the stack before it, or None if the rest is in doubt."""
    parser, tokens = context.parser, context.tokens
    among_statements = context.sequence.symbol in ("item*", "statement*")
    lacks_opener = "{" in context.expected and context.brace_surplus < 0
    if lacks_opener or (context.brace_surplus and not among_statements):
        return None  # The mistake may have cost a brace, and what follows would be misread.
    # An enum has no sequence on the stack. Its variants go on as if after a first one.
    after_variant = context.sequence.symbol == "{" and parser.steps(
        context.sequence, ["NAME", ","], 0
    )
    sequence = after_variant or context.sequence
    after_head = _after_head(context)

    brackets = sum(bracket.start >= context.first for bracket in context.open_brackets)
    braces = 0
    for index in range(context.index, len(tokens)):
        kind = tokens[index].kind
        if kind == END or (kind == ERROR and any(c in "{}" for c in tokens[index].span.text)):
            break
        if braces == 0 and kind == "{" and brackets <= 0 and after_head:
            return index, after_head
        if braces == 0 and _may_start(context, index, brackets > 0):
            # What follows a `;` is worth a look even if it has an error at once.
            is_fresh = index > context.index and tokens[index - 1].kind == ";" and brackets <= 0
            if parser.step(sequence, kind, index) or (is_fresh and kind not in _CONTINUATIONS):
                return index, sequence
        brackets += (kind in ("(", "[")) - (kind in (")", "]"))
        braces = max(0, braces + (kind == "{") - (kind == "}"))
    return None


def _after_head(context: ErrorContext) -> Stack | None:
    word = context.text(context.first + (context.text(context.first) == "pub"))
    if word not in _HEADS or context.first == context.index:
        return None
    return context.parser.steps(context.sequence, _HEADS[word].split(), context.first)


def _may_start(context: ErrorContext, index: int, in_brackets: bool) -> bool:
    """Whether the broken statement seems to be over before this token."""
    kind, before = context.tokens[index].kind, context.tokens[index - 1].kind
    if kind in ("{", "}") or index == context.first:
        return kind == "}"
    layout = context.layout
    if layout.starts_line(index):
        if layout.indentation(index) > layout.indentation(context.first):
            return False
        return not in_brackets or before in (";", "}", ERROR) or kind in STATEMENT_WORDS
    if context.text(context.first) == "for":
        return False  # The head of C's loop has a `;` in it.
    in_statements = context.sequence.symbol in ("item*", "statement*", "promise*")
    return not in_brackets and index > context.index and before == (";" if in_statements else ",")
