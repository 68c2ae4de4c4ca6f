"""The benchmark's command line."""

import json
import os
import platform
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from pathlib import Path

import click

from benchmark import (
    backtraces,
    build_time,
    chart,
    crossing_time,
    passes,
    pause_chart,
    pause_time,
    playground_time,
    rebuild_time,
    run_time,
    shapes,
    tool_time,
    typing_time,
)
from benchmark.catalogue import PROGRAMS, Program
from benchmark.generator import write_program
from benchmark.languages import GO, LANGUAGES, OCAML, TOY, C, Language, version
from benchmark.report import Report

HELP = """Measure TOY against C, Go and OCaml. From the checkout's root:

\b
    python3 scripts/dev.py python scripts/benchmark run

It needs Linux, GNU time, clang-22 and ocamlopt (on Debian: time clang-22 ocaml-nox), and a current
go (from conda-forge: go-nocgo).

The commands being compared take turns. A time is the least of --runs runs, and peak memory is the
greatest resident size that GNU time saw in one process. Times include starting the process, which
swamps those of --quick. Outputs must agree. The status is 1 if they do not, or if a tool fails;
a missed target is only printed.
"""

RUN_HELP = """Run time and peak memory against C.

Each program is one algorithm in TOY and C, and most are in Go and OCaml too. They are built with
toyc at its defaults, clang-22 -O2, go build and ocamlopt.
A program takes its size as an argument, and about 0.3 s in C. Time is CPU time,
user plus system, over all threads. The target for memory covers the programs that allocate.
The other compilers' executables are kept in build/benchmark, by source and compiler version.
"""

PAUSES_HELP = """The longest step of a loop over a large heap, against Go's.

Three programs time each turn of their main loop, with about 30 MB live and with about 1 GB, which
takes 3 GB of memory and some minutes. The figures are of the run with the shortest longest step.
"""

TOOLS_HELP = """CPU time of everyday tools against Go's.

Each is written plainly, with its language's standard library. The inputs are made afresh in a
temporary folder, and so are in the system's cache. Without NAMES, every tool runs.
"""

CROSSING_HELP = """CPU time of a call between TOY and C, against one from C to C."""

BUILD_HELP = """Build times against clang and ocamlopt.

Wall time from source to executable, for hello world and for the program of `generate` at 1,000 and
10,000 lines, in twenty modules. toyc's cache has its runtime and C library, but no earlier build.
"""

REBUILD_HELP = """Rebuild times against Go's.

The program of `generate` at 10,000 lines, in twenty modules and in one file; Go has it as one
package. Each run adds a line to a function picked at random. Some edits cost more than others, so
here a time is the median.
"""

TYPING_HELP = """The language server's time from a keystroke to its diagnostics.

A statement is typed, key by key, into the program of `generate` at 10,000 lines: in the one of its
twenty modules that leads to all the others, and in one file. Most keys leave a syntax error.
"""

PLAYGROUND_HELP = """Wall time from a key in the playground to the new TAC on the screen.

It is set against `toyc --stage tac-opt` on the same program. Each time is the median of five edits
for each of --runs. It needs npm, Chromium and Playwright.
"""

SHAPES_HELP = """Build times of programs with a great many of one thing.

Each shape, such as a struct of 500 fields, is built at -O2. Its CPU time is set against that of the
program of `generate` at 5,000 lines. Without NAMES, every shape is built.
"""

PASSES_HELP = """What each TAC pass contributes.

Each program is built with the default order of passes, less every run of one pass; `all` leaves
LLVM to work alone. A slowdown is CPU time over that of the default build, and the mean is
geometric. An executable with the default build's bytes counts as 1 and is not timed.
"""

BACKTRACES_HELP = """What backtraces would cost a default build, in CPU time and in size."""

GENERATE_HELP = """Write the program that `build` times.

It goes to FOLDER/generated.toy, .c, .ml and .go, the same statement for statement: functions with
loops, branches, arrays, structs, strings and calls. All run, on the program's integer argument.
"""

