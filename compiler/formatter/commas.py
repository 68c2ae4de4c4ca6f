"""A list ends in a comma just when its closing bracket is on a later line than its last part."""

from __future__ import annotations

from toyc.compiler.formatter.outline import Outline
from toyc.compiler.formatter.words import CLOSERS, COMMENT, OPENERS, OPERAND_ENDS, Word


def with_trailing_commas(words: list[Word], outline: Outline) -> list[Word]:
    done: list[Word] = []
    openers: list[Word] = []
    lists: set[Word] = set()
    previous = ""
    for word in words:
        done.append(word)
        if word.kind == COMMENT:
            continue
        if word.kind in CLOSERS:
            is_list = openers.pop() in lists or word.offset in outline.lists
            is_list |= previous == "," and word.offset in outline.arms_in_braces
            if previous not in OPENERS:
                _end_brackets(done, is_list)
        elif previous == "," and openers and openers[-1].kind != "{":
            lists.add(openers[-1])
        if word.kind in OPENERS:
            openers.append(word)
            if word.kind == "(" and previous in (*OPERAND_ENDS, "fn"):
                lists.add(word)
        previous = word.kind
    return done


def _end_brackets(words: list[Word], is_list: bool) -> None:
    """The last of the words is a closing bracket."""
    if words[last := _last_code(words)].kind == ",":
        comma = words.pop(last)
        words[last].breaks = max(words[last].breaks, comma.breaks)
    after = _last_code(words) + 1
    if is_list and any(word.breaks for word in words[after:]):
        words.insert(after, Word(",", ",", offset=-1))


def _last_code(words: list[Word]) -> int:
    return next(i for i in range(len(words) - 2, -1, -1) if words[i].kind != COMMENT)
