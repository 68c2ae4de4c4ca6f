"""The command line."""

from __future__ import annotations

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import click

from fuzz import edits, inputs, large, layouts, planted, programs, tac_programs, typing_replay
from fuzz.campaign import run_campaign
from fuzz.generator.program import USUAL_SIZE, generate
from fuzz.model.expectation import make_case
from fuzz.modes import shuffled_passes

_POSITIVE = click.IntRange(min=1)
_shrink = click.option("--shrink/--no-shrink", default=True, help="Make what fails small.")
_size = click.option("--size", type=click.IntRange(min=100), default=USUAL_SIZE, help="In nodes.")


def _campaign_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in (
        click.argument("count", type=_POSITIVE),
        click.option("--first", default=0, help="The first seed."),
        click.option("-j", "--jobs", type=_POSITIVE, default=1, help="How many processes."),
        click.option(
            "--findings", type=Path, default="build/fuzz", help="The folder for what fails."
        ),
    ):
        command = option(command)
    return command


@click.group(context_settings={"show_default": True})
def fuzz() -> None:
    """Look for faults in toyc. The status is 1 if a hunt finds any."""


@fuzz.command("programs")
@_campaign_options
@_shrink
@_size
@click.option("--cross/--no-cross", default=True, help="Run a tenth on three other targets too.")
def hunt_programs(count: int, first: int, shrink: bool, size: int, cross: bool, **how: Any) -> None:
    """Generate COUNT programs, and run each in every mode."""
    hunt = partial(programs.hunt, shrinking=shrink, size=size, cross=cross)
    sys.exit(run_campaign(hunt, range(first, first + count), batch=50, **how) > 0)


@fuzz.command("tac")
@_campaign_options
def hunt_tac(count: int, first: int, **how: Any) -> None:
    """Generate COUNT programs in TAC, tangled graphs among them, and run each in every mode."""
    sys.exit(run_campaign(tac_programs.hunt, range(first, first + count), batch=50, **how) > 0)


@fuzz.command("inputs")
@_campaign_options
@_shrink
def hunt_inputs(count: int, first: int, shrink: bool, **how: Any) -> None:
    """Give COUNT mutated files to the front ends."""
    hunt = partial(inputs.hunt, shrinking=shrink)
    sys.exit(run_campaign(hunt, range(first, first + count), batch=2000, **how) > 0)


@fuzz.command("edits")
@_campaign_options
def hunt_edits(count: int, first: int, **how: Any) -> None:
    """Edit COUNT programs twenty times each, and compare every rebuild with a cold build."""
    sys.exit(run_campaign(edits.hunt, range(first, first + count), batch=5, **how) > 0)


@fuzz.command("layouts")
@_campaign_options
def hunt_layouts(count: int, first: int, **how: Any) -> None:
    """Scramble the spacing and comments of COUNT programs, and format them."""
    sys.exit(run_campaign(layouts.hunt, range(first, first + count), batch=50, **how) > 0)


@fuzz.command("typing")
@_campaign_options
def hunt_typing(count: int, first: int, **how: Any) -> None:
    """Type COUNT hundred keys of the examples into the language server."""
    sys.exit(run_campaign(typing_replay.hunt, range(first, first + count), batch=10, **how) > 0)


@fuzz.command()
@click.argument("seed", type=int)
@_size
def show(seed: int, size: int) -> None:
    """Print the program of a SEED, and what it must do."""
    files, (status, output, errors), _ = make_case(generate(seed, size))
    for name, text in files.items():
        click.echo(f"// {name}\n{text}")
    click.echo(f"// Shuffled passes: {','.join(shuffled_passes(seed))}")
    click.echo(f"// It ends with status {status}, and prints:")
    click.echo(output + errors)


@fuzz.command()
@click.argument("names", nargs=-1, type=click.Choice(list(planted.FAULTS)))
@click.option("--most", type=_POSITIVE, default=500, help="Give up after this many programs.")
def plant(names: tuple[str, ...], most: int) -> None:
    """Plant each fault in a copy of toyc, and see how soon a generated program shows it."""
    missed = 0
    for name in names or planted.FAULTS:
        caught = planted.first_catch(planted.FAULTS[name], most)
        missed += caught is None
        news = f"caught by program {caught.programs}, in {caught.mode}" if caught else "missed"
        click.echo(f"{name} ({planted.FAULTS[name].summary}): {news}")
    sys.exit(missed > 0)


@fuzz.command()
@click.argument("count", type=_POSITIVE)
def reach(count: int) -> None:
    """Measure the branches of the compiler that COUNT programs of each kind reach."""
    from fuzz.reach import measure

    for folder, (taken, branches, missed) in measure(range(count)).items():
        click.echo(f"{folder}: {taken} of {branches} branches ({taken / branches:.1%})")
        click.echo("".join(f"    {lines}\n" for lines in missed), nl=False)


@fuzz.command()
@click.argument("names", nargs=-1, type=click.Choice(list(large.FLAT)))
def growth(names: tuple[str, ...]) -> None:
    """Measure how the cost of building a long flat program grows with its length."""
    for name in names or large.FLAT:
        shape, full = large.FLAT[name]
        for level in (0, 2):
            costs = [(n, large.cost(shape(n), level)) for n in (full // 4, full)]
            cells = [f"{n:6,}: {seconds:5.1f} s, {mib:4} MiB" for n, (seconds, mib) in costs]
            click.echo(f"{name:8} -O{level} {'  '.join(cells)}")
