"""The words that are keywords only where no name could stand."""

from __future__ import annotations

from itertools import pairwise

from toyc.compiler.parsing.tokens import Token

_OPERAND_ENDS = ("NAME", "INT", "FLOAT", "STRING", "FSTRING_END", "true", "false", ")", "]", "?")
_BEFORE_STATEMENT = (None, ";", "{", "}", *_OPERAND_ENDS)
"""No name follows an operand either. There a `;` is missing, and that is the only error."""

_NEVER_AFTER_NAME = (
    *("NAME", "self", "INT", "FLOAT", "BYTE", "STRING", "FSTRING_START", "true", "false"),
    *("{", "!", "~", "match", "fn"),
)
"""At the start of a statement, that is. `defer (x)` is a call, and `defer - x` a difference."""

_PLACES: dict[str, tuple[tuple[str | None, ...], tuple[str, ...]]] = {
    # The word, the kinds that it may come after, and those that it may come before.
    "defer": (_BEFORE_STATEMENT, _NEVER_AFTER_NAME),
    "type": ((*_BEFORE_STATEMENT, "pub"), ("NAME",)),
    "test": (_BEFORE_STATEMENT, ("STRING",)),
    "panics": (("STRING",), ("STRING",)),
}
CONTEXTUAL_KEYWORDS = frozenset(_PLACES)


def mark_keywords(tokens: list[Token]) -> None:
    """Give each such word its own kind, if the tokens around it leave no other reading."""
    previous = None
    for token, following in pairwise(tokens):
        if token.kind == "NAME" and token.value in _PLACES:
            before, after = _PLACES[token.span.text]
            if previous in before and following.kind in after:
                token.kind = token.span.text
        previous = token.kind
