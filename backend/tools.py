"""Running outside commands: without a shell, shown on request, and never left behind."""

from __future__ import annotations

import os
import shlex
import shutil
import subprocess
import threading
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from toyc.system.errors import BuildError


class Command(NamedTuple):
    words: list[str]
    environment: Mapping[str, str] = {}
    """What is added to toyc's own."""
    folder: Path | None = None

    def __str__(self) -> str:
        """The command as it could be pasted into a shell."""
        settings = [f"{name}={shlex.quote(value)}" for name, value in self.environment.items()]
        line = " ".join([*settings, shlex.join(self.words)])
        return f"(cd {shlex.quote(str(self.folder))} && {line})" if self.folder else line


class Outcome(NamedTuple):
    status: int
    output: str
    """Standard output and standard error together."""

    def check(self, what: str, help: str | None = None) -> str:
        """The output, or `BuildError` saying that `what` failed."""
        if self.status == 0:
            return self.output
        how = f"status {self.status}" if self.status > 0 else f"signal {-self.status}"
        said = f":\n{self.output.rstrip()}" if self.output.strip() else ""
        raise BuildError(f"{what} failed with {how}{said}", help)


def find_command(name: str, folders: Iterable[str] | None = None) -> str | None:
    """The path of a command in these folders, or on `PATH`. A name with a folder is itself.

    On Windows, `shutil.which` looks in the current folder first, so it gets only whole paths.
    """
    if os.path.dirname(name):
        folders = [""]
    elif folders is None:
        folders = filter(None, os.get_exec_path())
    endings = os.environ.get("PATHEXT", ".exe").split(os.pathsep) if os.name == "nt" else []
    paths = (os.path.join(folder, name + ending) for folder in folders for ending in (*endings, ""))
    return next(filter(None, map(shutil.which, paths)), None)


class Tools:
    """Starts the outside commands of one compilation, from any of its threads."""

    def __init__(self, on_command: Callable[[str], None], on_wait: Callable[[str], None]) -> None:
        self._on_command = on_command
        self.announce_wait = on_wait
        """Tells the user why the next step is slow."""
        self._started: list[subprocess.Popen[bytes]] = []
        self._closed = False
        self._lock = threading.Lock()

    def start(self, command: Command, *, show: bool = True, **how: Any) -> subprocess.Popen[bytes]:
        """Start a command. `how` goes to `subprocess.Popen`."""
        if show:
            self._on_command(str(command))
        outcome: list[subprocess.Popen[bytes] | BaseException] = []

        def spawn() -> None:
            try:
                outcome.append(self._spawn(command, how))
            except BaseException as failure:
                outcome.append(failure)

        # Ctrl-C could strike this thread between starting a child and noting it, but not another.
        thread = threading.Thread(target=spawn)
        thread.start()
        thread.join()
        if isinstance(outcome[0], BaseException):
            raise outcome[0]
        return outcome[0]

    def _spawn(self, command: Command, how: Mapping[str, Any]) -> subprocess.Popen[bytes]:
        environment = {**os.environ, **command.environment}
        with self._lock:
            if self._closed:
                raise BuildError("the build was interrupted")
            try:
                child = subprocess.Popen(command.words, env=environment, cwd=command.folder, **how)
            except OSError as error:
                raise BuildError(f"cannot run {command.words[0]}: {error.strerror}") from None
            self._started.append(child)
        return child

    def run(self, command: Command, *, show: bool = True) -> Outcome:
        """Run a command to its end, and keep what it says."""
        child = self.start(
            command,
            show=show,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        output, _ = child.communicate()
        return Outcome(child.returncode, output.decode(errors="replace"))

    def close(self) -> None:
        """End whatever still runs, and start nothing more."""
        with self._lock:
            self._closed = True
        for child in self._started:
            child.kill()
            child.wait()