FILE = click.Path(dir_okay=False, writable=True, path_type=Path)

programs_option = click.option(
    "-p",
    "--program",
    "programs",
    type=click.Choice(list(PROGRAMS)),
    multiple=True,
    metavar="NAME",
    help=f"Only this one of {', '.join(PROGRAMS)}. Repeatable.",
)
runs_option = click.option(
    "-n", "--runs", type=click.IntRange(1), default=5, help="How often to run each command."
)
quick_option = click.option("--quick", is_flag=True, help="Tiny sizes, to see that it works.")
json_option = click.option("--json", "json_file", type=FILE, help="Write the figures here too.")
seed_option = click.option("--seed", default=1, help="Picks the generated program.")


@click.group(help=HELP, context_settings={"show_default": True, "max_content_width": 100})
def benchmark() -> None:
    pass


@benchmark.command("run", help=RUN_HELP)
@programs_option
@click.option(
    "-l",
    "--language",
    "names",
    type=click.Choice(list(LANGUAGES)),
    multiple=True,
    help="Only this language, and C. Repeatable.",
)
@runs_option
@quick_option
@json_option
@click.option("--svg", type=FILE, help="Draw the times here.")
def run_command(
    programs: Sequence[str],
    names: Sequence[str],
    runs: int,
    quick: bool,
    json_file: Path | None,
    svg: Path | None,
) -> None:
    languages = [each for key, each in LANGUAGES.items() if not names or key in (*names, "c")]
    results = {
        program.name: run_time.time_program(program, languages, runs, quick)
        for program in _announced(programs)
    }
    _publish(run_time.report(results), languages, json_file, runs=runs, quick=quick)
    if svg:
        svg.write_text(chart.draw(run_time.time_ratios(results)), encoding="utf-8")


@benchmark.command("pauses", help=PAUSES_HELP)
@runs_option
@quick_option
@json_option
@click.option("--svg", type=FILE, help="Draw the steps' times here.")
def pauses_command(runs: int, quick: bool, json_file: Path | None, svg: Path | None) -> None:
    shrink = 200 if quick else 1
    results = {str(loop): pause_time.time_loop(loop, runs, shrink) for loop in pause_time.LOOPS}
    _publish(pause_time.report(results), (TOY, GO), json_file, runs=runs, quick=quick)
    if svg:
        svg.write_text(pause_chart.draw(results), encoding="utf-8")


@benchmark.command("tools", help=TOOLS_HELP)
@click.argument("names", nargs=-1, type=click.Choice(list(tool_time.TOOLS)), metavar="[NAMES]...")
@runs_option
@quick_option
@json_option
def tools_command(names: Sequence[str], runs: int, quick: bool, json_file: Path | None) -> None:
    results = {
        name: tool_time.time_tool(tool_time.TOOLS[name], runs, shrink=200 if quick else 1)
        for name in names or tool_time.TOOLS
    }
    _publish(tool_time.report(results), (TOY, GO), json_file, runs=runs, quick=quick)


@benchmark.command("crossing", help=CROSSING_HELP)
@runs_option
@quick_option
@json_option
def crossing_command(runs: int, quick: bool, json_file: Path | None) -> None:
    shrink = 200 if quick else 1
    report = crossing_time.report(crossing_time.time_crossing(runs, shrink), shrink)
    _publish(report, (TOY, C), json_file, runs=runs, quick=quick)


