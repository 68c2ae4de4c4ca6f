"""Writing a file whole or not at all."""

from __future__ import annotations

import os
import re
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from toyc.system.errors import BuildError
from toyc.system.streams import write_all

_MOST_LINKS = 40


def write_whole(path: Path, content: bytes, *, executable: bool = False) -> None:
    """Replace a file in one step, or raise `BuildError` and leave it as it was."""
    try:
        if (descriptor := descriptor_named(path)) is not None:
            write_all(descriptor, content)
        elif path.exists() and not path.is_file():
            path.write_bytes(content)  # A device or a pipe is written to, never replaced.
        else:
            with replacement(path, 0o777 if executable else 0o666) as draft:
                draft.write(content)
    except OSError as error:
        raise BuildError(f"cannot write {path}: {error.strerror}") from None


def rewrite(path: Path, content: bytes) -> None:
    """Like `write_whole`, for a user's own file, which keeps its permissions and its owner."""
    try:
        with open(path, "r+b") as old:  # Renaming would replace even a read-only file.
            status = os.fstat(old.fileno())
        with replacement(path, 0o600) as draft:
            draft.write(content)
            draft.flush()
            os.fsync(draft.fileno())
            if sys.platform != "win32":
                with suppress(PermissionError):
                    os.chown(draft.name, status.st_uid, status.st_gid)
            os.chmod(draft.name, stat.S_IMODE(status.st_mode))
    except OSError as error:
        raise BuildError(f"cannot write {path}: {error.strerror}") from None


def descriptor_named(path: str | Path) -> int | None:
    """Which of this process's descriptors a name like `/dev/stdout` stands for, if any.

    Opening such a name would start its file again from the top, even after `>>`.
    """
    with suppress(OSError):
        for _ in range(_MOST_LINKS):
            if found := re.fullmatch(r"/(?:dev|proc/self)/fd/([0-9]{1,9})", os.path.abspath(path)):
                return int(found[1])
            path = os.path.join(os.path.dirname(path), os.readlink(path))
    return None


@contextmanager
def replacement(path: str | Path, mode: int) -> Iterator[BinaryIO]:
    """A new file, which takes the place of the one that the path leads to if all goes well."""
    final = Path(os.path.realpath(path) if os.path.islink(path) else path)
    draft = final.with_name(f".toy-{os.urandom(8).hex()}")
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            yield file
        draft.replace(final)
    finally:
        with suppress(OSError):
            draft.unlink()
