"""Damaging a source file at random: by bytes, by tokens, and by splicing in parts of another."""

from __future__ import annotations

import re
from collections.abc import Callable
from random import Random
from typing import Final

TOKEN: Final = re.compile(rb'\s+|[\w@%]+|"(?:[^"\\\n]|\\.)*"|[-+*/:=<>!&|.]+|.', re.DOTALL)
"""Rough tokens, which suit every language here. Together they cover the whole text."""

_AWKWARD: Final = (
    *(bytes([byte]) for byte in b"\0\t\n\r\x0c\x7f\x80\xff\"'\\{}[]()_.,;:?#@$"),
    *(each.encode() for each in "\ufeff\u00a0\u2028\u201c\u0301\u00b2\u0663\u00e9\U0001f600"),
    *(b"/*", b"*/", b"//", b'f"{', b"\\u{", b"\\u{d800}", b"\\x", b"0x", b"..", b"\xed\xa0\x80"),
    *(b'"""', b'f"""\n', b'\n"""', b":{", b" defer ", b" else { }"),
)
_NUMBERS: Final = (
    *(b"%d" % (2**bits + off) for bits in (0, 7, 8, 31, 32, 63, 64) for off in (-1, 0)),
    *(b"-1", b"1.5", b"1e999", b"0.0", b"9" * 5000, b"'a'"),
)

_Mutation = Callable[[Random, bytes, bytes], bytes]
"""Takes the text, and another in the same language to borrow from."""


def mutate(random: Random, text: bytes, other: bytes) -> bytes:
    for mutation in random.choices(
        list(_MUTATIONS), list(_MUTATIONS.values()), k=random.choice([1, 1, 1, 2, 2, 4])
    ):
        text = mutation(random, text or b" ", other)
    return text


def _change_bytes(random: Random, text: bytes, _: bytes) -> bytes:
    at = random.randrange(len(text))
    new = random.choice([b"", random.randbytes(1), *random.choices(_AWKWARD, k=3)])
    return text[:at] + new + text[at + random.choice([0, 1, 1, 3]) :]


def _cut_short(random: Random, text: bytes, _: bytes) -> bytes:
    return text[: random.randrange(len(text))]


def _change_tokens(random: Random, text: bytes, other: bytes) -> bytes:
    tokens = TOKEN.findall(text)
    start = random.randrange(len(tokens))
    end = start + random.choice([0, 1, 1, 2, 5])
    run, borrowed = tokens[start:end], [b" ", random.choice(TOKEN.findall(other)), b" "]
    tokens[start:end] = random.choice([[], run * 2, run * 40, run[::-1], borrowed, borrowed])
    return b"".join(tokens)


def _kind(token: bytes) -> tuple[bool, ...]:
    first = token[:1]
    return first.isdigit() or first == b'"', first.isupper(), first.islower(), first in b"@"


def _swap_like_tokens(random: Random, text: bytes, other: bytes) -> bytes:
    """A name for a name, or a literal for a literal, gets past the parser to the later stages."""
    tokens = TOKEN.findall(text)
    words = [index for index, token in enumerate(tokens) if any(_kind(token))]
    if words:
        at = random.choice(words)
        donors = [
            *tokens,
            *(TOKEN.findall(other) + list(_NUMBERS) if random.random() < 0.3 else []),
        ]
        tokens[at] = random.choice([each for each in donors if _kind(each) == _kind(tokens[at])])
    return b"".join(tokens)


def _swap_groups(random: Random, text: bytes, other: bytes) -> bytes:
    """Put what one pair of brackets holds inside another, whatever their kinds."""
    donor = random.choice([text, other])
    places, parts = _groups(text), _groups(donor)
    if not (places and parts):
        return text
    place = random.choice(places)
    return text[: place.start] + donor[random.choice(parts)] + text[place.stop :]


def _groups(text: bytes) -> list[slice]:
    found, opened = [], []
    for bracket in re.finditer(rb"[][(){}]", text):
        if bracket[0] in b"([{":
            opened.append(bracket.end())
        elif opened:
            found.append(slice(opened.pop(), bracket.start()))
    return found


def _splice_lines(random: Random, text: bytes, other: bytes) -> bytes:
    lines = text.splitlines(keepends=True)
    donor = random.choice([text, other]).splitlines(keepends=True)
    at, start = random.randrange(len(lines)), random.randrange(len(donor))
    lines[at : at + random.choice([0, 1, 1, 2])] = donor[
        start : start + random.choice([0, 1, 1, 4])
    ]
    return b"".join(lines)


_MUTATIONS: Final[dict[_Mutation, float]] = {
    _change_bytes: 3,
    _cut_short: 0.3,
    _change_tokens: 3,
    _swap_like_tokens: 6,
    _swap_groups: 2,
    _splice_lines: 3,
}
