"""Ctrl-C at a moment when it can spoil nothing.

The compiler's tables, and a map or an array that the library is rearranging, must not be left half
changed. So Ctrl-C waits until the user's own code runs, or the program is waiting itself. A second
one does not wait for the library.
"""

from __future__ import annotations

import signal
import threading
from _thread import interrupt_main
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType

_RETRY_SECONDS = 0.001


class Interrupts:
    def __init__(self) -> None:
        self._is_safe: Callable[[FrameType | None], bool] | None = None
        self._presses = 0
        self._retry: threading.Timer | None = None
        self._is_retrying = False

    @contextmanager
    def held(self) -> Iterator[None]:
        """Within this, Ctrl-C strikes only inside `let_through`, or at the end."""
        if threading.current_thread() is not threading.main_thread():
            yield
            return
        self._presses, usual = 0, signal.signal(signal.SIGINT, self._handle)
        try:
            yield
        finally:
            if self._retry:
                self._retry.cancel()
                self._retry.join()
            signal.signal(signal.SIGINT, usual)
        if self._presses:
            raise KeyboardInterrupt

    @contextmanager
    def let_through(self, is_safe: Callable[[FrameType | None], bool]) -> Iterator[None]:
        try:
            self._is_safe = is_safe
            if self._presses:
                raise KeyboardInterrupt
            yield
        finally:
            self._is_safe = None

    def _handle(self, number: int, frame: FrameType | None) -> None:
        self._presses += not self._is_retrying
        self._is_retrying = False
        if is_safe := self._is_safe:
            if self._presses > 1 or is_safe(frame):
                self._is_safe = None
                raise KeyboardInterrupt
            self._retry = threading.Timer(_RETRY_SECONDS, self._ask_again)
            self._retry.start()

    def _ask_again(self) -> None:
        self._is_retrying = True
        interrupt_main()
