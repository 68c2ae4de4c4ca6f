"""All that lies outside a running program. No path, name or word given to it holds a NUL."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Protocol

from toyc.ir.module import Extern, Function
from toyc.ir.system import OpenMode, PathKind
from toyc.ir.types import ArrayType, CIntType, ClassType, Type

CFunction = Callable[..., Any]
"""Takes and gives the interpreter's values, with each string as `bytes`. Null is None."""


class Stream(Protocol):
    """An open file, without a buffer. Each method may raise `OSError`."""

    def read(self) -> bytes:
        """Some bytes, and none only at the end."""

    def write(self, text: bytes) -> None: ...

    def seek(self, offset: int) -> None: ...

    def close(self) -> None: ...


class PathInfo(NamedTuple):
    kind: PathKind
    size: int = 0
    modified: float = 0.0


class FileSystem(Protocol):
    """Each method may raise `OSError`. No path is empty."""

    def read_file(self, path: bytes) -> bytes: ...

    def write_file(self, path: bytes, text: bytes) -> None: ...

    def open(self, path: bytes, mode: OpenMode) -> Stream: ...

    def info(self, path: bytes) -> PathInfo: ...

    def entries(self, folder: bytes) -> list[tuple[PathKind, bytes]]: ...

    def make_folder(self, path: bytes, is_private: bool) -> None: ...

    def rename(self, old: bytes, new: bytes) -> None: ...

    def remove(self, path: bytes) -> None: ...

    def temporary_root(self) -> bytes: ...


class Finished(NamedTuple):
    status: int
    output: bytes = b""
    errors: bytes = b""


class CMemory(Protocol):
    """Where the values lie that C is shown, and C's own memory."""

    def new_object(self, type: ClassType, fields: Sequence[Any]) -> Any:
        """One of an extern class. It is indexed as a list is."""

    def new_array(self, type: ArrayType, items: Sequence[Any]) -> Any:
        """It does what the interpreter asks of a list."""

    def read(self, type: Type, address: int, index: int) -> Any: ...

    def write(self, type: Type, address: int, index: int, value: Any) -> None: ...

    def offset(self, address: int, size: int) -> int: ...

    def text(self, address: int, size: int = -1) -> bytes:
        """Without a size, up to a NUL."""

    def size_of(self, type: Type) -> int: ...

    def fits(self, type: CIntType, value: int) -> bool: ...


class World(Protocol):
    @property
    def arguments(self) -> Sequence[bytes]:
        """Without the program's name."""

    @property
    def input(self) -> Stream: ...

    @property
    def file_system(self) -> FileSystem: ...

    @property
    def is_windows(self) -> bool: ...

    def write(self, text: bytes) -> None: ...

    def write_error(self, text: bytes) -> None: ...

    def flush(self) -> None: ...

    def environment(self, name: bytes) -> bytes | None: ...

    def now(self) -> float: ...

    def unix_time(self) -> float: ...

    def sleep(self, seconds: float) -> None:
        """The time is above zero, and may be infinite."""

    def run_child(self, words: Sequence[bytes], input: bytes) -> Finished:
        """Raises `OSError` if the program cannot be started."""

    def c_function(self, extern: Extern) -> CFunction | None:
        """None if nothing defines it. What it writes must stay in order with `write`."""

    @property
    def c_memory(self) -> CMemory:
        """Raises `TacError` if there is none."""

    def c_errno(self) -> int: ...

    def c_entry(self, function: Function, call: CFunction) -> int:
        """Have C's calls of a function go to `call`, and give the address by which C knows it.

        What `call` raises comes out of the C function that was running.
        """

    def c_exit(self) -> None:
        """Run what C was asked to run at the program's end."""
