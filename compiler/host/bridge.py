"""The interpreter's end of the library that `backend/link/bridge.py` makes."""

from __future__ import annotations

import ctypes
from collections.abc import Callable, Sequence
from typing import Any

from toyc.ir.module import Extern, Function, Module

Answer = Callable[[int, Any], None]
"""Takes the address of the room for a result, and those of the arguments."""

_ADDRESSES = ctypes.POINTER(ctypes.c_size_t)
_HOOK = ctypes.CFUNCTYPE(ctypes.c_bool, ctypes.c_int, ctypes.c_size_t, _ADDRESSES)


class Bridge:
    def __init__(self, library: ctypes.CDLL, module: Module) -> None:
        def table(name: str, size: int) -> Any:
            return (ctypes.c_void_p * size).in_dll(library, name)

        *calls, self._finish = table("toy_calls", len(module.externs) + 1)
        self._calls = dict(zip(module.externs, calls, strict=True))
        self._numbers = {function: number for number, function in enumerate(module.exports)}
        self._entries = table("toy_entries", len(self._numbers))
        self._call = library["toy_call"]
        self._call.argtypes, self._call.restype = [ctypes.c_void_p] * 3, None
        self._answers: dict[int, Answer] = {}
        self._ending: BaseException | None = None
        self._hook, self._slot = _HOOK(self._answer), table("toy_interpreter", 1)
        self._slot[0] = ctypes.cast(self._hook, ctypes.c_void_p)

    def call(self, extern: Extern, result: Any, cells: Sequence[Any]) -> None:
        addresses = (ctypes.c_size_t * len(cells))(*map(ctypes.addressof, cells))
        self._run(self._calls[extern], result, addresses)

    def entry(self, function: Function, answer: Answer) -> int:
        self._answers[self._numbers[function]] = answer
        return int(self._entries[self._numbers[function]])

    def finish(self) -> None:
        self._run(self._finish, None, None)

    def close(self) -> None:
        """C may still hold the entries, which from now on do nothing."""
        self._slot[0] = None

    def _run(self, call: int, result: Any, addresses: Any) -> None:
        self._call(call, result, addresses)
        ending, self._ending = self._ending, None
        if ending:
            raise ending

    def _answer(self, number: int, result: int, addresses: Any) -> bool:
        try:
            self._answers[number](result, addresses)
        except BaseException as ending:  # It cannot pass through C.
            self._ending = ending
        return self._ending is None
