"""The hunt in the formatter: programs whose spacing, line breaks and comments are scrambled."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import count
from random import Random
from typing import Final

import toyc
from fuzz.generator.program import generate
from fuzz.model.printer import print_program
from fuzz.verdict import Failure, Verdict
from toyc.compiler.diagnostics import Reporter
from toyc.compiler.formatter.words import CLOSERS, COMMENT, Word, words_of
from toyc.compiler.source import Source
from toyc.compiler.toy.syntax.lexer import tokenize

_SPACES: Final = (" ", " ", "  ", "\t", "       ")
_BREAKS: Final = ("\n", "\n", "\n\n", " \n\n\n\n")
_COMMENTS: Final = ("// {}\n", "/* {} */", "/* {}\n   /* é */ */", "//{} ({{\n")


def hunt(seeds: range) -> Iterator[Verdict]:
    for seed in seeds:
        random, (text, *_) = Random(seed), print_program(generate(seed)).values()
        scrambled = scramble(text, random, random.choice((0.02, 0.1, 0.5)))
        fault = fault_in(scrambled) or fault_in_respacing(scrambled, random)
        failure = Failure("fmt", fault, fault) if fault else None
        yield Verdict(seed, "formatted", failure, {"main.toy": scrambled.encode()} if fault else {})


def scramble(text: str, random: Random, rate: float) -> str:
    parts: list[str] = []
    numbers = count()
    for word in _words(text):
        while random.random() < rate:
            comment = random.choice(_COMMENTS).format(next(numbers))
            parts += random.choice(_SPACES), random.choice((comment, *_BREAKS))
        parts += random.choice(_SPACES), word.text, "\n" * (word.kind == COMMENT)
    return "".join(parts)


def fault_in(text: str) -> str | None:
    """What formatting does to a text that it must not."""
    formatted = toyc.reformat(toyc.Text(text))
    if _tree(formatted) != _tree(text):
        return "the tree has changed"
    if _essence(formatted) != _essence(text):
        return "a token, a comment or a line break has changed"
    if toyc.reformat(toyc.Text(formatted)) != formatted:
        return "formatting again changes it"
    return None


def fault_in_respacing(text: str, random: Random) -> str | None:
    """With the same line breaks, other spaces must come out the same."""
    spaced = ("\n" * word.breaks + random.choice(_SPACES) + word.text for word in _words(text))
    respaced = "".join(spaced).lstrip()  # A `#!` must stay first.
    if toyc.reformat(toyc.Text(respaced)) != toyc.reformat(toyc.Text(text)):
        return "the author's spaces show through"
    return None


def _words(text: str) -> list[Word]:
    return words_of(tokenize(Source(text, ""), Reporter()))


def _tree(text: str) -> str:
    return re.sub(r"(?m) \d+:\d+$", "", toyc.dump(toyc.Text(text), "ast")["ast"])


def _essence(text: str) -> list[tuple[str, int]]:
    """Each word but the trailing commas, and whether a line end or a blank line is before it."""
    found: list[tuple[str, int]] = []
    words, breaks = _words(text), 0
    for index, word in enumerate(words):
        breaks = max(breaks, min(word.breaks, 2)) if found else 0
        following = (words[i].kind for i in range(index + 1, len(words)))
        if word.kind != "," or next(k for k in following if k != COMMENT) not in CLOSERS:
            found.append((word.text, breaks))
            breaks = 0
    return found
