"""What to say about a character that has no place in TOY outside strings and comments."""

from __future__ import annotations

import unicodedata
from typing import NamedTuple

from toyc.compiler.diagnostics import Edit, Fix, write

_LOOKALIKES = {
    "\N{MINUS SIGN}": "-",
    "\N{EN DASH}": "-",
    "\N{EM DASH}": "-",
    "\N{HYPHEN}": "-",
    "\N{MULTIPLICATION SIGN}": "*",
    "\N{DIVISION SIGN}": "/",
    "\N{LESS-THAN OR EQUAL TO}": "<=",
    "\N{GREATER-THAN OR EQUAL TO}": ">=",
    "\N{NOT EQUAL TO}": "!=",
    "\N{RIGHTWARDS ARROW}": "->",
    "\N{RIGHTWARDS DOUBLE ARROW}": "=>",
}
_HELP = {
    "\\": "a statement goes on over line ends until its `;`, with no backslash",
    "$": "a name holds only letters, digits and `_`",
}


class Stray(NamedTuple):
    message: str
    help: str | None
    meant: str | None
    """The symbol that was probably meant, or "" for white space."""


def explain(character: str) -> Stray:
    code = f"U+{ord(character):04X}"
    name = unicodedata.name(character, "").lower()
    category = unicodedata.category(character)
    if category.startswith("Z"):
        return Stray(
            f"unexpected {name} ({code})", Fix("replace it with an ordinary space", Edit(" ")), ""
        )
    if category in ("Cc", "Cf"):
        what = f"invisible {name}" if name else "control character"
        return Stray(f"unexpected {what} ({code})", Fix("delete it", Edit("")), None)
    if character.isascii():
        return Stray(f"unexpected character `{character}`", _HELP.get(character), None)

    message = f"unexpected character `{character}` ({f'{code} {name}'.rstrip()})"
    meant = _LOOKALIKES.get(character) or unicodedata.normalize("NFKC", character)
    if character in _LOOKALIKES or meant in tuple("()[]{},;:"):
        return Stray(message, write(meant), meant)
    return Stray(message, None, None)
