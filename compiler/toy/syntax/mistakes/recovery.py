"""Reporting each independent syntax error of a file, and none that follows from another.

At an error, the first explanation that fits is reported. If it knows what was meant, parsing goes
on as if that had been written. If not, it goes on after the broken statement.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator

from toyc.compiler.diagnostics import Diagnostic, Reporter
from toyc.compiler.parsing.machine import EMPTY_STACK, Machine, Stack
from toyc.compiler.parsing.tokens import ERROR, ERROR_LIMIT, Token
from toyc.compiler.toy.syntax.mistakes import habits, punctuation, spellings
from toyc.compiler.toy.syntax.mistakes.hints import hint
from toyc.compiler.toy.syntax.mistakes.layout import Layout
from toyc.compiler.toy.syntax.mistakes.scene import Mistake, Scene
from toyc.compiler.toy.syntax.mistakes.skipping import resume
from toyc.compiler.toy.syntax.mistakes.wording import unexpected

_EXPLANATIONS: tuple[Callable[[Scene], Mistake | None], ...] = (
    punctuation.unclosed_brace,
    punctuation.unopened_brace,
    punctuation.missing_block,
    habits.doubled_sign,
    habits.angle_brackets,
    habits.named_field,
    spellings.other_spelling,
    habits.chained_comparison,
    habits.before_operator,
    habits.after_operator,
    spellings.keyword_as_name,
    habits.misplaced_item,
    punctuation.unclosed_bracket,
    punctuation.stray_closer,
    punctuation.stray_semicolon,
    spellings.misspelt_keyword,
    punctuation.missing_semicolon,
    punctuation.missing_comma,
)
"""The surer an explanation is of its cause, the earlier it stands."""


def report_syntax_errors(machine: Machine, tokens: list[Token], report: Reporter) -> None:
    """Report the errors in tokens that do not fit the grammar, in order with the lexer's."""
    source = tokens[0].span.source
    first = len(report.diagnostics)
    while first and (span := report.diagnostics[first - 1].span) and span.source is source:
        first -= 1
    spoilt_lines = {source.locate(_offset(d))[0] for d in report.diagnostics[first:]}

    for mistake in _mistakes(machine, tokens, spoilt_lines):
        report.error(mistake.span, mistake.message, mistake.help, mistake.notes)
    report.diagnostics[first:] = sorted(report.diagnostics[first:], key=_offset)


def _offset(diagnostic: Diagnostic) -> int:
    return diagnostic.span.start if diagnostic.span else 0


def _mistakes(machine: Machine, tokens: list[Token], spoilt_lines: set[int]) -> Iterator[Mistake]:
    """No more is said of a line after the lexer's error in it, or a repair that is a guess."""
    layout = Layout(tokens)
    place: tuple[int, Stack] | None = (0, machine.settle(EMPTY_STACK, 0))
    for _ in range(ERROR_LIMIT):
        if place is None or (scene := _next_error(machine, tokens, layout, *place)) is None:
            return
        if scene.found.kind == ERROR:
            place = resume(scene)
            continue

        explained = (explain(scene) for explain in _EXPLANATIONS)
        mistake = next(filter(None, explained), None) or unexpected(scene, hint(scene))
        line, _ = mistake.span.source.locate(mistake.span.start)
        if line not in spoilt_lines:
            yield mistake
        if mistake.repair and (stack := scene.repaired(mistake.repair)):
            place = mistake.repair.end, stack
            if mistake.help is None:
                spoilt_lines.add(line)
        else:
            place = resume(scene)


def _next_error(
    machine: Machine, tokens: list[Token], layout: Layout, start: int, stack: Stack
) -> Scene | None:
    stacks = {}
    for index in range(start, len(tokens)):
        stacks[index] = stack
        if (after := machine.step(stack, tokens[index].kind, index)) is None:
            return Scene(machine, tokens, layout, stacks, index)
        stack = after
    return None
