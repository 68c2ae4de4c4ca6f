"""The hunt for wrong code: generate programs, run each in every mode, and shrink what fails."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Final

from fuzz.generator.program import USUAL_SIZE, generate
from fuzz.model import tree
from fuzz.model.expectation import Case, make_case
from fuzz.modes import CROSS_MODES, HOST_MODES, Bench, open_bench
from fuzz.shrink import shrink
from fuzz.verdict import Failure, Verdict

_CROSS_EVERY: Final = 10
"""A seed that this divides runs on the cross targets too."""


def hunt(
    seeds: range, shrinking: bool = True, size: int = USUAL_SIZE, cross: bool = True
) -> Iterator[Verdict]:
    with open_bench() as bench:
        for seed in seeds:
            program = generate(seed, size)
            case, crosses = make_case(program), cross and seed % _CROSS_EVERY == 0
            failure = bench.judge(case, seed, HOST_MODES + CROSS_MODES * crosses)
            outcome = "panics" if case.expected.errors else "ends"
            outcome += " (on the cross targets too)" * crosses
            if failure and shrinking:
                case, failure = _shrunk(bench, program, seed, failure)
            yield Verdict(seed, outcome, failure, case.as_files() if failure else {})


def _shrunk(bench: Bench, program: tree.Program, seed: int, first: Failure) -> tuple[Case, Failure]:
    smallest = make_case(program), first

    def still_fails(candidate: tree.Program) -> bool:
        nonlocal smallest
        try:
            case = make_case(candidate)
        except Exception:  # The model expects a well-typed tree, and this may be none.
            return False
        failure = bench.judge(case, seed, [first.mode])
        if failure is None or (failure.mode, failure.kind) != (first.mode, first.kind):
            return False
        smallest = case, failure
        return True

    shrink(program, still_fails)
    return smallest
