"""TOY tokens to a syntax tree."""

from __future__ import annotations

from functools import cache

from toyc.compiler.diagnostics import Reporter
from toyc.compiler.parsing.lr_parser import LrParser
from toyc.compiler.parsing.tokens import Token
from toyc.compiler.source import Source, Span
from toyc.compiler.toy.syntax import ast
from toyc.compiler.toy.syntax.grammar import toy_grammar
from toyc.compiler.toy.syntax.nesting import NESTING_LIMIT, too_deep

__all__ = ["NESTING_LIMIT", "parse"]


def parse(source: Source, tokens: list[Token], report: Reporter) -> ast.File:
    """The tree of a file. After a syntax error, which goes to `report`, the tree is empty."""
    file = _parser().build(tokens)
    if not isinstance(file, ast.File):
        from toyc.compiler.toy.syntax.recovery.errors import report_syntax_errors

        report_syntax_errors(_parser(), tokens, report)
    elif place := too_deep(file):
        report.error(
            place,
            f"this is nested more than {NESTING_LIMIT} levels deep",
            "move an inner part into a variable or a function of its own",
        )
    else:
        return file
    return ast.File(Span(source, 0, 0), [])


@cache
def _parser() -> LrParser:
    return LrParser(toy_grammar())
