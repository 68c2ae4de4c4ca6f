"""All that a test's process writes, cut at the marks that tell how far it got."""

from __future__ import annotations

import re

from toyc.compiler.toy.lower.tests import PANICKED, RETURNED, STARTED

_MARKS = (STARTED, RETURNED, PANICKED)
_MARK = re.compile(b"(%s)" % b"|".join(map(re.escape, _MARKS)))
_LONGEST_MARK = max(map(len, _MARKS))
_KEPT = 32 << 10
"""Bytes at each end of a long text. A test that hangs may well be printing."""


class Excerpt:
    def __init__(self) -> None:
        self.head = bytearray()
        self._tail = bytearray()
        self._left_out = 0

    def add(self, data: bytes) -> None:
        room = _KEPT - len(self.head)
        self.head += data[:room]
        self._tail += data[room:]
        self._left_out += max(0, len(self._tail) - _KEPT)
        del self._tail[:-_KEPT]

    def __str__(self) -> str:
        gap = f"\n... {self._left_out:,} bytes are left out ...\n" if self._left_out else ""
        return (self.head + gap.encode() + self._tail).decode(errors="replace")


class Transcript:
    def __init__(self) -> None:
        self.marks: list[bytes] = []
        self.output = Excerpt()
        self.panic = Excerpt()
        self._held = b""
        """The last few bytes, with which a mark may have begun."""

    def add(self, data: bytes) -> None:
        """No data means the end."""
        *pieces, last = _MARK.split(self._held + data)
        for text, mark in zip(pieces[::2], pieces[1::2], strict=True):
            self._add_text(text)
            self.marks.append(mark)
        cut = max(0, len(last) - _LONGEST_MARK) if data else len(last)
        self._add_text(last[:cut])
        self._held = last[cut:]

    def _add_text(self, text: bytes) -> None:
        (self.panic if PANICKED in self.marks else self.output).add(text)
