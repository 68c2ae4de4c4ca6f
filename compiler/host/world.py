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

from toyc.compiler.host.file_system import HostFileSystem, HostStream
from toyc.ir.interpreter.world import CFunction, CMemory, Finished
from toyc.ir.module import Extern, Function, Module
from toyc.system.streams import STDERR, STDIN, STDOUT, write_all

if TYPE_CHECKING:
    from toyc.compiler.host.foreign import CLibraries

_BUFFER_SIZE: Final = 1 << 16
_LONGEST_SLEEP: Final = 1e9
"""In seconds: some thirty years. Python refuses times much longer."""


class HostWorld:
    """It writes to the descriptors, as a compiled program and its C functions do."""

    def __init__(self, arguments: Sequence[str], module: Module, bridge: Path | None) -> None:
        self.arguments = [os.fsencode(each) for each in arguments]
        self.input = HostStream(STDIN)
        self.file_system = HostFileSystem()
        self.is_windows = sys.platform == "win32"
        self._module, self._bridge = module, bridge
        self._unwritten = bytearray()
        self._writes_to_terminal = os.isatty(STDOUT)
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

    # ---- The environment, the clock and other programs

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

    def unix_time(self) -> float:
        return time.time()

    def run_child(self, words: Sequence[bytes], input: bytes) -> Finished:
        from toyc.compiler.host.children import run_child

        return run_child(words, input)

    def sleep(self, seconds: float) -> None:
        time.sleep(min(seconds, _LONGEST_SLEEP))

    # ---- C

    def c_function(self, extern: Extern) -> CFunction | None:
        if (function := self._c_libraries.find(extern)) is None:
            return None

        def call(*arguments: object) -> object:
            self._before_c()
            return function(*arguments)

        return call

    def c_entry(self, function: Function, call: CFunction) -> int:
        def answer(*arguments: object) -> object:
            result = call(*arguments)
            self._before_c()
            return result

        # Without a bridge, there is no C to call it.
        return self._c_libraries.entry(function, answer) if self._bridge else id(function)

    def c_exit(self) -> None:
        if self._bridge and (bridge := self._c_libraries.bridge):
            self._before_c()
            bridge.finish()

    def c_errno(self) -> int:
        return self._c_libraries.last_errno()

    @property
    def c_memory(self) -> CMemory:
        return self._c_libraries.memory

    def close(self) -> None:
        if "_c_libraries" in vars(self) and self._c_libraries.bridge:
            self._c_libraries.bridge.close()

    def _before_c(self) -> None:
        if self._unwritten:
            self.flush()
        self._c_has_run = True

    @cached_property
    def _c_libraries(self) -> CLibraries:
        from toyc.compiler.host.foreign import CLibraries

        return CLibraries(self._module, self._bridge)
