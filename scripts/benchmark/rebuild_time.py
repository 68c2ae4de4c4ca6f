"""Wall time of building a long program again, after an edit or none, against Go's."""

import re
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path
from random import Random
from statistics import median

from benchmark import templates
from benchmark.cache import own_cache
from benchmark.generator import MARGIN, MODULES, split_into_modules, write_program
from benchmark.languages import GO, TOY
from benchmark.measure import Command, compare, find_tool, measure
from benchmark.report import Report, Target

GO_EDIT = "go build, after an edit"
LIMITS = {
    # Over the time of GO_EDIT.
    "-O0, after an edit": 1,
    "-O2, after an edit": 3,
    "-O2, nothing changed": 0.2,
    "--run, nothing changed": 0.2,
    "-O0, after an edit, in one file": 2,
    "-O2, after an edit, in one file": 6,
}

Samples = Mapping[str, list[float]]
"""Seconds, by the names above."""


def time_rebuilds(lines: int, seed: int, runs: int) -> Samples:
    """Each run adds a line to another function, the same in every copy of the program."""
    with tempfile.TemporaryDirectory() as scratch, own_cache():
        sources = write_program(Path(scratch), lines, seed)
        modular = split_into_modules(sources[TOY], Path(scratch, "modules"), MODULES)
        mains = {GO_EDIT: sources[GO]}
        for level in ("-O0", "-O2"):
            # A copy for each level, or one would find that the other had done the front end's work.
            for place, main in (("", modular), (", in one file", sources[TOY])):
                mains[f"{level}, after an edit{place}"] = _copy(main, Path(scratch, level + place))
        builds: dict[str, Command] = {
            name: GO.command(main, main.with_name("program"))
            if name == GO_EDIT
            else TOY.command(main, main.with_name("program"), name[:3])
            for name, main in mains.items()
        }
        compare(builds, runs=1)
        builds["-O2, nothing changed"] = builds["-O2, after an edit"]
        run: Command = [find_tool(TOY.compiler), "--run", mains["-O2, after an edit"], "--", "42"]
        builds["--run, nothing changed"] = run

        samples = defaultdict(list)
        functions, random = sources[TOY].read_text().count("def step"), Random(seed)
        for number in range(runs):
            function = random.randrange(functions)
            for main in mains.values():
                _edit(main.parent.glob(f"*{main.suffix}"), function, amount=number + 1)
            for name, command in builds.items():
                samples[name].append(measure(command).wall_seconds)
            compare({name: [main.with_name("program"), "42"] for name, main in mains.items()}, 1)
        return samples


def _copy(main: Path, folder: Path) -> Path:
    folder.mkdir()
    for path in main.parent.glob("*.toy"):
        (folder / path.name).write_text(path.read_text())
    return folder / main.name


def _edit(files: Iterable[Path], function: int, amount: int) -> None:
    statement = templates.UPDATE.fill(v="x", sum=amount)
    for path in files:
        line = statement.go if path.suffix == GO.suffix else statement.toy
        head = rf'(?s)(?:def|func) step{function}\(.*?text := "";?\n'
        text, edits = re.subn(head, rf"\g<0>{MARGIN}{line}\n", path.read_text(), count=1)
        if edits:
            path.write_text(text)


def report(samples: Samples) -> Report:
    medians = {name: median(seconds) for name, seconds in samples.items()}
    rows = [["build", "median, seconds", "least", "greatest"]]
    for name, seconds in samples.items():
        rows.append(
            [name, *(f"{each:.2f}" for each in (medians[name], min(seconds), max(seconds)))]
        )
    targets = [
        Target(f"{name}, against Go", medians[name] / medians[GO_EDIT], limit)
        for name, limit in LIMITS.items()
    ]
    return Report({"rebuilds": samples}, [rows], targets)
