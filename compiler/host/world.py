"""The real world: this process's standard streams, files, environment and clock."""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Final

from toyc.compiler.host.files import decode_path, write_file
from toyc.ir.interpreter.world import CFunction
from toyc.ir.module import Extern
from toyc.system.streams import STDERR, STDIN, STDOUT, read_some, write_all

if TYPE_CHECKING:
    from toyc.compiler.host.foreign import CLibraries

_BUFFER_SIZE: Final = 1 << 16
_LONGEST_SLEEP: Final = 1e9
"""In seconds: some thirty years. Python refuses times much longer."""


class HostWorld:
    """It writes to the descriptors, as a compiled program and its C functions do."""

    def __init__(self, arguments: Sequence[str], c_libraries: Sequence[Path]) -> None:
        self.arguments = [os.fsencode(each) for each in arguments]
        self._c_library_paths = c_libraries
        self._unwritten = bytearray()
        self._writes_to_terminal = os.isatty(STDOUT)
        self._unread = bytearray()
        self._c_has_run = False
        """Whether C's own buffer may hold output, which is then older than `_unwritten`."""
        if sys.stdout:
            sys.stdout.flush()

    # ---- Output

    def write(self, text: bytes) -> None:
        self._unwritten += text
        if len(self._unwritten) >= _BUFFER_SIZE or (self._writes_to_terminal and b"\n" in text):
            self.flush()

    def write_error(self, text: bytes) -> None:
        with suppress(OSError):  # There is nowhere left to say so.
            write_all(STDERR, text)

    def flush(self) -> None:
        if self._c_has_run:
            self._c_has_run = False
            self._c_libraries.flush()
        if self._unwritten:
            text, self._unwritten = bytes(self._unwritten), bytearray()
            write_all(STDOUT, text)

    # ---- Input

    def read_line(self) -> bytes:
        searched = 0
        while (end := self._unread.find(b"\n", searched)) < 0:
            searched = len(self._unread)
            if not self._read_more():
                return self._take(searched)
        return self._take(end + 1)

    def read_all(self) -> bytes:
        while self._read_more():
            pass
        return self._take(len(self._unread))

    def _read_more(self) -> bool:
        self.flush()  # Whoever is to type or send the input may be waiting to see a prompt.
        try:
            self._unread += (more := read_some(STDIN))
        except OSError as error:
            raise OSError(error.errno, f"cannot read standard input: {error.strerror}") from None
        return bool(more)

    def _take(self, size: int) -> bytes:
        taken = bytes(self._unread[:size])
        del self._unread[:size]
        return taken

    # ---- Files, the environment and the clock

    def read_file(self, path: bytes) -> bytes:
        with open(decode_path(path), "rb") as file:
            return file.read()

    def write_file(self, path: bytes, text: bytes) -> None:
        write_file(decode_path(path), text)

    def environment(self, name: bytes) -> bytes | None:
        try:
            key = os.fsdecode(name)
        except UnicodeDecodeError:  # On Windows, no variable has such a name.
            return None
        # Python does not see what C's `setenv` does.
        has_c = "_c_libraries" in vars(self)
        value = self._c_libraries.environment(key) if has_c else os.environ.get(key)
        return None if value is None else os.fsencode(value)

    def now(self) -> float:
        return time.monotonic()

    def sleep(self, seconds: float) -> None:
        time.sleep(min(seconds, _LONGEST_SLEEP))

    # ---- C

    def c_function(self, extern: Extern) -> CFunction | None:
        if (function := self._c_libraries.find(extern)) is None:
            return None

        def call(*arguments: object) -> object:
            if self._unwritten:
                self.flush()
            self._c_has_run = True
            return function(*arguments)

        return call

    @cached_property
    def _c_libraries(self) -> CLibraries:
        from toyc.compiler.host.foreign import CLibraries

        return CLibraries(self._c_library_paths)
