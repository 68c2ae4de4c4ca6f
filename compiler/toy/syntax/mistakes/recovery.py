"""Reporting syntax errors."""

from __future__ import annotations

from toyc.compiler.diagnostics import Reporter
from toyc.compiler.parsing.machine import EMPTY_STACK, Machine
from toyc.compiler.parsing.tokens import ERROR, Token


def report_syntax_errors(machine: Machine, tokens: list[Token], report: Reporter) -> None:
    stack = EMPTY_STACK
    for index, token in enumerate(tokens):
        if (after := machine.step(stack, token.kind, index)) is None:
            if token.kind != ERROR:
                report.error(token.span, f"unexpected `{token.span.text}`")
            return
        stack = after
