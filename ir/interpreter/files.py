"""The system functions on files and folders. Each method is named after its row."""

from __future__ import annotations

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from typing import Final

from toyc.ir.interpreter.buffers import Reader, Writer, error_number
from toyc.ir.interpreter.world import PathInfo, World
from toyc.ir.system import OpenMode, PathKind

_STANDARD_INPUT: Final = 0
_EVERYTHING: Final = 1 << 63
_REASONS: Final = {
    errno.EBUSY: "Device or resource busy",
    errno.EIO: "Input/output error",
    errno.ELOOP: "Too many levels of symbolic links",
    errno.EMFILE: "Too many open files",
    errno.ENAMETOOLONG: "File name too long",
    errno.ENOSYS: "Not supported on this system",
    errno.ESPIPE: "Illegal seek",
    errno.EXDEV: "Invalid cross-device link",
}
"""C libraries word these differently. runtime/c/failure.c has the same table."""


class FileFunctions:
    def __init__(self, world: World) -> None:
        self._world = world
        self._failure = 0
        self._was_at_end = False
        self._found = PathInfo(PathKind.NOTHING)
        self._numbers = count(3)
        # Whoever is to type or send the input may be waiting to see a prompt.
        self._readers = {_STANDARD_INPUT: Reader(world.input, world.flush)}
        self._writers: dict[int, Writer] = {}

    def close_files(self) -> bool:
        """At the program's end. Tell of each write that is lost, and say whether none is."""
        for writer in self._writers.values():
            writer.close()
            if writer.error:
                reason = _reason(writer.error).encode()
                self._world.write_error(b"cannot write %s: %s\n" % (writer.path, reason))
        for reader in self._readers.values():
            with suppress(OSError):
                reader.stream.close()
        return not any(writer.error for writer in self._writers.values())

    # ---- Failure

    @contextmanager
    def _noting_failure(self) -> Iterator[None]:
        self._failure = 0
        try:
            yield
        except OSError as error:
            self._failure = error_number(error)

    def failed(self) -> bool:
        return self._failure != 0

    def file_error(self) -> bytes:
        return _reason(self._failure).encode() if self._failure else b""

    # ---- Standard input

    def read_line(self) -> bytes:
        return self._unless_input_failed(self._readers[_STANDARD_INPUT].line())

    def read_all(self) -> bytes:
        return self._unless_input_failed(self._readers[_STANDARD_INPUT].up_to(_EVERYTHING))

    def _unless_input_failed(self, text: bytes) -> bytes:
        if error := self._readers[_STANDARD_INPUT].error:
            raise OSError(error, f"cannot read standard input: {os.strerror(error)}")
        return text

    # ---- Whole files

    def read_file(self, path: bytes) -> bytes:
        with self._noting_failure():
            return self._world.file_system.read_file(_checked(path))
        return b""

    def write_file(self, path: bytes, text: bytes) -> None:
        self._world.flush()  # The file may be where standard output goes.
        with self._noting_failure():
            self._world.file_system.write_file(_checked(path), text)

    # ---- Open files

    def open_file(self, path: bytes, mode: int) -> int:
        with self._noting_failure():
            if mode not in list(OpenMode):
                raise OSError(errno.EINVAL, "there is no such mode")
            stream = self._world.file_system.open(_checked(path), OpenMode(mode))
            file = next(self._numbers)
            if mode == OpenMode.READ:
                self._readers[file] = Reader(stream)
            else:
                self._writers[file] = Writer(stream, path)
            return file
        return -1

    def _reader(self, file: int, amount: int = 0) -> Reader | None:
        reader = self._readers.get(file)
        self._failure = errno.EBADF if reader is None else errno.EINVAL if amount < 0 else 0
        return None if self._failure else reader

    def file_line(self, file: int) -> bytes:
        line = b""
        if reader := self._reader(file):
            line, self._failure = reader.line(), reader.error
        self._was_at_end = not line
        return line[:-1].removesuffix(b"\r") if line.endswith(b"\n") else line

    def was_at_end(self) -> bool:
        return self._was_at_end

    def file_read(self, file: int, most: int) -> bytes:
        text = b""
        if reader := self._reader(file, most):
            text, self._failure = reader.up_to(most), reader.error
        return text

    def file_seek(self, file: int, offset: int) -> None:
        if reader := self._reader(file, offset):
            with self._noting_failure():
                reader.stream.seek(offset)
                reader.held.clear()

    def file_write(self, file: int, text: bytes) -> None:
        if (writer := self._writers.get(file)) and not writer.error:
            if not writer.has_room_for(text):
                self._world.flush()
            writer.write(text)
        self._failure = writer.error if writer else errno.EBADF

    def file_flush(self, file: int) -> None:
        if writer := self._writers.get(file):
            self._world.flush()
            writer.flush()
        self._failure = writer.error if writer else errno.EBADF

    def file_close(self, file: int) -> None:
        if writer := self._writers.get(file):
            self._world.flush()
            self._writers.pop(file).close()
            self._failure = writer.error
        elif self._reader(file) and file != _STANDARD_INPUT:
            with suppress(OSError):
                self._readers.pop(file).stream.close()

    # ---- Folders

    def path_kind(self, path: bytes) -> int:
        self._found = PathInfo(PathKind.NOTHING)
        with self._noting_failure(), suppress(FileNotFoundError, NotADirectoryError):
            self._found = self._world.file_system.info(_checked(path))
        return int(self._found.kind)

    def found_size(self) -> int:
        return self._found.size if self._found.kind is PathKind.FILE else 0

    def found_time(self) -> float:
        return self._found.modified

    def list_folder(self, path: bytes) -> bytes:
        with self._noting_failure():
            entries = self._world.file_system.entries(_checked(path))
            return b"".join(b"%d%s\0" % entry for entry in entries)
        return b""

    def make_folder(self, path: bytes, is_private: bool) -> None:
        with self._noting_failure():
            self._world.file_system.make_folder(_checked(path), is_private)

    def rename(self, old: bytes, new: bytes) -> None:
        with self._noting_failure():
            self._world.file_system.rename(_checked(old), _checked(new))

    def remove(self, path: bytes) -> None:
        with self._noting_failure():
            self._world.file_system.remove(_checked(path))

    def temporary_root(self) -> bytes:
        return self._world.file_system.temporary_root()


def _reason(error: int) -> str:
    return _REASONS.get(error) or os.strerror(error)


def _checked(path: bytes) -> bytes:
    if not path or b"\0" in path:
        raise OSError(errno.EINVAL if path else errno.ENOENT, "no file has such a name")
    return path
