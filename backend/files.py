"""Writing a file whole or not at all."""

from __future__ import annotations

import os
from contextlib import suppress
from pathlib import Path

from toyc.backend.errors import BuildError


def write_whole(path: Path, content: bytes, *, executable: bool = False) -> None:
    """Replace a file in one step, or raise `BuildError` and leave it as it was."""
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(content)  # A device or a pipe is written to, never replaced.
        else:
            _replace(Path(os.path.realpath(path)), content, 0o777 if executable else 0o666)
    except OSError as error:
        raise BuildError(f"cannot write {path}: {error.strerror}") from None


def _replace(path: Path, content: bytes, mode: int) -> None:
    draft = path.with_name(f".toyc-{os.urandom(8).hex()}")
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(content)
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()
