"""Saying what was expected and what was found, in the user's words and not the grammar's."""

from __future__ import annotations

from toyc.compiler.parsing.tokens import END
from toyc.compiler.toy.syntax.grammar import ASSIGNMENTS, OPERATOR_LEVELS
from toyc.compiler.toy.syntax.recovery.context import ErrorContext, Mistake

_LITERALS = {"INT", "BYTE", "STRING", "true", "false"}
_OPERANDS = _LITERALS | {"NAME", "FLOAT", "FSTRING_START", "self", "(", "[", "-", "!", "~"}
_EXPRESSIONS = _OPERANDS | {"if", "match", "fn"}
_STATEMENTS = _EXPRESSIONS | {"var", "let", "{", "while", "for", "return", "break", "continue"}
_DEFINITIONS = {"def", "extern", "export", "struct", "class", "enum", "interface", "type"}
_POSTFIXES = {"(", "[", ".", "?"}
_OPERATORS = {operator for level in OPERATOR_LEVELS.values() for operator in level}

_PHRASES: tuple[tuple[str, set[str], set[str]], ...] = (
    # The phrase, the kinds that must all be expected for it to apply, and others that it covers.
    ("a statement", _STATEMENTS, {*_DEFINITIONS, "defer", "test", "use", "pub", END}),
    ("a definition", _DEFINITIONS, {"var", "let"}),
    ("an expression", _OPERANDS, {*_EXPRESSIONS, "let", "return", "break", "continue"}),
    ("a pattern", _LITERALS | {"NAME", "(", "-"}, set()),
    ("a type", {"NAME", "(", "[", "fn"}, set()),
    ("an operator", _POSTFIXES | {"+"}, {*_OPERATORS, *ASSIGNMENTS}),
    ("a name", {"NAME"}, {"(", "self", "INT"}),
    ("an integer", {"INT"}, {"BYTE", "-"}),
    ("`{`", {"{"}, {"then"}),
)

_WORDS = {
    END: "the end of the file",
    "STRING": "a string",
    "FSTRING_START": "a string",
    "HOLE_END": "`}`",
    "SPEC": "`:`",
}
_LONGEST_QUOTE = 40


def unexpected(context: ErrorContext, help: str | None = None) -> Mistake:
    """The mistake that fits any syntax error."""
    found = context.found
    span = context.gap if found.kind == END else found.span
    what = _WORDS.get(found.kind) or quoted(found.span.text)
    return Mistake(span, f"expected {_alternatives(context.expected)}, found {what}", help)


def quoted(text: str) -> str:
    return f"`{text}`" if len(text) <= _LONGEST_QUOTE else f"`{text[:_LONGEST_QUOTE]}...`"


def _alternatives(expected: set[str]) -> str:
    rest = expected - {"..."}  # Only an extern may have it.
    if {"+", ";", "else"} <= rest or {"+", "{", ","} <= rest:
        rest -= {"else", ","}  # Few mistakes are a `let ... else`, or joined tests.
    words = []
    for phrase, needed, covered in _PHRASES:
        if needed <= rest:
            words.append(phrase)
            rest -= needed | covered
    if len(rest) + len(words) > 2:
        rest -= {".", "["}  # These could go on with a name, which looks whole already.
    closers_last = sorted(rest, key=lambda kind: (kind in (")", "]", "}", "HOLE_END"), kind))
    words += [_WORDS.get(kind, f"`{kind}`") for kind in closers_last]
    return words[0] if len(words) == 1 else f"{', '.join(words[:-1])} or {words[-1]}"
