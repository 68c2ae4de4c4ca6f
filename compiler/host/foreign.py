"""Calls C functions for the interpreter, through ctypes."""

from __future__ import annotations

import ctypes
import errno
import os
import sys
from collections.abc import Sequence
from itertools import product
from pathlib import Path
from typing import Any, Final

from toyc.ir import types
from toyc.ir.errors import TacError
from toyc.ir.interpreter.world import CFunction
from toyc.ir.module import Extern
from toyc.ir.types import ArrayType, FunctionType, Type

_C_TYPES: Final[dict[Type, Any]] = {
    types.INT: ctypes.c_int64,
    types.I32: ctypes.c_int32,
    types.I16: ctypes.c_int16,
    types.I8: ctypes.c_int8,
    types.U64: ctypes.c_uint64,
    types.U32: ctypes.c_uint32,
    types.U16: ctypes.c_uint16,
    types.U8: ctypes.c_uint8,
    types.FLOAT: ctypes.c_double,
    types.F32: ctypes.c_float,
    types.BOOL: ctypes.c_bool,
    types.PTR: ctypes.c_size_t,  # `c_void_p` would give None for null.
    types.STRING: ctypes.c_char_p,
    types.UNIT: None,
}

_STANDARD_LIBRARIES: Final = {
    "darwin": ("libSystem.dylib",),
    # `printf` and its kin are inline in the headers of ucrtbase, so only msvcrt exports them.
    "win32": ("ucrtbase", "msvcrt", "kernel32", "user32", "advapi32", "shell32"),
}
_GLIBC: Final = ("libc.so.6", "libm.so.6")
"""Named, since the whole process would also offer whatever Python happens to have loaded."""


class CLibraries:
    """Some shared libraries, and after them those that every executable is linked with."""

    def __init__(self, paths: Sequence[Path]) -> None:
        standard = [_load(name) for name in _STANDARD_LIBRARIES.get(sys.platform, _GLIBC)]
        self._libraries = [*(_load(str(path.absolute())) for path in paths), *standard]
        self._libcs = standard[:2] if sys.platform == "win32" else standard[:1]
        if sys.platform == "win32":
            for descriptor in range(3):  # Python has done so for ucrtbase.
                self._libcs[1]._setmode(descriptor, os.O_BINARY)

    def find(self, extern: Extern) -> CFunction | None:
        # Windows exports POSIX's functions, such as `getpid`, with an underscore.
        prefixes = ("", "_") if sys.platform == "win32" else ("",)
        for prefix, library in product(prefixes, self._libraries):
            try:
                function = library[prefix + extern.symbol]  # Each extern gets its own object.
            except AttributeError:
                continue
            return _with_signature(function, extern.type)
        return None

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


def _load(name: str) -> ctypes.CDLL:
    try:
        return ctypes.CDLL(name)
    except OSError as error:
        raise TacError(f"cannot load a C library: {error}") from None


def _with_signature(function: Any, signature: FunctionType) -> CFunction:
    function.argtypes = [_C_TYPES.get(each, ctypes.c_void_p) for each in signature.parameters]
    function.restype = _C_TYPES[signature.result]
    elements = {
        place: _C_TYPES[parameter.element]
        for place, parameter in enumerate(signature.parameters)
        if isinstance(parameter, ArrayType)
    }

    def call(*arguments: Any) -> object:
        passed = list(arguments)
        buffers = {}  # by identity, so that C sees an array that is passed twice as one
        for place, element in elements.items():
            items = arguments[place]
            if id(items) not in buffers:
                buffers[id(items)] = (element * len(items))()
                buffers[id(items)][:] = items
            passed[place] = buffers[id(items)]
        result = function(*passed)
        for place in elements:
            arguments[place][:] = passed[place][:]
        return result

    return call
