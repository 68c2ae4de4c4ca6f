"""`toyc fmt`."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

import click

from toyc.compiler.command.outcome import FAILED, status_of
from toyc.compiler.command.terminal import Terminal
from toyc.compiler.diagnostics import CompileError
from toyc.compiler.driver.compilation import STANDARD_INPUT
from toyc.compiler.driver.discovery import toy_files
from toyc.compiler.driver.errors import OptionError
from toyc.compiler.formatter.files import reformat_file, reformat_saved
from toyc.system.streams import STDIN, read_all


@click.command()
@click.option("--check", is_flag=True, help="Only list the files that would change.")
@click.argument("paths", nargs=-1, metavar="[PATH]...")
def command(paths: Sequence[str], check: bool) -> int:
    """Format TOY files, and those under folders (by default, this one), in place.

    With -, format standard input to standard output.
    """
    terminal = Terminal()
    work = _format_input if "-" in paths else _format_files
    return status_of(partial(work, paths, check, terminal), terminal)


def _format_input(paths: Sequence[str], check: bool, terminal: Terminal) -> int:
    if len(paths) > 1:
        raise OptionError("`-` cannot go with other paths")
    content = read_all(STDIN)
    formatted = reformat_saved(content, STANDARD_INPUT)
    if not check:
        terminal.write(formatted)
    elif formatted != content:
        terminal.print(STANDARD_INPUT)
        return FAILED
    return 0


def _format_files(paths: Sequence[str], check: bool, terminal: Terminal) -> int:
    status = 0
    for path in toy_files(paths or ["."]):
        try:
            if reformat_file(path, check=check) and check:
                terminal.print(str(path))
                status = FAILED
        except OptionError as error:
            terminal.diagnostic(error.diagnostic)
            status = FAILED
        except CompileError as error:
            for diagnostic in error.diagnostics:
                terminal.diagnostic(diagnostic)
            status = FAILED
    return status
