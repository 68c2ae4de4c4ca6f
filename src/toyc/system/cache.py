"""Where toyc keeps what it need make only once."""

from __future__ import annotations

import os
import zlib
from contextlib import AbstractContextManager, suppress
from pathlib import Path

from toyc.system.errors import BuildError
from toyc.system.files import write_whole


def cache_folder() -> Path:
    """A writable folder that exists, or `BuildError`.

    It is `TOYC_CACHE_DIR`, else the user's cache folder, else (for a user without a writable home)
    a private folder among the temporary files.
    """
    if chosen := os.environ.get("TOYC_CACHE_DIR"):
        return _writable(Path(chosen).absolute())

    from platformdirs import user_cache_path

    with suppress(BuildError):
        return _writable(user_cache_path("toyc", appauthor=False))
    return _private_temporary_folder()


def fingerprint(*inputs: object) -> str:
    """A name for the cache entry that is made from these plain values."""
    from hashlib import sha256

    return sha256(ascii(inputs).encode()).hexdigest()[:20]


def read_entry(entry: Path) -> bytes | None:
    """What `write_entry` stored, unless that is missing or damaged."""
    with suppress(OSError):
        content = entry.read_bytes()
        if Path(f"{entry}.sum").read_bytes() == checksum(content).encode():
            return content
    return None


def write_entry(entry: Path, content: bytes) -> None:
    write_whole(entry, content)
    write_whole(Path(f"{entry}.sum"), checksum(content).encode())


def checksum(content: bytes) -> str:
    return f"{len(content)} {zlib.crc32(content):08x}"


def entry_lock(entry: Path) -> AbstractContextManager[object]:
    """Held while making an entry, so that builds started together make it once.

    The system releases it when its holder dies.
    """
    from filelock import FileLock

    entry.parent.mkdir(parents=True, exist_ok=True)
    return FileLock(f"{entry}.lock")


def _writable(folder: Path) -> Path:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise _unusable(folder, str(error.strerror)) from None
    if not os.access(folder, os.W_OK):
        raise _unusable(folder, "it is not writable")
    return folder


def _private_temporary_folder() -> Path:
    from tempfile import gettempdir

    user = os.getuid() if hasattr(os, "getuid") else 0  # Windows gives each user a folder already.
    folder = _writable(Path(gettempdir(), f"toyc-cache-{user}"))
    # What is in the cache is linked into programs, so nobody else may have put it there.
    if folder.lstat().st_uid != user:
        raise _unusable(folder, "it belongs to another user")
    return folder


def _unusable(folder: Path, reason: str) -> BuildError:
    return BuildError(
        f"cannot use {folder} as the cache: {reason}", "set TOYC_CACHE_DIR to a writable folder"
    )
