"""Kaleidoscope tokens to a syntax tree, or to errors that say what was expected."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from itertools import islice

from toyc.compiler.diagnostics import Diagnostic, Note, Reporter
from toyc.compiler.kaleidoscope import ast
from toyc.compiler.kaleidoscope.grammar import kaleidoscope_grammar
from toyc.compiler.kaleidoscope.lexer import KEYWORDS
from toyc.compiler.kaleidoscope.operators import Operators, mark_roles
from toyc.compiler.parsing.lr_parser import EMPTY_STACK, LrParser, Stack
from toyc.compiler.parsing.tokens import END, ERROR, ERROR_LIMIT, Token
from toyc.compiler.source import Span
from toyc.compiler.suggest import nearest

_OPERANDS = {"NAME", "NUMBER", "OP", "(", "if", "for", "var"}
_PHRASES: tuple[tuple[str, str, set[str]], ...] = (
    # The phrase, the kind that calls for it, and the kinds that it covers.
    ("a definition or an expression", "def", {*_OPERANDS, "extern", ";", END, "INFIX", "="}),
    ("an expression", "if", _OPERANDS),
    ("an operator", "INFIX", {"="}),
    ("a name", "NAME", set()),
    ("a precedence", "NUMBER", set()),
    ("an operator character", "OP", set()),
)
_HELP_BY_EXPECTED = {
    "then": "write `if CONDITION then VALUE else VALUE`",
    "else": "an `if` gives a value, so it always has an `else`",
    "in": "`in` comes before the body of a `for` or a `var`",
}


def parse(tokens: list[Token], report: Reporter, operators: Operators | None = None) -> ast.File:
    """The tree of a file. After a syntax error, which goes to `report`, the tree is empty."""
    tokens = list(mark_roles(tokens, operators or Operators()))
    file = _parser().build(tokens)
    if isinstance(file, ast.File):
        return file
    for error in islice(_syntax_errors(tokens), ERROR_LIMIT):
        report.error(error.span, error.message, error.help, error.notes)
    report.diagnostics.sort(key=lambda each: each.span.start if each.span else 0)
    return ast.File(tokens[-1].span, [])


def is_unfinished(tokens: list[Token], operators: Operators) -> bool:
    """Whether nothing is wrong with them, but that they end too soon."""
    *kinds, _ = (token.kind for token in mark_roles(tokens, operators))
    stack = _parser().steps(EMPTY_STACK, kinds, 0)
    return stack is not None and not _parser().step(stack, END, 0)


@cache
def _parser() -> LrParser:
    return LrParser(kaleidoscope_grammar())


def _syntax_errors(tokens: list[Token]) -> Iterator[Diagnostic]:
    """After each error, go on at the next `def` or `extern`."""
    stack: Stack | None = EMPTY_STACK
    for index, token in enumerate(tokens):
        after = stack and _parser().step(stack, token.kind, index)
        if stack and not after and token.kind != ERROR:
            yield _unexpected(tokens, index, stack)
        if not after and token.kind in ("def", "extern"):
            after = _parser().step(EMPTY_STACK, token.kind, index)
        stack = after


def _unexpected(tokens: list[Token], index: int, stack: Stack) -> Diagnostic:
    found, expected = tokens[index], _parser().expected(stack)
    span, what = found.span, f"`{found.span.text}`"
    if found.kind == END:
        source, _, end = tokens[index - 1].span
        span, what = Span(source, end, end), "the end of the file"
    notes: tuple[Note, ...] = ()
    if ")" in expected and found.kind in (";", "def", "extern", END):
        opener = next(each for each in stack.downward() if each.symbol in ("(", "call("))
        notes = (Note(tokens[opener.start].span, "this `(` is still open"),)
    message = f"expected {_in_words(expected)}, found {what}"
    return Diagnostic("error", message, span, _help(found, expected), notes)


def _in_words(expected: set[str]) -> str:
    rest = expected - {"call("} or {"("}  # It goes without saying that a name could be called.
    words = []
    for phrase, kind, covered in _PHRASES:
        if kind in rest:
            words.append(phrase)
            rest -= {kind, *covered}
    words += [f"`{kind}`" for kind in sorted(rest, key=lambda kind: (kind == ")", kind))]
    return f"{', '.join(words[:-1])} or {words[-1]}" if words[1:] else words[0]


def _help(found: Token, expected: set[str]) -> str | None:
    text = found.span.text
    if found.kind == "OP" and "INFIX" in expected:
        return f"`{text}` is not a binary operator until `def binary{text} (a b) ...` defines it"
    if found.kind in KEYWORDS and "NAME" in expected and "if" not in expected:
        return f"`{text}` is reserved, so it cannot be a name"
    if found.kind == "NAME" and (keyword := nearest(text, expected.intersection(KEYWORDS))):
        return f"did you mean `{keyword}`?"
    return next((help for kind, help in _HELP_BY_EXPECTED.items() if kind in expected), None)
