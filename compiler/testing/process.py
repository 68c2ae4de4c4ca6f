"""Running one test's process, and leaving nothing of it behind."""

from __future__ import annotations

import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from typing import IO, NamedTuple

from toyc.backend.tools import Command, Tools
from toyc.compiler.testing.transcript import Transcript

_LAST_WORDS_SECONDS = 5
"""How long to wait for the end of the output, which a server that the test started may hold off."""


class Ending(NamedTuple):
    status: int | None
    """None if its time ran out. A signal's is negative."""
    transcript: Transcript


def run_process(command: Command, seconds: float, tools: Tools) -> Ending:
    child = tools.start(
        command,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        bufsize=0,
        start_new_session=True,
    )
    transcript, is_late = Transcript(), threading.Event()

    def give_up() -> None:
        is_late.set()
        child.kill()

    reader = threading.Thread(target=_read, args=[child.stdout, transcript], daemon=True)
    alarm = threading.Timer(min(seconds, threading.TIMEOUT_MAX), give_up)
    reader.start()
    alarm.start()
    try:
        status = child.wait()
    finally:
        alarm.cancel()
        if sys.platform != "win32":
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(child.pid, signal.SIGKILL)  # Its children.
    reader.join(_LAST_WORDS_SECONDS)
    transcript.add(b"")
    return Ending(None if is_late.is_set() else status, transcript)


def _read(stream: IO[bytes], transcript: Transcript) -> None:
    with stream:
        while data := stream.read(1 << 16):
            transcript.add(data)
