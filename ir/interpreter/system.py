"""The instructions that touch the world. Each method is named after its opcode."""

from __future__ import annotations

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NoReturn

from toyc.ir.errors import TacError
from toyc.ir.interpreter.world import CFunction, World
from toyc.ir.module import Extern
from toyc.ir.panic import BrokenGuard, Panic
from toyc.ir.types import STRING, UNIT


class Exit(Exception):
    def __init__(self, status: int) -> None:
        self.status = status


class System:
    def __init__(self, world: World) -> None:
        self._world = world
        self._file_error = b""

    def exit(self, status: int) -> NoReturn:
        raise Exit(status & 0xFF)

    def panic(self, message: bytes) -> NoReturn:
        raise Panic(message.decode(errors="surrogateescape"))

    # ---- Standard streams

    def print(self, *texts: bytes) -> None:
        self._world.write(b" ".join(texts) + b"\n")

    def eprint(self, *texts: bytes) -> None:
        self._world.flush()
        self._world.write_error(b" ".join(texts) + b"\n")

    def write(self, *texts: bytes) -> None:
        self._world.write(b"".join(texts))

    def flush(self) -> None:
        self._world.flush()

    def read_line(self) -> bytes:
        return self._world.read_line()

    def read_all(self) -> bytes:
        return self._world.read_all()

    # ---- Files

    def read_file(self, path: bytes) -> bytes:
        with self._noting_failure():
            return self._world.read_file(_checked(path))
        return b""

    def write_file(self, path: bytes, text: bytes) -> None:
        self._world.flush()  # The file may be where standard output goes.
        with self._noting_failure():
            self._world.write_file(_checked(path), text)

    def file_error(self) -> bytes:
        return self._file_error

    @contextmanager
    def _noting_failure(self) -> Iterator[None]:
        self._file_error = b""
        try:
            yield
        except OSError as error:
            self._file_error = os.strerror(error.errno or errno.EIO).encode()

    # ---- The process

    def argument_count(self) -> int:
        return len(self._world.arguments)

    def argument(self, index: int) -> bytes:
        if not 0 <= index < self.argument_count():
            raise BrokenGuard(f"there is no argument {index}")
        return self._world.arguments[index]

    def has_env(self, name: bytes) -> bool:
        return b"\0" not in name and self._world.environment(name) is not None

    def env(self, name: bytes) -> bytes:
        return b"" if b"\0" in name else self._world.environment(name) or b""

    def now(self) -> float:
        return self._world.now()

    def sleep(self, seconds: float) -> None:
        self._world.flush()
        if seconds > 0:
            self._world.sleep(seconds)

    # ---- C

    def link(self, extern: Extern) -> CFunction:
        """What a `call_c` of the extern does."""
        function = self._world.c_function(extern)
        if function is None:
            raise TacError(f"nothing defines the C function `{extern.symbol}`", extern.position)
        gives_string, gives_nothing = extern.type.result == STRING, extern.type.result == UNIT

        def call(*arguments: object) -> Any:
            result = function(*arguments)
            if gives_string and result is None:
                raise Panic(f"null string from C function {extern.symbol}")
            return () if gives_nothing else result

        return call


def _checked(path: bytes) -> bytes:
    if b"\0" in path:
        raise OSError(errno.EINVAL, "a path cannot hold a NUL")
    return path
