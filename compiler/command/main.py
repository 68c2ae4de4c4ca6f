"""The process around the command: its arguments, signals, streams and exit status."""

from __future__ import annotations

import gc
import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Any, NoReturn

if TYPE_CHECKING:
    from click import Command

_TOOLS = ("test", "fmt", "repl", "lsp", "cache", "reduce")
"""Each is a module here with a `command`, which a build never loads."""
_SETTINGS: dict[str, Any] = {"help_option_names": ["-h", "--help"], "max_content_width": 100}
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
    except KeyboardInterrupt as interrupt:
        for note in getattr(interrupt, "__notes__", ()):
            print(f"toyc: {note}", file=sys.stderr)
        status = 128 + signal.SIGINT
    if status:
        _drop_unwritten_output()
    gc.freeze()  # Spares the search for garbage on the way out.
    sys.exit(status)


def run_command(words: Sequence[str]) -> int:
    """Do what the words of a command line say, and give the exit status."""
    import click

    command, name, own, arguments = _choose_command(words)
    try:
        with command.make_context(name, list(own), obj=arguments, **_SETTINGS) as context:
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


def _choose_command(words: Sequence[str]) -> tuple[Command, str, Sequence[str], Sequence[str]]:
    """The command, its name, the words that it parses, and those that it is only handed."""
    if not words and sys.stdin and sys.stdin.isatty():
        words = ["repl"]
    if words and words[0] in _TOOLS:
        tool = import_module(f"toyc.compiler.command.{words[0]}")
        return tool.command, f"toyc {words[0]}", words[1:], ()
    from toyc.compiler.command import definition

    if words and words[0] == "run":
        return definition.run, "toyc run", words[1:], ()
    # click would drop the `--`, and with it the knowledge of whose arguments these are.
    split = words.index("--") if "--" in words else len(words)
    return definition.command, "toyc", words[:split], words[split + 1 :]


def _leave_tidily(number: int, frame: object) -> NoReturn:
    sys.exit(128 + number)


def _drop_unwritten_output() -> None:
    """Python would try again on the way out, and complain."""
    try:
        if sys.stdout:
            sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
