"""Which branches of the compiler the generated programs reach: a hunt finds nothing elsewhere."""

from __future__ import annotations

from itertools import chain
from pathlib import Path
from typing import Final, NamedTuple

from coverage import Coverage

from fuzz import programs, tac_programs
from fuzz.planted import PACKAGE

FOLDERS: Final = ("compiler/toy/lower", "ir/passes", "backend/codegen")
_LEFT_OUT: Final = ("debug_info.py", "debug_types.py")
"""They change nothing that a program does, so no hunt could judge them."""


class Reach(NamedTuple):
    taken: int
    branches: int
    missed: list[str]
    """For each file that has any, the lines with a way on that was never taken."""


def measure(seeds: range) -> dict[str, Reach]:
    """Hunt with the TOY program and the TAC program of each seed, and watch the compiler."""
    folders = {name: (PACKAGE / name).resolve() for name in FOLDERS}
    tracer = Coverage(data_file=None, branch=True, include=[f"{f}/*" for f in folders.values()])
    with tracer.collect():
        for _ in chain(programs.hunt(seeds, shrinking=False), tac_programs.hunt(seeds)):
            pass
    return {name: _reach(tracer, folder) for name, folder in folders.items()}


def _reach(tracer: Coverage, folder: Path) -> Reach:
    taken = branches = 0
    missed = []
    for path in sorted(each for each in folder.glob("*.py") if each.name not in _LEFT_OUT):
        lines = tracer.branch_stats(str(path))
        branches += sum(ways for ways, _ in lines.values())
        taken += sum(seen for _, seen in lines.values())
        if short := sorted(line for line, (ways, seen) in lines.items() if seen < ways):
            missed.append(f"{path.name}: {', '.join(map(str, short))}")
    return Reach(taken, branches, missed)
