"""The comment that documents a declaration."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import takewhile
from textwrap import dedent


def comment_above(lines: Sequence[str], number: int) -> str:
    """A run of `//` lines, or a `/* */` on lines of its own, just above the line of this number."""
    upwards = (lines[index].strip() for index in range(min(number - 1, len(lines)) - 1, -1, -1))
    found = [next(upwards, "")]
    if found[0].startswith("//"):
        found += takewhile(lambda line: line.startswith("//"), upwards)
        return dedent("\n".join(line.lstrip("/") for line in reversed(found)))
    if not found[0].endswith("*/"):
        return ""
    while "/*" not in found[-1] and (line := next(upwards, None)) is not None:
        found.append(line)
    text = "\n".join(reversed(found))
    inside = text[2:-2].split("\n") if text.startswith("/*") else []
    return "\n".join(line.removeprefix("*").strip() for line in inside).strip()
