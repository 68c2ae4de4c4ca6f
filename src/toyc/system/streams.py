"""Reading and writing this process's descriptors without loss, even if they do not block."""

from __future__ import annotations

import errno
import os
import stat

STDIN, STDOUT, STDERR = range(3)
_READ_SIZE = 1 << 16

# These go through `open`, which speaks UTF-8 to a Windows console where `os.write` would not.


def read_some(descriptor: int) -> bytes:
    """Waits for input. It is empty only at the end."""
    with open(descriptor, "rb", buffering=0, closefd=False) as stream:
        while (data := stream.read(_READ_SIZE)) is None:
            _wait(descriptor, for_writing=False)
        return data


def read_all(descriptor: int) -> bytes:
    return b"".join(iter(lambda: read_some(descriptor), b""))


def write_all(descriptor: int, data: bytes) -> None:
    left = memoryview(data)
    try:
        with open(descriptor, "wb", buffering=0, closefd=False) as stream:
            while left:
                if (written := stream.write(left)) is None:
                    _wait(descriptor, for_writing=True)
                left = left[written:]
    except OSError as error:
        # That is how Windows tells of a closed pipe.
        if error.errno == errno.EINVAL and stat.S_ISFIFO(os.fstat(descriptor).st_mode):
            raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE)) from None
        raise


def _wait(descriptor: int, for_writing: bool) -> None:
    from select import select

    select([] if for_writing else [descriptor], [descriptor] if for_writing else [], [])
