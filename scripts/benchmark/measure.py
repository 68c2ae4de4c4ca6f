"""Measuring the time and memory of commands."""

import os
import shlex
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter
from typing import TypeVar

Key = TypeVar("Key")
Command = Sequence[str | Path]


class BenchmarkError(Exception):
    """A tool is missing, a command failed, or outputs differ."""


@dataclass(frozen=True)
class Usage:
    """What a command took and printed. CPU time is user plus system, child processes included."""

    cpu_seconds: float
    wall_seconds: float
    peak_mib: float
    output: str


def find_tool(name: str | Path) -> str:
    path = shutil.which(name)
    if path is None:
        raise BenchmarkError(f"{name} is not installed")
    return path


def measure(command: Command, folder: Path | None = None) -> Usage:
    """Run a command once."""
    # A child of Python would inherit Python's peak memory, so the small GNU time starts it.
    timed = [find_tool("time"), "--format=\n%M", *command]
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        started = perf_counter()
        with subprocess.Popen(timed, cwd=folder, stdout=output, stderr=errors) as process:
            _, status, used = os.wait4(process.pid, 0)
        wall_seconds = perf_counter() - started
        output.seek(0)
        errors.seek(0)
        messages, _, peak_kib = errors.read().rstrip().rpartition("\n")
        if status:
            raise BenchmarkError(f"{shlex.join(map(str, command))} failed:\n{messages.rstrip()}")
        cpu_seconds = used.ru_utime + used.ru_stime
        return Usage(cpu_seconds, wall_seconds, int(peak_kib) / 1024, output.read())


def compare(
    commands: Mapping[Key, Command], runs: int, prepare: Callable[[], None] = lambda: None
) -> dict[Key, Usage]:
    """Each command's least times and greatest peak, over runs that must all print the same.

    The commands take turns, so that a slow spell of the machine falls on all of them.
    """
    samples: dict[Key, list[Usage]] = {key: [] for key in commands}
    printers: dict[str, Command] = {}
    for _ in range(runs):
        for key, command in commands.items():
            prepare()
            usage = measure(command)
            samples[key].append(usage)
            printers.setdefault(usage.output, command)
        if len(printers) > 1:
            shown = (f"{shlex.join(map(str, by))}:\n{text}" for text, by in printers.items())
            raise BenchmarkError("the outputs differ\n" + "".join(shown))
    return {
        key: Usage(
            min(usage.cpu_seconds for usage in usages),
            min(usage.wall_seconds for usage in usages),
            max(usage.peak_mib for usage in usages),
            usages[0].output,
        )
        for key, usages in samples.items()
    }
