"""Calls C functions for the interpreter, through ctypes."""

from __future__ import annotations

import ctypes
import sys
from collections.abc import Sequence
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

_STANDARD_LIBRARIES: Final = {"darwin": ("libSystem.dylib",), "win32": ("ucrtbase",)}
_GLIBC: Final = ("libc.so.6", "libm.so.6")
"""Named, since the whole process would also offer whatever Python happens to have loaded."""


class CLibraries:
    """Some shared libraries, and after them C's standard ones."""

    def __init__(self, paths: Sequence[Path]) -> None:
        standard = [_load(name) for name in _STANDARD_LIBRARIES.get(sys.platform, _GLIBC)]
        self._libraries = [*(_load(str(path.absolute())) for path in paths), *standard]
        self._libc = standard[0]
        self._libc.getenv.restype = ctypes.c_char_p

    def find(self, extern: Extern) -> CFunction | None:
        for library in self._libraries:
            try:
                function = library[extern.symbol]  # Indexing gives each extern its own object.
            except AttributeError:
                continue
            return _with_signature(function, extern.type)
        return None

    def flush(self) -> None:
        self._libc.fflush(None)

    def environment(self, name: bytes) -> bytes | None:
        value: bytes | None = self._libc.getenv(name)
        return value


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
