"""TOY tokens to a syntax tree."""

from __future__ import annotations

from functools import cache

from toyc.compiler.database import Database
from toyc.compiler.diagnostics import Reporter
from toyc.compiler.parsing.lr_parser import LrParser
from toyc.compiler.parsing.tokens import Token
from toyc.compiler.source import Source, Span
from toyc.compiler.toy.syntax import ast, known_bodies
from toyc.compiler.toy.syntax.grammar import toy_grammar
from toyc.compiler.toy.syntax.lexer import tokenize, tokenize_part
from toyc.compiler.toy.syntax.nesting import NESTING_LIMIT, too_deep

__all__ = ["NESTING_LIMIT", "parse", "parse_body"]


def parse(
    source: Source, tokens: list[Token], report: Reporter, database: Database | None = None
) -> ast.File:
    """The tree of a file. Syntax errors go to `report`, and leave `Broken` nodes in the tree."""
    file = _parser().build(tokens)
    skipped = known_bodies.skipped_in(tokens) if database else {}
    if skipped and not (isinstance(file, ast.File) and known_bodies.mark_unparsed(file, skipped)):
        # Errors are explained from all the tokens. The lexer's own have been reported.
        tokens = tokenize(source, Reporter())
        file = _parser().build(tokens)
    if not isinstance(file, ast.File):
        from toyc.compiler.toy.syntax.recovery.errors import report_syntax_errors
        from toyc.compiler.toy.syntax.recovery.salvage import salvage

        report_syntax_errors(_parser(), tokens, report)
        file = salvage(_parser(), tokens)
    if place := too_deep(file):
        report.error(
            place,
            f"this is nested more than {NESTING_LIMIT} levels deep",
            "move an inner part into a variable or a function of its own",
        )
        whole = Span(source, 0, len(source.text))
        return ast.File(whole, [ast.Broken(whole)], (whole,))
    if database and not report.error_count:
        known_bodies.remember(file, tokens, database)
    return file


def parse_body(body: ast.Block | ast.UnparsedBlock) -> ast.Block:
    if isinstance(body, ast.Block):
        return body
    file = _parser().build(tokenize_part(body.span, Reporter()))
    assert isinstance(file, ast.File) and isinstance(file.items[0], ast.Block)
    return file.items[0]


@cache
def _parser() -> LrParser:
    return LrParser(toy_grammar())
