"""Wall time from a keystroke to its diagnostics, against a check with nothing to go on."""

import tempfile
from collections.abc import Mapping
from pathlib import Path
from statistics import median
from time import perf_counter

import click

from benchmark.generator import MARGIN, MODULES, split_into_modules, write_program
from benchmark.languages import TOY
from benchmark.measure import Command, find_tool, measure
from benchmark.report import Report, Target
from editor import Editor

COLD = "--check, cold"
LIMIT = 0.1
_TYPED = 'if x > 3 { text := f"{y} more"; x := max(x, data[0]); }'

Samples = Mapping[str, list[float]]


def time_typing(lines: int, seed: int, runs: int) -> Samples:
    with tempfile.TemporaryDirectory() as scratch:
        single = write_program(Path(scratch), lines, seed)[TOY]
        main = split_into_modules(single, Path(scratch, "modules"), MODULES)
        check: Command = [find_tool(TOY.compiler), "--check", "--no-cache", main]
        # The module that the main file uses leads to all the others.
        last = max(main.parent.glob("*.toy"), key=lambda path: (path != main, len(path.name), path))
        return {
            COLD: [measure(check).wall_seconds for _ in range(runs)],
            "a keystroke": _keystrokes(last),
            "a keystroke, in one file": _keystrokes(single),
        }


def _keystrokes(path: Path) -> list[float]:
    """Type a statement into a function in the middle of the file."""
    text = path.read_text()
    line = text.count("\n", 0, text.index('text := "";', len(text) // 2)) + 1
    seconds = []
    with Editor(path.parent) as editor:
        editor.open(path)
        editor.diagnostics(path)
        editor.change(path, f"{MARGIN}\n", (line, 0), (line, 0))
        editor.diagnostics(path)
        for column, key in enumerate(_TYPED, len(MARGIN)):
            started = perf_counter()
            editor.change(path, key, (line, column), (line, column))
            found = editor.diagnostics(path)
            seconds.append(perf_counter() - started)
    if found:
        raise click.ClickException(f"the finished statement has an error: {found[0]['message']}")
    return seconds


def table_of(samples: Samples) -> list[list[str]]:
    rows = [["what", "median, ms", "least", "greatest"]]
    for name, seconds in samples.items():
        rows.append(
            [name, *(f"{1000 * s:.0f}" for s in (median(seconds), min(seconds), max(seconds)))]
        )
    return rows


def report(samples: Samples) -> Report:
    targets = [
        Target(f"{name}, against a cold check", median(seconds) / median(samples[COLD]), LIMIT)
        for name, seconds in samples.items()
        if name != COLD
    ]
    return Report({"typing": samples}, [table_of(samples)], targets)
