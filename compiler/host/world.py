"""The real world: this process's standard streams, files, environment and clock."""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, Final

from toyc.ir.interpreter.world import CFunction
from toyc.ir.module import Extern

if TYPE_CHECKING:
    from toyc.compiler.host.foreign import CLibraries

_STDIN, _STDOUT, _STDERR = range(3)
_BUFFER_SIZE: Final = 1 << 16
_LONGEST_SLEEP: Final = 1e9
"""In seconds: some thirty years. Python refuses times much longer."""


class HostWorld:
    """It writes to the descriptors, as a compiled program and its C functions do."""

    def __init__(self, arguments: Sequence[str], c_libraries: Sequence[Path]) -> None:
        self.arguments = [os.fsencode(each) for each in arguments]
        self._c_library_paths = c_libraries
        self._unwritten = bytearray()
        self._writes_to_terminal = os.isatty(_STDOUT)
        self._reads_from_terminal = os.isatty(_STDIN)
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
            _write_all(_STDERR, bytearray(text))

    def flush(self) -> None:
        if self._c_has_run:
            self._c_has_run = False
            self._c_libraries.flush()
        _write_all(_STDOUT, self._unwritten)

    # ---- Input

    def read_line(self) -> bytes:
        return self._read(lambda stream: stream.readline())

    def read_all(self) -> bytes:
        return self._read(lambda stream: stream.read())

    def _read(self, read: Callable[[BinaryIO], bytes]) -> bytes:
        """An input that is closed, or cannot be read, is at its end."""
        if self._reads_from_terminal:
            self.flush()
        with suppress(OSError):
            return read(self._input)
        return b""

    @cached_property
    def _input(self) -> BinaryIO:
        return open(_STDIN, "rb", closefd=False)

    # ---- Files, the environment and the clock

    def read_file(self, path: bytes) -> bytes:
        with open(path, "rb") as file:
            return file.read()

    def write_file(self, path: bytes, text: bytes) -> None:
        with open(path, "wb") as file:
            file.write(text)

    def environment(self, name: bytes) -> bytes | None:
        if "_c_libraries" in vars(self):  # Python does not see what C's `setenv` does.
            return self._c_libraries.environment(name)
        value = os.environ.get(os.fsdecode(name))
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


def _write_all(descriptor: int, data: bytearray) -> None:
    """Empties `data`."""
    while data:
        del data[: os.write(descriptor, data)]
