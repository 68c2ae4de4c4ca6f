"""Digests of toyc's own code and of the tools that it runs, for keys in the cache."""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from hashlib import file_digest, sha256
from importlib import import_module
from io import FileIO
from pathlib import Path

from toyc.system import LOADED_AT
from toyc.system.cache import cache_folder, fingerprint, read_entry, write_entry
from toyc.system.errors import BuildError

_PACKAGES = ("system", "runtime", "ir", "backend", "compiler")
_SETTLED_NANOSECONDS = 2 * 10**9
"""A file system's clock is coarse, so a file this new could change again and show no sign."""


@cache
def own_digest() -> str:
    """Of every source file of toyc, its runtime and its library."""

    def compute() -> str:
        digest = sha256(ascii([path.rpartition(os.sep)[2] for path in _own_files()]).encode())
        for path in _own_files():
            with FileIO(path) as stream:
                digest.update(sha256(stream.readall()).digest())
        return digest.hexdigest()

    return _remembered(_own_files(), compute)


def is_edited_since_loading() -> bool:
    """If so, the code that is running may not be what `own_digest` describes."""
    try:
        changes = [_last_change(os.stat(path)) for path in _own_files()]
    except FileNotFoundError:
        return True
    now = time.time_ns()
    return any(LOADED_AT < change <= now for change in changes)


def tool_digest(path: str | Path) -> str:
    """Of a file's content."""

    def compute() -> str:
        with open(path, "rb") as stream:
            return file_digest(stream, "sha256").hexdigest()

    return _remembered([os.path.realpath(path)], compute)


def _remembered(paths: Sequence[str], compute: Callable[[], str]) -> str:
    """A digest of files that are too much to read for each build.

    It is forgotten when the time of an inode's last change moves, which no program can set.
    """
    statuses = [*map(os.stat, paths)]
    signs = [(each.st_ino, each.st_size, each.st_mtime_ns, each.st_ctime_ns) for each in statuses]
    note = cache_folder() / "tools" / fingerprint(paths, signs)
    if known := read_entry(note):
        return known.decode()
    digest = compute()
    if max(map(_last_change, statuses)) + _SETTLED_NANOSECONDS < time.time_ns():
        with suppress(OSError, BuildError):
            note.parent.mkdir(exist_ok=True)
            write_entry(note, digest.encode())
    return digest


def _last_change(status: os.stat_result) -> int:
    return max(status.st_mtime_ns, status.st_ctime_ns)


@cache
def _own_files() -> list[str]:
    files = []
    folders = [import_module(f"toyc.{name}").__path__[0] for name in _PACKAGES]
    for folder in folders:  # which grows meanwhile
        for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
            if entry.name.startswith((".", "__pycache__")):
                continue
            if entry.is_dir():
                folders.append(entry.path)
            elif entry.name.endswith((".py", ".toy", ".c", ".h")):
                files.append(entry.path)
    return files
