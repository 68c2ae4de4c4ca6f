"""`toyc repl`."""

from __future__ import annotations

import gc
import os
from collections.abc import Callable
from functools import partial
from typing import Any

import click

from toyc.compiler.command.actions import options_from
from toyc.compiler.command.definition import options_named
from toyc.compiler.command.outcome import status_of
from toyc.compiler.command.terminal import Terminal
from toyc.compiler.driver.errors import InternalError
from toyc.compiler.repl.repl import LANGUAGES, Repl
from toyc.system.streams import STDIN, STDOUT


@click.command(params=options_named("-I", "--cpu"))
@click.option("--target", "targets", metavar="T", multiple=True, help="A triple, not the host's.")
@click.option("--language", type=click.Choice(LANGUAGES), default="toy", help="By default, toy.")
def command(language: str, **given: Any) -> int:
    """Run what is typed, entry by entry, and print each expression's value. `:help` lists more.

    --target and --cpu are for `:llvm` and `:asm`.
    """
    gc.set_threshold(200_000)  # The program's own garbage is Python's to collect.
    terminal = Terminal()
    return status_of(partial(_converse, language, given, terminal), terminal)


def _converse(language: str, given: dict[str, Any], terminal: Terminal) -> int:
    options = options_from(given)
    options.only_target("`toyc repl`")
    repl = Repl(language, options, terminal)
    read: Callable[[], str | bytes | None] = partial(_read_entry, repl)
    if is_interactive := os.isatty(STDIN) and os.isatty(STDOUT):
        from toyc.compiler.command.prompt import Prompt

        read = Prompt(repl, language).read
    try:
        while repl.status is None and (entry := read()) is not None:
            terminal.start_counting_again()
            try:
                repl.enter(entry)
            except InternalError as fault:
                terminal.fault(fault)
            except KeyboardInterrupt:
                terminal.say("\ninterrupted" if is_interactive else "interrupted")
    finally:
        status = repl.close()
    return status


def _read_entry(repl: Repl) -> bytes | None:
    entry = b""
    while line := repl.read_line():
        entry += line
        if not repl.is_unfinished(entry.decode("utf-8-sig", "replace")):
            break
    return entry or None
