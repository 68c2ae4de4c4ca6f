"""Running the toyc command, and the programs that it builds."""

import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from toyc.backend.run.runners import find_runner
from toyc.backend.targets import TARGETS, find_target
from toyc.backend.tools import Tools
from toyc.system.errors import BuildError

ROOT = Path(__file__).resolve().parents[2]
TOYC = [sys.executable, "-P", "-m", "toyc"]
RUNNABLE_TARGETS = [target.name for target in TARGETS if target.system != "macos"]

FIRST = "var x;\nx := 4 + 4 * 2;\nif (x > 3) { x := 2; } else { x := 5; }\nprint(x);\n"
"""A first program. It prints 2."""

_HANG_SECONDS = 900


class Run(NamedTuple):
    status: int
    stdout: str
    stderr: str


def execute(*words, stdin=b"", cwd=None, env=None, **how):
    """Run a command. `env` changes the environment, and a `None` in it removes a variable."""
    environment = {**os.environ, **(env or {})}
    done = subprocess.run(
        [str(word) for word in words],
        input=stdin.encode() if isinstance(stdin, str) else stdin,
        cwd=cwd,
        env={name: str(value) for name, value in environment.items() if value is not None},
        capture_output=True,
        timeout=_HANG_SECONDS,
        **how,
    )
    return Run(done.returncode, as_text(done.stdout), as_text(done.stderr))


def toyc(*words, **how):
    return execute(*TOYC, *words, **how)


def runner_for(target):
    try:
        return find_runner(find_target(target), quiet_tools())
    except BuildError as error:
        lacking(error.message)


def execute_for(target, program, *arguments, env=None, **how):
    """Run a program of any target as `--run` would."""
    runner = runner_for(target)
    environment = {**runner.environment, **(env or {})}
    return execute(*runner.words, program, *arguments, env=environment, **how)


def quiet_tools():
    return Tools(on_command=lambda line: None, on_wait=lambda reason: None)


def lacking(reason):
    """Without a tool, a user's run skips the test and CI fails it."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def as_text(data):
    """Text that keeps every byte, line ends too."""
    return data.decode(errors="surrogateescape")