@benchmark.command("build", help=BUILD_HELP)
@seed_option
@runs_option
@quick_option
@json_option
def build_command(seed: int, runs: int, quick: bool, json_file: Path | None) -> None:
    lines = 500 if quick else 10_000
    hello = build_time.time_hello(runs)
    short = build_time.time_generated(lines // 10, seed, runs)
    long = build_time.time_generated(lines, seed, runs)
    report = build_time.report(hello, short, long, lines)
    _publish(report, (TOY, C, OCAML), json_file, runs=runs, quick=quick, seed=seed)


@benchmark.command("rebuild", help=REBUILD_HELP)
@seed_option
@runs_option
@quick_option
@json_option
def rebuild_command(seed: int, runs: int, quick: bool, json_file: Path | None) -> None:
    samples = rebuild_time.time_rebuilds(500 if quick else 10_000, seed, runs)
    _publish(rebuild_time.report(samples), (TOY, GO), json_file, runs=runs, quick=quick, seed=seed)


@benchmark.command("typing", help=TYPING_HELP)
@seed_option
@runs_option
@quick_option
@json_option
def typing_command(seed: int, runs: int, quick: bool, json_file: Path | None) -> None:
    samples = typing_time.time_typing(1000 if quick else 10_000, seed, runs)
    _publish(typing_time.report(samples), (TOY,), json_file, runs=runs, quick=quick, seed=seed)


@benchmark.command("playground", help=PLAYGROUND_HELP)
@runs_option
@json_option
def playground_command(runs: int, json_file: Path | None) -> None:
    samples = playground_time.time_playground(runs)
    _publish(playground_time.report(samples), (TOY,), json_file, runs=runs)


@benchmark.command("shapes", help=SHAPES_HELP)
@click.argument("names", nargs=-1, type=click.Choice(list(shapes.SHAPES)), metavar="[NAMES]...")
@runs_option
@quick_option
@json_option
def shapes_command(names: Sequence[str], runs: int, quick: bool, json_file: Path | None) -> None:
    builds = shapes.time_shapes(names or shapes.SHAPES, runs, shrink=50 if quick else 1)
    _publish(shapes.report(builds), (TOY,), json_file, runs=runs, quick=quick)


@benchmark.command("passes", help=PASSES_HELP)
@programs_option
@click.option(
    "--without",
    type=click.Choice(passes.CHOICES),
    multiple=True,
    metavar="PASS",
    help=f"Only this one of {', '.join(passes.CHOICES)}. Repeatable.",
)
@runs_option
@quick_option
@json_option
def passes_command(
    programs: Sequence[str], without: Sequence[str], runs: int, quick: bool, json_file: Path | None
) -> None:
    results = {
        program.name: passes.time_without(program, without or passes.CHOICES, runs, quick)
        for program in _announced(programs)
    }
    _publish(passes.report(results), (TOY,), json_file, runs=runs, quick=quick)


@benchmark.command("backtraces", help=BACKTRACES_HELP)
@programs_option
@runs_option
@quick_option
@json_option
def backtraces_command(
    programs: Sequence[str], runs: int, quick: bool, json_file: Path | None
) -> None:
    costs = {each.name: backtraces.cost(each, runs, quick) for each in _announced(programs)}
    _publish(backtraces.report(costs), (TOY,), json_file, runs=runs, quick=quick)


@benchmark.command("generate", help=GENERATE_HELP)
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--lines", type=click.IntRange(1), default=10_000, help="The length in TOY.")
@seed_option
def generate_command(folder: Path, lines: int, seed: int) -> None:
    for path in write_program(folder, lines, seed).values():
        click.echo(path)


def _announced(names: Sequence[str]) -> Iterator[Program]:
    """The chosen programs, each named on standard error as its turn comes."""
    for name in names or PROGRAMS:
        click.echo(f"{name} ", err=True, nl=False)
        yield PROGRAMS[name]
    click.echo("\n", err=True)


def _publish(
    report: Report, languages: Iterable[Language], json_file: Path | None, **settings: int
) -> None:
    click.echo(report.text())
    if json_file:
        document = {
            "machine": {"architecture": platform.machine(), "cores": os.cpu_count()},
            "compilers": {language.name: version(language) for language in languages},
            **settings,
            **report.figures,
            "targets": [{**asdict(target), "met": target.met} for target in report.targets],
        }
        json_file.write_text(json.dumps(document, indent=2, default=asdict) + "\n")
