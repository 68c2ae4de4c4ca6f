"""The results of earlier builds, each under a digest of everything that it was made from.

An entry is a few strings of bytes in one file, which appears whole or not at all. It starts with a
digest of its key and content, so a damaged one reads as missing. Nothing is ever locked, and any
failure only costs time.
"""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from fnmatch import fnmatch
from hashlib import sha256
from itertools import accumulate, pairwise
from pathlib import Path

from toyc.system.cache import cache_folder
from toyc.system.errors import BuildError
from toyc.system.files import replacement
from toyc.system.identity import is_edited_since_loading, own_digest

FOLDER_NAME = "builds"
_ENDING = ".toyc-entry"
_DEFAULT_MIB = 500
_BLOCK = 4096
"""What the least of files takes on a disk."""
_TALLY = "toyc-tally"
"""It grows by a byte for each block that is stored, so that few builds need measure the folder."""
OWN_FILES = (f"*{_ENDING}", ".toy-*", _TALLY)
"""Nothing else in the folder is ever deleted."""


def size_limit() -> int:
    """In bytes."""
    chosen = os.environ.get("TOYC_CACHE_MIB") or str(_DEFAULT_MIB)
    if not (chosen.isascii() and chosen.isdigit()):
        raise BuildError(f"TOYC_CACHE_MIB is `{chosen}`, which is not a whole number of MiB")
    return int(chosen) << 20


def open_store() -> Store | None:
    """None if there is to be none, or nowhere to keep it."""
    if limit := size_limit():
        with suppress(BuildError, OSError):
            store = Store(cache_folder() / FOLDER_NAME, limit)
            return None if is_edited_since_loading() else store
    return None


class Store:
    def __init__(self, folder: Path, limit: int) -> None:
        self._folder = folder
        self._limit = limit
        self._compiler = own_digest(), sys.version
        self._unwritten: dict[str, Sequence[bytes]] = {}

    def key(self, *inputs: object, content: str | bytes = b"") -> str:
        """For what this toyc makes from these plain values and this content."""
        digest = sha256(ascii((self._compiler, inputs)).encode())
        digest.update(content.encode() if isinstance(content, str) else content)
        return digest.hexdigest()[:40] + _ENDING

    def get(self, key: str) -> list[bytes] | None:
        try:
            seal, _, entry = (self._folder / key).read_bytes().partition(b"\n")
            os.utime(self._folder / key)  # What was used longest ago is trimmed first.
        except OSError:
            return None
        if seal != _seal(key, entry):
            return None
        sizes, _, joined = entry.partition(b"\n")
        return [joined[a:b] for a, b in pairwise(accumulate(map(int, sizes.split()), initial=0))]

    def put(self, key: str, parts: Sequence[bytes]) -> None:
        """It is written by `flush`."""
        self._unwritten[key] = parts

    def flush(self) -> None:
        entries, self._unwritten = self._unwritten, {}
        with suppress(OSError):
            if entries and not is_edited_since_loading():
                self._folder.mkdir(exist_ok=True)
                for key, parts in entries.items():
                    self._write(key, parts)

    def _write(self, key: str, parts: Sequence[bytes]) -> None:
        entry = b"".join([*(b"%d " % len(part) for part in parts), b"\n", *parts])
        with replacement(self._folder / key, 0o600) as draft:
            draft.writelines([_seal(key, entry), b"\n", entry])
        with open(self._folder / _TALLY, "ab") as tally:
            tally.write(bytes(len(entry) // _BLOCK + 1))
            stored = tally.tell() * _BLOCK
        if stored > self._limit // 10:
            self._trim(self._limit - self._limit // 10)

    def _trim(self, size: int) -> None:
        """Keep the most recently used entries that fit. A killed build's drafts go the same way."""
        (self._folder / _TALLY).unlink(missing_ok=True)
        entries = []
        for entry in os.scandir(self._folder):
            with suppress(FileNotFoundError):  # Another build may be trimming too.
                if any(fnmatch(entry.name, pattern) for pattern in OWN_FILES):
                    entries.append((entry.stat().st_mtime_ns, entry.stat().st_size, entry.path))
        for _, length, path in sorted(entries, reverse=True):
            size -= (length // _BLOCK + 1) * _BLOCK
            if size < 0:
                Path(path).unlink(missing_ok=True)


def _seal(key: str, entry: bytes) -> bytes:
    digest = sha256(key.encode())
    digest.update(entry)
    return digest.hexdigest().encode()
