"""What backtraces would cost a default build, apart from the rest of `-g`."""

import tempfile
from pathlib import Path
from statistics import geometric_mean
from typing import Any
from unittest import mock

import toyc
from benchmark.catalogue import Program
from benchmark.languages import TOY
from benchmark.measure import compare
from benchmark.report import Report
from toyc.backend.plan import functions

Cost = tuple[float, float]
"""CPU time and size, over those of the default build."""


def cost(program: Program, runs: int, quick: bool) -> Cost:
    plan = functions.Plan

    def with_trail(plans: Any, c: Any, has_backtraces: bool, *rest: Any) -> functions.Plan:
        return plan(plans, c, True, *rest)

    with tempfile.TemporaryDirectory() as scratch:
        plain, traced = Path(scratch, "plain"), Path(scratch, "traced")
        toyc.build(program.source(TOY), toyc.Options(output=plain, cache=False))
        with mock.patch.object(functions, "Plan", with_trail):
            toyc.build(program.source(TOY), toyc.Options(output=traced, cache=False))
        usages = compare({path: (path, program.argument(quick)) for path in (plain, traced)}, runs)
        time = usages[traced].cpu_seconds / usages[plain].cpu_seconds
        return time, traced.stat().st_size / plain.stat().st_size


def report(costs: dict[str, Cost]) -> Report:
    times, sizes = zip(*costs.values(), strict=True)
    table = costs | {"geometric mean": (geometric_mean(times), geometric_mean(sizes))}
    rows = [[name, f"{time:.3f}", f"{size:.3f}"] for name, (time, size) in table.items()]
    return Report({"backtraces": costs}, [[["with backtraces", "CPU time", "size"], *rows]])
