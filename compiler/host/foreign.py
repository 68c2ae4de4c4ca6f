"""Calls C functions for the interpreter, through ctypes."""

from __future__ import annotations

import ctypes
import errno
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from itertools import count, product
from pathlib import Path
from typing import Any, Final

from toyc.compiler.host.bridge import Bridge
from toyc.compiler.host.c_arguments import Borrower, Loans, received, text_of
from toyc.compiler.host.c_memory import HostMemory
from toyc.ir.errors import TacError
from toyc.ir.foreign import is_text
from toyc.ir.interpreter.world import CFunction
from toyc.ir.module import Extern, Function, Module
from toyc.ir.types import PTR, UNIT

_Call = Callable[[Any, Sequence[Any]], None]
"""Takes a cell for the result, if there is one, and a cell with each argument."""

_STANDARD_LIBRARIES: Final = {
    "darwin": ("libSystem.dylib",),
    # `printf` and its kin are inline in the headers of ucrtbase, so only msvcrt exports them.
    "win32": ("ucrtbase", "msvcrt", "kernel32", "user32", "advapi32", "shell32"),
}
_GLIBC: Final = ("libc.so.6", "libm.so.6")
"""Named, since the whole process would also offer whatever Python happens to have loaded."""


class CLibraries:
    """The bridge, if there is one; otherwise those that every executable is linked with."""

    def __init__(self, module: Module, bridge: Path | None) -> None:
        self.memory = HostMemory()
        names = _STANDARD_LIBRARIES.get(sys.platform, _GLIBC)
        self._standard = [_load(name, use_errno=True) for name in names]
        # The interpreter's own calls must leave the program's errno alone.
        self._libcs = [*map(_load, names[: 2 if sys.platform == "win32" else 1])]
        if sys.platform == "win32":
            for descriptor in range(3):  # Python has done so for ucrtbase.
                self._libcs[1]._setmode(descriptor, os.O_BINARY)
        self.bridge = Bridge(_load(str(bridge), use_errno=True), module) if bridge else None
        ctypes.set_errno(0)

    def find(self, extern: Extern) -> CFunction | None:
        run = partial(self.bridge.call, extern) if self.bridge else self._find_in_libc(extern)
        if run is None:
            return None
        memory, signature = self.memory, extern.type
        forms, gives = [*map(memory.form, signature.parameters)], memory.form(signature.result)

        def call(*arguments: Any) -> object:
            loans, result = Loans(), (gives.ctype * 1)()
            lent = map(loans.lend, signature.parameters, arguments)
            run(result, [form.cell(value) for form, value in zip(forms, lent, strict=True)])
            return received(memory, signature.result, gives.unpack(result[0]))

        return call

    def _find_in_libc(self, extern: Extern) -> _Call | None:
        # Windows exports POSIX's functions, such as `getpid`, with an underscore.
        prefixes = ("", "_") if sys.platform == "win32" else ("",)
        for prefix, library in product(prefixes, self._standard):
            with suppress(AttributeError):
                return self._typed(library[prefix + extern.symbol], extern)
        return None

    def _typed(self, function: Any, extern: Extern) -> _Call:
        types = [self.memory.form(each).ctype for each in extern.type.parameters]
        function.argtypes = types[: extern.fixed]  # That is how ctypes tells a variadic one.
        function.restype = self.memory.form(extern.type.result).ctype

        def run(result: Any, cells: Sequence[Any]) -> None:
            result[0] = function(*(t.from_buffer(c) for t, c in zip(types, cells, strict=True)))

        return run

    def entry(self, function: Function, call: CFunction) -> int:
        assert self.bridge and function.c_type
        signature = function.c_type

        def answer(room: int, addresses: Any) -> None:
            given = (addresses[index] for index in count())
            borrower = Borrower(self.memory, function.source_name, given)
            result = call(*map(borrower.take, signature.parameters))
            if is_text(signature.result):
                self.memory.write(PTR, room, 0, self._copy(text_of(signature.result, result)))
            elif signature.result != UNIT:
                self.memory.write(signature.result, room, 0, result)
            for give_back in borrower.debts:
                give_back()

        return self.bridge.entry(function, answer)

    def _copy(self, text: bytes | None) -> int:
        """For C to free."""
        duplicate = self._libcs[0]["_strdup" if sys.platform == "win32" else "strdup"]
        duplicate.restype = ctypes.c_size_t
        return 0 if text is None else int(duplicate(text))

    def last_errno(self) -> int:
        return ctypes.get_errno()

    def flush(self) -> None:
        """Raises `OSError` if any of C's output has been lost."""
        failed = sum(libc.fflush(None) for libc in self._libcs)
        if sys.platform == "linux":  # There, it can also be asked about earlier writes.
            failed = self._libcs[0].ferror(ctypes.c_void_p.in_dll(self._libcs[0], "stdout"))
        if failed:
            raise OSError(errno.EIO, "cannot write C's output to standard output")

    def environment(self, name: str) -> str | None:
        libc = self._libcs[0]
        if sys.platform == "win32":
            libc._wgetenv.restype = ctypes.c_wchar_p
            value = libc._wgetenv(name)
        else:
            libc.getenv.restype = ctypes.c_char_p
            value = libc.getenv(os.fsencode(name))
        return None if value is None else os.fsdecode(value)


def _load(name: str, use_errno: bool = False) -> ctypes.CDLL:
    try:
        return ctypes.CDLL(name, use_errno=use_errno)
    except OSError as error:
        raise TacError(f"cannot load a C library: {error}") from None
