"""`toyc reduce`."""

from __future__ import annotations

import time
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Any, Final

import click

from toyc.backend.tools import Command, Tools
from toyc.compiler.command.definition import options_named
from toyc.compiler.command.outcome import status_of
from toyc.compiler.command.terminal import Terminal
from toyc.compiler.driver.errors import refusal
from toyc.compiler.driver.options import Options
from toyc.compiler.driver.overwriting import refuse_to_destroy, statuses
from toyc.compiler.reducer import reduce
from toyc.compiler.testing.process import run_process
from toyc.system.files import write_whole

_PATIENCE: Final = 5
"""A candidate may take this many times as long as the program did, and as many seconds more."""


@click.command(params=options_named("-I"))
@click.option("-o", "output", metavar="OUT", required=True, help="Where the result goes.")
@click.option(
    "--timeout",
    metavar="SECONDS",
    type=click.FloatRange(0, min_open=True),
    help="When to give up on a candidate. By default, from how long FILE takes.",
)
@click.argument("file")
@click.argument("words", nargs=-1, required=True, metavar="-- COMMAND...")
def command(file: str, output: str, words: Sequence[str], **given: Any) -> int:
    """Shrink a .toy or .tac FILE while `COMMAND CANDIDATE` keeps giving status 0.

    OUT always holds the smallest so far. For a pass that is wrong:

    \b
      toyc reduce big.toy -o small.toy -- sh -c \\
        'toyc --plugin my.py --passes my --check-passes "$0" 2>&1 | grep "pass .my. changes"'
    """
    terminal = Terminal()
    timeout: float | None = given["timeout"]
    is_first = True

    def is_interesting(candidate: Path) -> bool:
        nonlocal timeout, is_first
        started = time.monotonic()
        with closing(Tools(terminal.command, terminal.waiting)) as tools:
            test = Command([*words, str(candidate)])
            status, transcript = run_process(test, timeout or float("inf"), tools)
        if is_first and status != 0:
            how = "runs out of time" if status is None else f"gives status {status}"
            said = f":\n{text}" if (text := str(transcript.output).rstrip()) else ""
            help = "it must give 0 for a program that shows what you are after"
            raise refusal(f"the command {how} for {file} as it is{said}", help)
        timeout, is_first = timeout or _PATIENCE * (time.monotonic() - started + 1), False
        return status == 0

    def keep(text: str) -> None:
        write_whole(Path(output), text.encode())
        terminal.waiting(f"down to {len(text.splitlines()):,} lines, of {len(text):,} characters")

    def work() -> int:
        if statuses([Path(output)]) and Path(output).stat().st_size:
            refuse_to_destroy(output, statuses(map(Path, (file, *words))), "-o")
        text = reduce(file, is_interesting, Options(module_folders=given["module_folders"]), keep)
        terminal.say(f"{output} has {len(text.splitlines())} lines")
        return 0

    return status_of(work, terminal)
