"""All that lies outside a running program, and a version of it that lives in memory."""

from __future__ import annotations

import errno
import io
import os
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Protocol

from toyc.ir.module import Extern

CFunction = Callable[..., Any]
"""Takes numbers, `bytes` and lists, which it may change. It gives None for a null string."""


class World(Protocol):
    @property
    def arguments(self) -> Sequence[bytes]:
        """Without the program's name."""

    def write(self, text: bytes) -> None: ...

    def write_error(self, text: bytes) -> None: ...

    def flush(self) -> None: ...

    def read_line(self) -> bytes:
        """With its line end, or empty at the end of the input."""

    def read_all(self) -> bytes: ...

    def read_file(self, path: bytes) -> bytes:
        """Raises `OSError`, as `write_file` does. No path or name holds a NUL."""

    def write_file(self, path: bytes, text: bytes) -> None: ...

    def environment(self, name: bytes) -> bytes | None: ...

    def now(self) -> float: ...

    def sleep(self, seconds: float) -> None:
        """The time is above zero, and may be infinite."""

    def c_function(self, extern: Extern) -> CFunction | None:
        """None if nothing defines it. What it writes must stay in order with `write`."""


class MemoryWorld:
    """Touches nothing real, so a run is quick and always the same. Only `sleep` moves its clock."""

    def __init__(
        self,
        input: bytes = b"",
        arguments: Sequence[bytes] = (),
        files: Mapping[bytes, bytes] | None = None,
        variables: Mapping[bytes, bytes] | None = None,
        c_functions: Mapping[str, CFunction] | None = None,
    ) -> None:
        self.arguments = arguments
        self.output = bytearray()
        self.errors = bytearray()
        self.files = dict(files or {})
        self._input = io.BytesIO(input)
        self._variables = variables or {}
        self._c_functions = c_functions or {}
        self._clock = 0.0

    def write(self, text: bytes) -> None:
        self.output += text

    def write_error(self, text: bytes) -> None:
        self.errors += text

    def flush(self) -> None:
        pass

    def read_line(self) -> bytes:
        return self._input.readline()

    def read_all(self) -> bytes:
        return self._input.read()

    def read_file(self, path: bytes) -> bytes:
        if path not in self.files:
            raise OSError(errno.ENOENT, os.strerror(errno.ENOENT))
        return self.files[path]

    def write_file(self, path: bytes, text: bytes) -> None:
        self.files[path] = text

    def environment(self, name: bytes) -> bytes | None:
        return self._variables.get(name)

    def now(self) -> float:
        return self._clock

    def sleep(self, seconds: float) -> None:
        self._clock += seconds

    def c_function(self, extern: Extern) -> CFunction | None:
        return self._c_functions.get(extern.symbol)
