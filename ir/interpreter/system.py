"""The instructions that touch the world. Each method is named after its opcode or its row."""

from __future__ import annotations

import errno
from typing import Any, NoReturn

from toyc.ir.errors import TacError
from toyc.ir.interpreter.files import FileFunctions
from toyc.ir.interpreter.world import CFunction, CMemory, Finished, World
from toyc.ir.module import Extern
from toyc.ir.panic import BrokenGuard, Panic
from toyc.ir.system import HEAP_FIGURES
from toyc.ir.types import I32, STRING, UNIT, CIntType, Type


class Exit(Exception):
    def __init__(self, status: int) -> None:
        self.status = status


class System(FileFunctions):
    def __init__(self, world: World) -> None:
        super().__init__(world)
        self._child = Finished(-1)
        self.panic_mark: bytes | None = None
        """Set under a test."""

    def exit(self, status: int) -> NoReturn:
        raise Exit(status & 0xFF)

    def panic(self, message: bytes) -> NoReturn:
        raise Panic(message.decode(errors="surrogateescape"))

    # ---- Standard streams

    def print(self, *texts: bytes) -> None:
        self.write(b" ".join(texts), b"\n")

    def eprint(self, *texts: bytes) -> None:
        self._world.flush()
        self._world.write_error(b" ".join(texts) + b"\n")

    def write(self, *texts: bytes) -> None:
        self._world.write(b"".join(texts))
        if self.panic_mark is not None:
            self._world.flush()

    def flush(self) -> None:
        self._world.flush()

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

    def unix_time(self) -> float:
        return self._world.unix_time()

    def under_test(self, mark: bytes) -> None:
        self.panic_mark = mark.partition(b"\0")[0]

    def is_windows(self) -> bool:
        return self._world.is_windows

    def sleep(self, seconds: float) -> None:
        self._world.flush()
        if seconds > 0:
            self._world.sleep(seconds)

    # ---- The collector. Python frees what the interpreter makes, so there is none.

    def collect(self) -> None:
        pass

    def collect_for(self, seconds: float) -> bool:
        return True

    def heap_figure(self, which: int) -> int:
        if not 0 <= which < HEAP_FIGURES:
            raise BrokenGuard(f"there is no figure {which}")
        return 0

    # ---- Other programs

    def run_child(self, words: bytes, input: bytes) -> int:
        self._world.flush()  # The wait may be long.
        self._child = Finished(-1)
        with self._noting_failure():
            if not words.endswith(b"\0"):
                raise OSError(errno.EINVAL, "each word ends in a NUL")
            self._child = self._world.run_child(words[:-1].split(b"\0"), input)
        return self._child.status

    def child_output(self) -> bytes:
        output, self._child = self._child.output, self._child._replace(output=b"")
        return output

    def child_errors(self) -> bytes:
        errors, self._child = self._child.errors, self._child._replace(errors=b"")
        return errors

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
                raise Panic(f"null string from C function {extern.symbol or 'pointer'}")
            return () if gives_nothing else result

        return call

    @property
    def c_memory(self) -> CMemory:
        return self._world.c_memory

    def c_errno(self) -> int:
        return self._world.c_errno()

    def c_text(self, address: int) -> bytes:
        return self.c_memory.text(_not_null(address))

    def c_bytes(self, address: int, count: int) -> bytes:
        if count < 0:
            raise BrokenGuard(f"the count {count} is negative")
        return self.c_memory.text(_not_null(address), count)

    def c_read(self, type: Type, address: int, index: int) -> Any:
        return self.c_memory.read(type, _not_null(address), index)

    def c_write(self, type: Type, address: int, index: int, value: Any) -> None:
        self.c_memory.write(type, _not_null(address), index, value)

    def c_size_of(self, type: Type) -> int:
        return self.c_memory.size_of(type)

    def check_c(self, type: CIntType, value: int) -> None:
        if not (0 <= value <= I32.greatest or self.c_memory.fits(type, value)):
            raise Panic(f"integer does not fit in {type}")


def _not_null(address: int) -> int:
    if not address:
        raise BrokenGuard("the pointer is null")
    return address
