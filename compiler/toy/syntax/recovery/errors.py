"""Reporting each independent syntax error of a file, and none that follows from another.

At an error, the first explanation that fits is reported. If it knows what was meant, parsing goes
on as if that had been written. If not, it goes on after the broken statement.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator

from toyc.compiler.diagnostics import Diagnostic, Edit, Reporter, after
from toyc.compiler.parsing.lr_parser import EMPTY_STACK, LrParser, Stack
from toyc.compiler.parsing.tokens import ERROR, ERROR_LIMIT, Token
from toyc.compiler.toy.syntax.recovery import other_languages, punctuation, spellings
from toyc.compiler.toy.syntax.recovery.context import ErrorContext, Mistake, Repair
from toyc.compiler.toy.syntax.recovery.hints import hint
from toyc.compiler.toy.syntax.recovery.layout import Layout
from toyc.compiler.toy.syntax.recovery.skipping import resume
from toyc.compiler.toy.syntax.recovery.wording import unexpected

_EXPLANATIONS: tuple[Callable[[ErrorContext], Mistake | None], ...] = (
    punctuation.unclosed_brace,
    punctuation.unopened_brace,
    punctuation.missing_block,
    other_languages.doubled_sign,
    other_languages.angle_brackets,
    other_languages.named_field,
    spellings.other_spelling,
    other_languages.chained_comparison,
    other_languages.before_operator,
    other_languages.after_operator,
    spellings.keyword_as_name,
    other_languages.guard,
    other_languages.misplaced_item,
    punctuation.unclosed_bracket,
    punctuation.stray_closer,
    punctuation.stray_semicolon,
    spellings.misspelt_keyword,
    punctuation.missing_semicolon,
    punctuation.missing_comma,
)
"""The surer an explanation is of its cause, the earlier it stands."""


def report_syntax_errors(parser: LrParser, tokens: list[Token], report: Reporter) -> None:
    """Report the errors in tokens that do not fit the grammar, in order with the lexer's."""
    source = tokens[0].span.source
    first = len(report.diagnostics)
    while first and (span := report.diagnostics[first - 1].span) and span.source is source:
        first -= 1
    errors = (each for each in report.diagnostics[first:] if each.severity == "error")
    spoilt_lines = {source.locate(_offset(each))[0] for each in errors}

    for mistake in _mistakes(parser, tokens, spoilt_lines):
        edits = [_as_edit(mistake.repair, tokens)] if mistake.is_exact and mistake.repair else []
        report.error(mistake.span, mistake.message, mistake.help, mistake.notes, edits)
    report.diagnostics[first:] = sorted(report.diagnostics[first:], key=_offset)


def _as_edit(repair: Repair, tokens: list[Token]) -> Edit:
    start, end, kinds = repair
    text = (" " if all(map(str.isalpha, kinds)) else "").join(kinds)
    if start == end:
        return after(tokens[start - 1].span, text)
    return Edit(text, tokens[start].span.to(tokens[end - 1].span))


def _offset(diagnostic: Diagnostic) -> int:
    return diagnostic.span.start if diagnostic.span else 0


def _mistakes(parser: LrParser, tokens: list[Token], spoilt_lines: set[int]) -> Iterator[Mistake]:
    """No more is said of a line after the lexer's error in it, or a repair that is a guess."""
    layout = Layout(tokens)
    place: tuple[int, Stack] | None = (0, parser.settle(EMPTY_STACK, 0))
    for _ in range(ERROR_LIMIT):
        if place is None or (context := _next_error(parser, tokens, layout, *place)) is None:
            return
        if context.found.kind == ERROR:
            place = resume(context)
            continue

        explained = (explain(context) for explain in _EXPLANATIONS)
        mistake = next(filter(None, explained), None) or unexpected(context, hint(context))
        line, _ = mistake.span.source.locate(mistake.span.start)
        if line not in spoilt_lines:
            yield mistake
        if mistake.repair and (stack := context.repaired(mistake.repair)):
            place = mistake.repair.end, stack
            if mistake.help is None:
                spoilt_lines.add(line)
        else:
            place = resume(context)


def _next_error(
    parser: LrParser, tokens: list[Token], layout: Layout, start: int, stack: Stack
) -> ErrorContext | None:
    stacks = {}
    for index in range(start, len(tokens)):
        stacks[index] = stack
        if (stepped := parser.step(stack, tokens[index].kind, index)) is None:
            return ErrorContext(parser, tokens, layout, stacks, index)
        stack = stepped
    return None
