"""Running a command on a terminal of its own."""

import os
import pty
import select
import signal
import termios
import time
from contextlib import suppress

_HANG_SECONDS = 120


def converse(words, env, prompt=None, typed=b""):
    """Type something once the prompt has appeared. Gives the status, and all that was shown."""
    child, terminal = pty.fork()
    if not child:
        os.execvpe(words[0], [*map(str, words)], {**os.environ, **env})
    shown = b""
    with open(terminal, "r+b", buffering=0) as screen:
        with suppress(OSError):  # That is how the end of a terminal's output is told.
            while select.select([screen], [], [], _HANG_SECONDS)[0]:
                shown += screen.read(4096)
                if prompt and prompt in shown:
                    prompt = None
                    _wait_for_raw_mode(screen)
                    screen.write(typed)
            os.kill(child, signal.SIGKILL)
        return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), shown


def _wait_for_raw_mode(screen):
    """wine takes over the terminal only when it is read. Till then, Enter would be mangled."""
    for _ in range(30):
        if not termios.tcgetattr(screen)[3] & termios.ICANON:
            break
        time.sleep(0.1)
