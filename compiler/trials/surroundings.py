"""The worlds in which trials run."""

from __future__ import annotations

import math
import os
import posixpath
import stat
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Final, NoReturn

from toyc.ir import floats
from toyc.ir.errors import TacError
from toyc.ir.interpreter.memory_world import MemoryFileSystem, MemoryStream, MemoryWorld
from toyc.ir.interpreter.world import CFunction
from toyc.ir.module import Extern
from toyc.ir.types import FLOAT

_MATHEMATICS: Final[dict[str, Callable[..., float]]] = {
    **floats.C_MATH,
    "sqrt": floats.sqrt,
    "floor": floats.floor,
    "ceil": floats.ceil,
    "fabs": math.fabs,
    "round": floats.round_half_away,
    "fmod": floats.remainder,
}
_OF_TWO: Final = ("atan2", "pow", "hypot", "fmod")


class Surroundings:
    """Makes worlds that all start alike. The real files, if it shows them, are never changed."""

    def __init__(
        self,
        arguments: Sequence[str],
        input: bytes | Callable[[], bytes],
        files: Mapping[str, bytes] | None,
    ) -> None:
        self._arguments = [*map(os.fsencode, arguments)]
        self._input = cache(input if callable(input) else lambda: input)
        self._files = files
        self._real = cache(_read_real)

    def world(self) -> MemoryWorld:
        files = {os.fsencode(name): content for name, content in (self._files or {}).items()}
        world = TrialWorld(arguments=self._arguments, files=files)
        world.input = _Input(self._input)
        if self._files is None:
            world.file_system = _Overlay(self._real)
            world.variables = {os.fsencode(k): os.fsencode(v) for k, v in os.environ.items()}
        return world


class TrialWorld(MemoryWorld):
    """It refuses any C function but the mathematical ones, since that might do anything."""

    def c_function(self, extern: Extern) -> CFunction:
        def refuse(*_: object) -> NoReturn:
            message = (
                f"a trial run has no C, and the program calls `{extern.symbol or 'a pointer'}`"
            )
            raise TacError(message, extern.position)

        types = (*extern.type.parameters, extern.type.result)
        is_usual = types == (FLOAT,) * (3 if extern.symbol in _OF_TWO else 2)
        return _MATHEMATICS.get(extern.symbol, refuse) if is_usual else refuse


class _Input(MemoryStream):
    """It is not asked for unless the program reads, since it may be a terminal."""

    def __init__(self, whole: Callable[[], bytes]) -> None:
        super().__init__(bytearray())
        self._whole = whole

    def read(self) -> bytes:
        if not self.content:
            self.content += self._whole()
        return super().read()


_Real = bytes | list[bytes] | None
"""A file's content, a folder's names, or nothing."""


def _read_real(whole: bytes) -> _Real:
    """Devices and pipes are left alone."""
    path = whole[1:] if os.name == "nt" else whole
    with suppress(OSError):
        mode = os.stat(path).st_mode
        if stat.S_ISREG(mode):
            return Path(os.fsdecode(path)).read_bytes()
        if stat.S_ISDIR(mode):
            return os.listdir(path) if os.access(path, os.R_OK) else []
    return None


class _Overlay(MemoryFileSystem):
    """Each real file is copied into memory when its path is first used."""

    def __init__(self, real: Callable[[bytes], _Real]) -> None:
        super().__init__({})
        self._real = real
        self._copied: dict[bytes, _Real] = {}

    def changes(self) -> dict[bytes, bytes | None]:
        found = {path: each for path, each in self._copied.items() if isinstance(each, bytes)}
        now = super().changes()
        return {
            path: now.get(path) for path in {**found, **now} if found.get(path) != now.get(path)
        }

    def _whole(self, path: bytes) -> bytes:
        absolute = os.fsencode(Path(os.fsdecode(path)).absolute().as_posix())
        self._copy(whole := super()._whole(path if path.startswith(b"/") else absolute))
        return whole

    def _copy(self, whole: bytes) -> None:
        if whole not in self._copied:
            real = self._copied[whole] = self._real(whole)
            if real is not None:
                self.nodes[whole] = bytearray(real) if isinstance(real, bytes) else None

    def _children(self, folder: bytes) -> list[bytes]:
        names = self._copied.get(folder)
        for name in names if isinstance(names, list) else ():
            self._copy(posixpath.join(folder, name))
        return super()._children(folder)
