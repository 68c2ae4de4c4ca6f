"""The steps of a loop over a large live heap, against Go's."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from benchmark.languages import GO, TOY, Language, build_or_reuse
from benchmark.measure import BenchmarkError, measure
from benchmark.report import Report, Target


class Loop(NamedTuple):
    program: str
    heap: str
    """About how much is live."""
    size: int
    steps: int
    """Enough for a whole collection with the heap at that size."""

    def source(self, language: Language) -> Path:
        return Path(__file__).parent / "pauses" / self.program / (self.program + language.suffix)

    def __str__(self) -> str:
        return f"{self.program}, {self.heap}"


LOOPS = (
    Loop("entities", "30 MB", 200_000, 10_000),
    Loop("entities", "1 GB", 7_000_000, 30_000),
    Loop("versions", "30 MB", 1_000_000, 10_000),
    Loop("versions", "1 GB", 32_000_000, 30_000),
    Loop("messages", "30 MB", 30_000, 10_000),
    Loop("messages", "1 GB", 1_000_000, 20_000),
)


@dataclass(frozen=True)
class Run:
    milliseconds: list[float]
    """Those of each step, from the shortest to the longest."""
    cpu_seconds: float
    peak_mib: float

    def quantile(self, share: float) -> float:
        return self.milliseconds[round(share * (len(self.milliseconds) - 1))]


Results = dict[str, dict[str, Run]]
"""By the name of the loop, then of the language."""


def time_loop(loop: Loop, runs: int, shrink: int) -> dict[str, Run]:
    """Each language's run with the shortest longest step: the machine has pauses of its own."""
    executables = {each.name: build_or_reuse(each, loop.source(each)) for each in (TOY, GO)}
    samples: dict[str, list[Run]] = {name: [] for name in executables}
    checksums = set()
    for _ in range(runs):
        for name, path in executables.items():
            usage = measure([path, str(loop.size // shrink), str(loop.steps // shrink)])
            checksum, *microseconds = usage.output.splitlines()
            checksums.add(checksum)
            steps = sorted(int(each) / 1000 for each in microseconds)
            samples[name].append(Run(steps, usage.cpu_seconds, usage.peak_mib))
    if len(checksums) > 1:
        raise BenchmarkError(f"the outputs of {loop} differ")
    return {name: min(each, key=lambda run: run.quantile(1)) for name, each in samples.items()}


def report(results: Results) -> Report:
    rows = [["loop", "language", "median, ms", "99.9%", "longest", "CPU, seconds", "peak, MiB"]]
    for loop, runs in results.items():
        for language, run in runs.items():
            steps = (f"{run.quantile(share):.2f}" for share in (0.5, 0.999, 1))
            rows.append([loop, language, *steps, f"{run.cpu_seconds:.2f}", f"{run.peak_mib:.0f}"])
    return Report({"loops": results}, [rows], [*_targets(results)])


def _targets(results: Results) -> Iterator[Target]:
    for loop, runs in results.items():
        toy, go = runs[TOY.name], runs[GO.name]
        yield Target(f"{loop}: longest step against Go", toy.quantile(1) / go.quantile(1), 1)
        yield Target(f"{loop}: CPU time against Go", toy.cpu_seconds / go.cpu_seconds, 1)
        yield Target(f"{loop}: peak memory against Go", toy.peak_mib / go.peak_mib, 1.3)
