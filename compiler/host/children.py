"""Child processes for the interpreter, started as runtime/c/children_*.c start them."""

from __future__ import annotations

import errno
import os
import subprocess
import sys
from collections.abc import Sequence

from toyc.compiler.host.files import decode
from toyc.ir.interpreter.world import Finished

_SIGNALLED_STATUS = 128


def run_child(words: Sequence[bytes], input: bytes) -> Finished:
    if not words[0]:
        raise OSError(errno.ENOENT, "no program has an empty name")
    command = [decode(word) for word in words]
    program = _find_on_windows(command[0]) if sys.platform == "win32" else None
    done = subprocess.run(command, executable=program, input=input, capture_output=True)
    status = done.returncode if done.returncode >= 0 else _SIGNALLED_STATUS - done.returncode
    return Finished(status, done.stdout, done.stderr)


def _find_on_windows(name: str) -> str:
    """Never in the current folder, unless it is named; and never a batch file."""
    file = name if os.path.splitext(name)[1] else f"{name}.exe"
    for folder in ["."] if os.path.dirname(name) else filter(None, os.get_exec_path()):
        if os.path.isfile(path := os.path.abspath(os.path.join(folder, file))):
            if not path.lower().endswith((".exe", ".com")):
                raise OSError(errno.ENOEXEC, "only a shell could run it")
            return path
    raise OSError(errno.ENOENT, "there is no such program")
