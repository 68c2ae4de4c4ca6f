"""The process around the command: its arguments, signals, streams and exit status."""

from __future__ import annotations

import gc
import os
import signal
import sys
from collections.abc import Sequence
from typing import NoReturn

_CLOSED_PIPE = 141
"""What a shell reports for a program that SIGPIPE ends."""


def main() -> NoReturn:
    # A compiler makes many objects and little garbage, so Python's collector can rest.
    gc.set_threshold(3_000_000, 20, 100)
    for name in ("SIGTERM", "SIGHUP"):
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, _leave_tidily)
    try:
        status = run_command(sys.argv[1:])
    except KeyboardInterrupt:
        status = 128 + signal.SIGINT
    if status:
        _drop_unwritten_output()
    gc.freeze()  # Spares the search for garbage on the way out.
    sys.exit(status)


def run_command(words: Sequence[str]) -> int:
    """Do what the words of a command line say, and give the exit status."""
    import click

    name = "toyc"
    if words and words[0] == "cache":
        from toyc.compiler.command.cache import command

        name, words = "toyc cache", words[1:]
    else:
        from toyc.compiler.command.definition import command

    # click would drop the `--`, and with it the knowledge of whose arguments these are.
    split = words.index("--") if "--" in words else len(words)
    try:
        with command.make_context(name, list(words[:split]), obj=words[split + 1 :]) as context:
            return int(command.invoke(context))
    except click.exceptions.Exit as leaving:
        return leaving.exit_code
    except click.ClickException as error:
        error.show()
        return error.exit_code
    except BrokenPipeError:
        return _CLOSED_PIPE
    except OSError as error:  # click was printing the help.
        click.echo(f"toyc: error: cannot write to standard output: {error.strerror}", err=True)
        return 1


def _leave_tidily(number: int, frame: object) -> NoReturn:
    sys.exit(128 + number)


def _drop_unwritten_output() -> None:
    """Python would try again on the way out, and complain."""
    try:
        if sys.stdout:
            sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
