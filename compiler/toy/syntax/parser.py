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

__all__ = ["NESTING_LIMIT", "parse", "parse_body", "toy_parser"]


def parse(
    source: Source,
    tokens: list[Token],
    report: Reporter,
    database: Database | None = None,
    is_being_typed: bool = False,
) -> ast.File:
    """The tree of a file. Syntax errors go to `report`, and leave `Broken` nodes in the tree.

    Errors are explained from all the tokens, unless the file is being typed. Then speed counts for
    more than that an error which follows from another is the same as with an empty database.
    """
    file = toy_parser().build(tokens)
    skipped = known_bodies.skipped_in(tokens) if database else {}
    is_whole = isinstance(file, ast.File)
    if not is_whole and (is_being_typed or not skipped):
        file = _salvaged(tokens)
    if not (isinstance(file, ast.File) and known_bodies.mark_unparsed(file, skipped)):
        tokens = tokenize(source, Reporter())  # The lexer's errors have been reported.
        is_whole = isinstance(file := toy_parser().build(tokens), ast.File)
        file = file if isinstance(file, ast.File) else _salvaged(tokens)
    if not is_whole:
        from toyc.compiler.toy.syntax.recovery.errors import report_syntax_errors

        report_syntax_errors(toy_parser(), tokens, report)
    if place := too_deep(file):
        report.error(
            place,
            f"this is nested more than {NESTING_LIMIT} levels deep",
            "move an inner part into a variable or a function of its own",
        )
        whole = Span(source, 0, len(source.text))
        return ast.File(whole, [ast.Broken(whole)], (whole,))
    if database:
        known_bodies.remember(file, tokens, database, report.diagnostics)
    return file


def _salvaged(tokens: list[Token]) -> ast.File:
    from toyc.compiler.toy.syntax.recovery.salvage import salvage

    return salvage(toy_parser(), tokens)


def parse_body(body: ast.Block | ast.UnparsedBlock) -> ast.Block:
    if isinstance(body, ast.Block):
        return body
    file = toy_parser().build(tokenize_part(body.span, Reporter()))
    assert isinstance(file, ast.File) and isinstance(file.items[0], ast.Block)
    return file.items[0]


@cache
def toy_parser() -> LrParser:
    return LrParser(toy_grammar())
