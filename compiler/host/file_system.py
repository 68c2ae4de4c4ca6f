"""The real file system, for the interpreter."""

from __future__ import annotations

import errno
import os
import stat
import sys
from typing import Final

from toyc.compiler.host.files import decode_path, write_file
from toyc.ir.interpreter.world import PathInfo, Stream
from toyc.ir.system import OpenMode, PathKind
from toyc.system.files import descriptor_named
from toyc.system.streams import STDIN, read_some, write_all

_FLAGS: Final = {
    OpenMode.READ: os.O_RDONLY,
    OpenMode.CREATE: os.O_WRONLY | os.O_CREAT | os.O_TRUNC,
    OpenMode.APPEND: os.O_WRONLY | os.O_CREAT | os.O_APPEND,
}
_KINDS: Final = {
    stat.S_IFREG: PathKind.FILE,
    stat.S_IFDIR: PathKind.FOLDER,
    stat.S_IFLNK: PathKind.LINK,
}
_NAME_SURROGATE: Final = 0x2000_0000
"""In a reparse tag of Windows, such as a junction's."""


class HostStream:
    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor

    def read(self) -> bytes:
        return read_some(self._descriptor)

    def write(self, text: bytes) -> None:
        write_all(self._descriptor, text)

    def seek(self, offset: int) -> None:
        if stat.S_ISFIFO(os.fstat(self._descriptor).st_mode):  # Windows would not refuse.
            raise OSError(errno.ESPIPE, "it is a pipe")
        os.lseek(self._descriptor, offset, os.SEEK_SET)

    def close(self) -> None:
        if self._descriptor != STDIN:
            os.close(self._descriptor)


class HostFileSystem:
    def read_file(self, path: bytes) -> bytes:
        with open(_not_a_folder(path), "rb") as file:
            return file.read()

    def write_file(self, path: bytes, text: bytes) -> None:
        write_file(decode_path(path), text)

    def open(self, path: bytes, mode: OpenMode) -> Stream:
        name = _not_a_folder(path)
        if mode is not OpenMode.READ and (descriptor := descriptor_named(name)) is not None:
            return HostStream(os.dup(descriptor))
        return HostStream(os.open(name, _FLAGS[mode] | getattr(os, "O_BINARY", 0), 0o666))

    def info(self, path: bytes) -> PathInfo:
        status = os.lstat(decode_path(path))
        return PathInfo(_kind(status), status.st_size, status.st_mtime)

    def entries(self, folder: bytes) -> list[tuple[PathKind, bytes]]:
        if os.path.isfile(name := decode_path(folder)):  # Windows would give another reason.
            raise OSError(errno.ENOTDIR, "it is a file")
        with os.scandir(name) as listing:
            return [(_kind_of_entry(each), os.fsencode(each.name)) for each in listing]

    def make_folder(self, path: bytes, is_private: bool) -> None:
        os.mkdir(decode_path(path), 0o700 if is_private else 0o777)

    def rename(self, old: bytes, new: bytes) -> None:
        os.replace(decode_path(old), decode_path(new))

    def remove(self, path: bytes) -> None:
        status = os.lstat(name := decode_path(path))
        if sys.platform == "win32" and not status.st_mode & stat.S_IWRITE:
            os.chmod(name, stat.S_IWRITE)
        (os.rmdir if stat.S_ISDIR(status.st_mode) else os.unlink)(name)

    def temporary_root(self) -> bytes:
        if sys.platform != "win32":
            return os.fsencode(os.environ.get("TMPDIR") or "/tmp")
        from tempfile import gettempdirb

        return gettempdirb().replace(b"\\", b"/")


def _not_a_folder(path: bytes) -> str:
    """Systems disagree about opening one."""
    if os.path.isdir(name := decode_path(path)):
        raise OSError(errno.EISDIR, "it is a folder")
    return name


def _kind(status: os.stat_result) -> PathKind:
    if getattr(status, "st_reparse_tag", 0) & _NAME_SURROGATE:
        return PathKind.LINK
    return _KINDS.get(stat.S_IFMT(status.st_mode), PathKind.OTHER)


def _kind_of_entry(entry: os.DirEntry[str]) -> PathKind:
    try:
        return _kind(entry.stat(follow_symlinks=False))
    except OSError:
        return PathKind.NOTHING  # It has gone since, or its folder may be read but not entered.
