"""A world that touches nothing real, so that a run is quick and always the same."""

from __future__ import annotations

import errno
import os
import posixpath
from collections.abc import Mapping, Sequence
from typing import NoReturn

from toyc.ir.errors import TacError
from toyc.ir.interpreter.world import CFunction, Finished, PathInfo, Stream
from toyc.ir.module import Extern, Function
from toyc.ir.system import OpenMode, PathKind
from toyc.ir.types import Type

_CHUNK = 1 << 16


class _NoMemory:
    """Its stand-ins for C functions are given lists, and no address leads anywhere."""

    def new_object(self, type: Type, fields: Sequence[object]) -> Sequence[object]:
        return fields

    def new_array(self, type: Type, items: Sequence[object]) -> Sequence[object]:
        return items

    def _refuse(self, *_: object, **__: object) -> NoReturn:
        raise TacError("this program looks into C's memory, and there is no C here")

    read = write = offset = text = fits = size_of = _refuse


class MemoryWorld:
    """Only `sleep` moves its clock, and it has no other programs to run."""

    is_windows = False

    def __init__(
        self,
        input: bytes = b"",
        arguments: Sequence[bytes] = (),
        files: Mapping[bytes, bytes] | None = None,
        variables: Mapping[bytes, bytes] | None = None,
        c_functions: Mapping[str, CFunction] | None = None,
    ) -> None:
        self.arguments = arguments
        self.input = MemoryStream(bytearray(input))
        self.output = bytearray()
        self.errors = bytearray()
        self.file_system = MemoryFileSystem(files or {})
        self.variables = variables or {}
        self._c_functions = c_functions or {}
        self.c_memory = _NoMemory()
        self._clock = 0.0

    @property
    def files(self) -> dict[bytes, bytes]:
        """As they are now, by their paths from the current folder."""
        nodes = self.file_system.nodes.items()
        return {path[1:]: bytes(content) for path, content in nodes if content is not None}

    def write(self, text: bytes) -> None:
        self.output += text

    def write_error(self, text: bytes) -> None:
        self.errors += text

    def flush(self) -> None:
        pass

    def environment(self, name: bytes) -> bytes | None:
        return self.variables.get(name)

    def now(self) -> float:
        return self._clock

    unix_time = now

    def sleep(self, seconds: float) -> None:
        self._clock += seconds

    def run_child(self, words: Sequence[bytes], input: bytes) -> Finished:
        raise _error(errno.ENOSYS)

    def c_function(self, extern: Extern) -> CFunction | None:
        return self._c_functions.get(extern.symbol)

    def c_errno(self) -> int:
        return 0

    def c_entry(self, function: Function, call: CFunction) -> int:
        """No C is here to call it."""
        return id(function)

    def c_exit(self) -> None:
        pass


class MemoryStream:
    def __init__(self, content: bytearray) -> None:
        self.content = content
        self._offset = 0

    def read(self) -> bytes:
        chunk = bytes(self.content[self._offset : self._offset + _CHUNK])
        self._offset += len(chunk)
        return chunk

    def write(self, text: bytes) -> None:
        self.content += text

    def seek(self, offset: int) -> None:
        self._offset = offset

    def close(self) -> None:
        pass


class MemoryFileSystem:
    """It has no links, and the current folder is its root."""

    def __init__(self, files: Mapping[bytes, bytes]) -> None:
        self.nodes: dict[bytes, bytearray | None] = {b"/": None}
        """By whole path. None stands for a folder."""
        for name, content in files.items():
            self.nodes[path := self._whole(name)] = bytearray(content)
            while (path := posixpath.dirname(path)) not in self.nodes:
                self.nodes[path] = None

    def read_file(self, path: bytes) -> bytes:
        return bytes(self._file(self._existing(path)))

    def write_file(self, path: bytes, text: bytes) -> None:
        self.open(path, OpenMode.CREATE).write(text)

    def open(self, path: bytes, mode: OpenMode) -> Stream:
        if mode is not OpenMode.READ:
            self.nodes.setdefault(self._place(path), bytearray())
        content = self._file(self._existing(path))
        if mode is OpenMode.CREATE:
            content.clear()
        return MemoryStream(content)

    def info(self, path: bytes) -> PathInfo:
        content = self.nodes[self._existing(path)]
        return (
            PathInfo(PathKind.FOLDER) if content is None else PathInfo(PathKind.FILE, len(content))
        )

    def entries(self, folder: bytes) -> list[tuple[PathKind, bytes]]:
        if self.nodes[whole := self._existing(folder)] is not None:
            raise _error(errno.ENOTDIR)
        return [(self.info(path).kind, posixpath.basename(path)) for path in self._children(whole)]

    def make_folder(self, path: bytes, is_private: bool) -> None:
        if (whole := self._place(path)) in self.nodes:
            raise _error(errno.EEXIST)
        self.nodes[whole] = None

    def rename(self, old: bytes, new: bytes) -> None:
        old, new = self._existing(old), self._place(new)
        if old == new:
            return
        if new.startswith(posixpath.join(old, b"")):
            raise _error(errno.EINVAL)
        if new in self.nodes:
            if (self.nodes[old] is None) != (self.nodes[new] is None):
                raise _error(errno.ENOTDIR if self.nodes[old] is None else errno.EISDIR)
            self.remove(new)
        moved = [old]
        for path in moved:  # which grows meanwhile
            moved += self._children(path) if self.nodes[path] is None else ()
        for path in moved:
            self.nodes[new + path.removeprefix(old)] = self.nodes.pop(path)

    def remove(self, path: bytes) -> None:
        whole = self._existing(path)
        if whole == b"/" or (self.nodes[whole] is None and self._children(whole)):
            raise _error(errno.ENOTEMPTY)
        del self.nodes[whole]

    def temporary_root(self) -> bytes:
        return b"."

    def changes(self) -> dict[bytes, bytes | None]:
        """The files that it holds beyond any that it took from elsewhere, by whole path."""
        return {path: bytes(content) for path, content in self.nodes.items() if content is not None}

    def _whole(self, path: bytes) -> bytes:
        return posixpath.normpath(b"/" + path.lstrip(b"/"))

    def _children(self, folder: bytes) -> list[bytes]:
        return [path for path in self.nodes if posixpath.dirname(path) == folder != path]

    def _place(self, path: bytes) -> bytes:
        """The whole path, in a folder that exists."""
        whole = self._whole(path)
        if whole != b"/" and self.nodes[self._existing(posixpath.dirname(whole))] is not None:
            raise _error(errno.ENOTDIR)
        return whole

    def _existing(self, path: bytes) -> bytes:
        if (whole := self._whole(path)) not in self.nodes:
            self._place(whole)
            raise _error(errno.ENOENT)
        return whole

    def _file(self, whole: bytes) -> bytearray:
        if (content := self.nodes[whole]) is None:
            raise _error(errno.EISDIR)
        return content


def _error(number: int) -> OSError:
    return OSError(number, os.strerror(number))
