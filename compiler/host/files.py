"""`write_file` for the interpreter. It does what runtime/c/files.c does, which has the reasons."""

from __future__ import annotations

import errno
import os
import stat
import sys
from contextlib import suppress
from io import FileIO

from toyc.system.files import descriptor_named, replacement
from toyc.system.streams import write_all

_LONGEST_PLAIN_PATH = 240


def decode(text: bytes) -> str:
    try:
        return os.fsdecode(text)
    except UnicodeDecodeError:  # On Windows, no file has such a name.
        raise OSError(errno.EINVAL, "the text is not UTF-8") from None


def decode_path(path: bytes) -> str:
    """A long one gets the form in which Windows takes it, whatever its settings."""
    name = decode(path)
    if sys.platform == "win32" and len(whole := os.path.abspath(name)) > _LONGEST_PLAIN_PATH:
        if whole.startswith("\\\\?\\"):
            return whole
        return "\\\\?\\" + (f"UNC{whole[1:]}" if whole.startswith("\\") else whole)
    return name


def write_file(path: str, text: bytes) -> None:
    if (descriptor := descriptor_named(path)) is not None:
        write_all(descriptor, text)
        return
    try:
        with _opened(path) as file:
            if not stat.S_ISREG((old := os.fstat(file.fileno())).st_mode):
                write_all(file.fileno(), text)
                return
    except FileNotFoundError:
        if not os.path.isdir(os.path.dirname(path) or ".") or not path:
            raise  # `realpath` would make sense of a path like `absent/../name`.
        with replacement(path, 0o666) as draft:
            draft.write(text)
        return
    _check_size(len(text))
    if not _replace(path, text, old):
        _overwrite(path, text, old.st_size)


def _opened(path: str) -> FileIO:
    """For writing, and neither made nor emptied."""
    kept = ~(os.O_CREAT | os.O_TRUNC)
    return open(path, "wb", buffering=0, opener=lambda name, flags: os.open(name, flags & kept))


def _check_size(size: int) -> None:
    if sys.platform != "win32":
        import resource

        if 0 <= resource.getrlimit(resource.RLIMIT_FSIZE)[0] < size:
            raise OSError(errno.EFBIG, "the text is past the limit on a file's size")


def _replace(path: str, text: bytes, old: os.stat_result) -> bool:
    """False if no other file can stand in for the old one. A failure to write is raised."""
    if old.st_nlink > 1:
        return False
    is_writing = False
    try:
        with replacement(path, 0o600) as draft:
            if sys.platform != "win32":
                os.fchown(draft.fileno(), old.st_uid, old.st_gid)
                os.fchmod(draft.fileno(), stat.S_IMODE(old.st_mode))
            is_writing = True
            draft.write(text)
            draft.close()
            is_writing = False
    except OSError:
        if is_writing:
            raise
        return False
    return True


def _overwrite(path: str, text: bytes, old_size: int) -> None:
    with _opened(path) as file:
        if len(text) > old_size:
            try:
                file.seek(old_size)
                write_all(file.fileno(), text[old_size:])
            except OSError:
                with suppress(OSError):
                    file.truncate(old_size)
                raise
            file.seek(0)
        write_all(file.fileno(), text[:old_size])
        if len(text) < old_size:
            file.truncate(len(text))
