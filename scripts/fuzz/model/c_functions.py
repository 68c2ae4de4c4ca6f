"""A few of libc's functions, for the model and for the interpreter's world in memory."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Final

DECLARATIONS: Final = {
    "ffs": "extern def ffs(bits: i32) -> i32;",
    "fabsf": "extern def fabsf(x: f32) -> f32;",
    "strstr": "extern def strstr(text: string, part: string) -> string;",
}
"""Those that generated TOY may call. Each has the same signature on every target."""


def _strstr(text: bytes, part: bytes) -> bytes | None:
    text, part = (each.partition(b"\0")[0] for each in (text, part))
    return text[text.index(part) :] if part in text else None


def _memset(items: list[int], value: int, count: int) -> int:
    items[:count] = [value] * count
    return 1


C_FUNCTIONS: Final[dict[str, Callable[..., Any]]] = {
    "ffs": lambda bits: (bits & -bits).bit_length(),
    "fabsf": abs,
    "strstr": _strstr,
    "memset": _memset,
}
