"""Which words have a space before them, when they do not start a line."""

from __future__ import annotations

from itertools import pairwise

from toyc.compiler.formatter.words import COMMENT, OPERAND_ENDS, Word, partners

_RANGES = ("..", "..=")
_NONE_BEFORE = (")", "]", ",", ";", ":", ".", "?", *_RANGES)
_NONE_AFTER = ("(", "[", ".", "!", "~", *_RANGES)


def spaced(words: list[Word]) -> set[Word]:
    tight_before, tight_after = _tight_sides([word for word in words if word.kind != COMMENT])

    def touch(left: Word, right: Word) -> bool:
        if right.kind == COMMENT:
            return left.kind in ("(", "[") and right.text.startswith("/*")
        return left in tight_after or right in tight_before or left.kind + right.kind == "{}"

    return {right for left, right in pairwise(words) if not touch(left, right)}


def _tight_sides(code: list[Word]) -> tuple[set[Word], set[Word]]:
    """The words that touch the one before, and those that touch the one after."""
    before, after, closers = set(), set(), partners(code)
    kinds = ["", "", *(word.kind for word in code), ""]
    for index, word in enumerate(code):
        earlier, previous, kind, following = kinds[index : index + 4]
        is_postfix = kind in ("(", "[") and previous in (*OPERAND_ENDS, "fn")
        would_be_float = (previous, kind, following) == ("INT", ".", "INT") and earlier != "."
        if (kind in _NONE_BEFORE or is_postfix) and not would_be_float:
            before.add(word)
        if kind in _NONE_AFTER or (kind == "-" and previous not in OPERAND_ENDS):
            after.add(word)
        if (previous, kind) == (".", "{"):  # The names of a `use`.
            after.add(word)
            before.add(closers[word])
    return before, after
