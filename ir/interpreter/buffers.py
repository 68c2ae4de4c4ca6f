"""Open files with their buffers, as in the runtime's input.c and open_files.c.

A failure is noted in `error` and not raised, since an `OSError` here means that standard output
has failed.
"""

from __future__ import annotations

import errno
from collections.abc import Callable

from toyc.ir.interpreter.world import Stream

_WRITE_SIZE = 1 << 16


def error_number(error: OSError) -> int:
    return error.errno or errno.EIO


class Reader:
    def __init__(self, stream: Stream, before_waiting: Callable[[], None] = lambda: None) -> None:
        self.stream = stream
        self.held = bytearray()
        self.error = 0
        """Of the last read. That then gave nothing, and lost nothing."""
        self._before_waiting = before_waiting

    def line(self) -> bytes:
        """With its line end, or empty at the end of the input."""
        self.error = searched = 0
        while (end := self.held.find(b"\n", searched)) < 0:
            searched = len(self.held)
            if not self._read_more():
                return self._take(searched)
        return self._take(end + 1)

    def up_to(self, most: int) -> bytes:
        self.error = 0
        while len(self.held) < most and self._read_more():
            pass
        return self._take(min(most, len(self.held)))

    def _read_more(self) -> bool:
        self._before_waiting()
        try:
            more = self.stream.read()
        except OSError as error:
            self.error = error_number(error)
            return False
        self.held += more
        return bool(more)

    def _take(self, size: int) -> bytes:
        taken = b"" if self.error else bytes(memoryview(self.held)[:size])
        del self.held[: len(taken)]
        return taken


class Writer:
    def __init__(self, stream: Stream, path: bytes) -> None:
        self.path = path
        self.error = 0
        """Of the first write that failed."""
        self._stream = stream
        self._held = bytearray()

    def has_room_for(self, text: bytes) -> bool:
        return len(self._held) + len(text) <= _WRITE_SIZE

    def write(self, text: bytes) -> None:
        if not self.has_room_for(text):
            self.flush()
        self._held += text
        if len(text) > _WRITE_SIZE:
            self.flush()

    def flush(self) -> None:
        text, self._held = bytes(self._held), bytearray()
        if text and not self.error:
            self._attempt(lambda: self._stream.write(text))

    def close(self) -> None:
        self.flush()
        self._attempt(self._stream.close)

    def _attempt(self, action: Callable[[], None]) -> None:
        try:
            action()
        except OSError as error:
            self.error = self.error or error_number(error)
