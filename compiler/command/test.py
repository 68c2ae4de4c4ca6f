"""`toyc test`."""

from __future__ import annotations

import json
from collections.abc import Sequence
from contextlib import closing
from textwrap import indent
from typing import Any

import click

from toyc.compiler.command.actions import options_from
from toyc.compiler.command.definition import options_named
from toyc.compiler.command.outcome import FAILED, status_of
from toyc.compiler.command.report import diagnostic_fields
from toyc.compiler.command.terminal import Terminal
from toyc.compiler.parsing.tokens import printable
from toyc.compiler.testing.results import TestResult
from toyc.compiler.testing.runner import TIMEOUT, run_tests

_SHARED = ("--cpu", "-g", "-I", "-l", "-L", "--link", "--cc", "--no-cache", "--plugin")


@click.command(params=options_named(*_SHARED))
@click.option("-k", "matching", metavar="TEXT", default="", help="Only the names that hold this.")
@click.option(
    "--timeout",
    metavar="SECONDS",
    type=click.FloatRange(0, min_open=True),
    default=TIMEOUT,
    help=f"When to end a test. The default is {TIMEOUT:g}.",
)
@click.option("-O", "opt_level", metavar="0..3", type=int, default=0, help="The default is -O0.")
@click.option("--target", "targets", metavar="T", multiple=True, help="A triple to run them on.")
@click.option("-j", "--jobs", metavar="N", type=int, help="How many to run at once.")
@click.option("--interpret", is_flag=True, help="Run them in the TAC interpreter.")
@click.option("--json", "as_json", is_flag=True, help="Report the results as JSON.")
@click.option("-v", "--verbose", is_flag=True, help="Also list the tests that pass.")
@click.argument("paths", nargs=-1, metavar="[PATH]...")
def command(paths: Sequence[str], as_json: bool, verbose: bool, **given: Any) -> int:
    """Run the tests of TOY files, and of those under folders (by default, this one)."""
    terminal = Terminal()

    def work() -> int:
        how = {name: given[name] for name in ("matching", "interpret", "timeout")}
        results = []
        with closing(run_tests(paths or ["."], options_from(given), terminal, **how)) as running:
            for result in running:
                results.append(result)
                if not as_json and (result.failure or verbose):
                    terminal.print(_described(result))
        failed = sum(1 for result in results if result.failure)
        summary = f"{len(results) - failed} passed, {failed} failed"
        if not results:
            terminal.say("toyc: error: no tests were found")
        if as_json:
            terminal.print(_as_json(results, failed, terminal))
        (terminal.say if as_json else terminal.print)(summary)
        return FAILED if failed or not results else 0

    return status_of(work, terminal)


def _described(result: TestResult) -> str:
    test = printable(f'{result.file}:{result.line}:{result.column}: test "{result.name}"')
    if not result.failure:
        return f"{test} passed"
    lines = [f"{test} failed: {printable(result.failure)}"]
    if result.panic:
        lines.append(indent(result.panic.removesuffix("\n"), "    "))
    if result.output:
        lines += "    output:", indent(result.output.removesuffix("\n"), "      ")
    return "\n".join(lines)


def _as_json(results: Sequence[TestResult], failed: int, terminal: Terminal) -> str:
    report = {
        "tests": [{"ok": not result.failure} | result._asdict() for result in results],
        "passed": len(results) - failed,
        "failed": failed,
        "diagnostics": [*map(diagnostic_fields, terminal.diagnostics)],
    }
    return json.dumps(report, indent=2)
