"""The hunt with random TAC. A program must do what the interpreter does with it as written."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random

from fuzz.model.expectation import Behaviour, Case
from fuzz.modes import COMPILED_MODES, TAC_FILE, interpreted, open_bench
from fuzz.tac import loops, tangles
from fuzz.verdict import Verdict
from toyc.ir.text.parser import parse_verified


def make_case(seed: int) -> Case:
    """A quarter of the seeds give loops, and the rest tangles."""
    text = (loops if seed % 4 == 3 else tangles).random_program(seed)
    unknown = Case({TAC_FILE: text}, Behaviour(0, b"", b""), loops.random_input(Random(seed)))
    return unknown._replace(expected=interpreted(parse_verified(text, TAC_FILE), unknown))


def hunt(seeds: range) -> Iterator[Verdict]:
    with open_bench() as bench:
        for seed in seeds:
            case = make_case(seed)
            failure = bench.judge(case, seed, COMPILED_MODES)
            outcome = "panics" if case.expected.errors else "ends"
            yield Verdict(seed, outcome, failure, case.as_files() if failure else {})
