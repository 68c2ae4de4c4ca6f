"""What each TAC pass contributes: the run time without it, over the run time with all of them."""

import tempfile
from collections.abc import Sequence
from pathlib import Path
from statistics import geometric_mean

from benchmark.catalogue import Program
from benchmark.languages import TOY, build
from benchmark.measure import compare
from benchmark.report import Report
from toyc.ir.passes.pipeline import default_passes

ORDER = tuple(each.name for each in default_passes(2))
EVERY_PASS = "all"
CHOICES = (*dict.fromkeys(ORDER), EVERY_PASS)

Slowdowns = dict[str, float | None]
"""By the pass that is switched off. None where the executable is the same without it."""


def time_without(program: Program, omitted: Sequence[str], runs: int, quick: bool) -> Slowdowns:
    with tempfile.TemporaryDirectory() as scratch:
        paths: dict[bytes, Path] = {}

        def build_with(order: Sequence[str]) -> Path:
            """Builds with the same bytes share a path, and so are timed once."""
            path = Path(scratch, f"{program.name}-{len(paths)}")
            build(TOY, program.source(TOY), path, f"--passes={','.join(order)}")
            return paths.setdefault(path.read_bytes(), path)

        whole = build_with(ORDER)
        variants = {
            name: build_with([kept for kept in ORDER if name not in (kept, EVERY_PASS)])
            for name in omitted
        }
        commands = {path: (path, program.argument(quick)) for path in paths.values()}
        usages = compare(commands, runs) if len(commands) > 1 else {}
    return {
        name: None if path == whole else usages[path].cpu_seconds / usages[whole].cpu_seconds
        for name, path in variants.items()
    }


def report(results: dict[str, Slowdowns]) -> Report:
    rows = [["switched off", "programs changed", "mean slowdown", "greatest", "in"]]
    for name in next(iter(results.values())):
        changed = {program: ratio for program, row in results.items() if (ratio := row[name])}
        mean = geometric_mean(changed.get(program, 1) for program in results)
        worst = max(changed, key=changed.__getitem__, default="")
        greatest = f"{changed[worst]:.2f}" if changed else ""
        rows.append([name, f"{len(changed)} of {len(results)}", f"{mean:.2f}", greatest, worst])
    return Report({"slowdowns": results}, [rows])
