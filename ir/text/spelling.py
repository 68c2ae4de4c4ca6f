"""How names and strings are spelled, and quoted where they must be."""

from __future__ import annotations

import re
from typing import Final

_IDENTIFIER: Final = r"[^\W\d]\w*+"
_DEEPEST_BARE_BRACKETS: Final = 4


def _brackets(depth: int) -> str:
    """Type arguments, as in `Option[[int]]`. A name that nests them deeper is quoted."""
    nested = f"|{_brackets(depth - 1)}" if depth > 1 else ""
    return rf"\[(?:[\w.,:()> -]{nested})*+\]"


IDENTIFIER: Final = re.compile(_IDENTIFIER)
SEGMENT: Final = re.compile(rf"\w++(?:{_brackets(_DEEPEST_BARE_BRACKETS)})*+")
"""One part of a dotted name such as `array.push[int]`."""
DOTTED: Final = re.compile(rf"{SEGMENT.pattern}(?:\.{SEGMENT.pattern})*+")
BARE_FILE: Final = re.compile(r"[\w<>/.+-]++")

QUOTED_NAME: Final = re.compile(r"`(?:[^`\\]|\\.)*+`")
QUOTED_STRING: Final = re.compile(r'"(?:[^"\\]|\\.)*+"')

_ESCAPES: Final = {"n": "\n", "t": "\t", "r": "\r", "0": "\0", "\\": "\\", '"': '"', "`": "`"}
_ESCAPED: Final = {char: f"\\{letter}" for letter, char in _ESCAPES.items()}
_ESCAPE: Final = r"\\(?:x([0-9a-fA-F]{2})|u\{([0-9a-fA-F]{1,6})\}|(.))"

_STRAY_BYTES: Final = range(0xDC80, 0xDD00)
"""The code points that stand in a `str` for bytes that are not UTF-8."""


def variable(name: str) -> str:
    return name if IDENTIFIER.fullmatch(name) else _quote(name, "`")


def segment(name: str) -> str:
    """A field, a variant or a global, where a dot would be taken to end the name."""
    return name if SEGMENT.fullmatch(name) else _quote(name, "`")


def dotted(name: str) -> str:
    """A type, a function, an extern or a label."""
    return name if DOTTED.fullmatch(name) else _quote(name, "`")


def file(name: str) -> str:
    return name if BARE_FILE.fullmatch(name) else _quote(name, "`")


def string(value: bytes) -> str:
    return _quote(value.decode(errors="surrogateescape"), '"')


def _quote(text: str, mark: str) -> str:
    def escape(char: str) -> str:
        if char.isprintable() and char not in (mark, "\\"):
            return char
        if ord(char) in _STRAY_BYTES:
            return f"\\x{ord(char) & 0xFF:02x}"
        return _ESCAPED.get(char) or f"\\u{{{ord(char):x}}}"

    return f"{mark}{''.join(map(escape, text))}{mark}"


def unquote(quoted: str) -> str:
    """What stands between the marks. Raises `ValueError` for an escape that means nothing."""

    def unescape(escape: re.Match[str]) -> str:
        byte, code, letter = escape.groups()
        if byte:
            return bytes.fromhex(byte).decode(errors="surrogateescape")
        if code and int(code, 16) <= 0x10FFFF:
            return chr(int(code, 16))
        if letter in _ESCAPES:
            return _ESCAPES[letter]
        raise ValueError(f"`{escape[0]}` is not an escape")

    return re.sub(_ESCAPE, unescape, quoted[1:-1])
