"""The program database: what is known of each top-level item, from one compilation to the next.

A record's key is a digest of all that it was worked out from, so no record is ever out of date: an
edit only makes other keys. Records are plain JSON. The command keeps a program's database in the
cache, and a tool that compiles again and again keeps one in memory.
"""

from __future__ import annotations

import json
from hashlib import blake2b
from itertools import islice
from typing import Any

_LEAST_ROOM, _MOST_ROOM = 200, 50_000
"""For records that the last compilation did not use."""


def digest(*inputs: object) -> str:
    """Of plain values."""
    return blake2b(repr(inputs).encode(errors="surrogatepass"), digest_size=16).hexdigest()


class Database:
    def __init__(self, stored: bytes = b"{}") -> None:
        self._earlier: dict[str, Any] = json.loads(stored)
        """The most recently used come first."""
        self._used: dict[str, Any] = {}
        self.has_changed = False
        self.trees: dict[tuple[str, str], Any] = {}
        """For an editor: each module's last tree without a diagnostic, by its path and name."""

    def get(self, key: str) -> Any:
        """The record, which must not be changed, or None."""
        if key in self._earlier:
            self._used[key] = self._earlier.pop(key)
        return self._used.get(key)

    def put(self, key: str, record: object) -> None:
        self._earlier.pop(key, None)
        self._used[key] = record
        self.has_changed = True

    def end_compilation(self, *, is_complete: bool) -> None:
        """Forget old records, but for enough to undo some edits.

        One that stopped early cannot tell what is still needed, so it forgets only a great excess.
        """
        room = max(_LEAST_ROOM, len(self._used) // 2) if is_complete else _MOST_ROOM
        self._earlier = self._used | dict(islice(self._earlier.items(), room))
        self._used = {}

    def stored(self) -> bytes:
        return json.dumps(self._used | self._earlier, separators=(",", ":")).encode()
