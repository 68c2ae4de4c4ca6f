"""The hunt for crashes: any mutated file must give a result or a located error, and soon."""

from __future__ import annotations

import re
import traceback
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from random import Random
from typing import Any, Final, NamedTuple

import toyc
from fuzz.mutation import TOKEN, mutate
from fuzz.stages import Hang, many_compilations, time_limit
from fuzz.verdict import Failure, Verdict
from toyc.compiler.driver.context import Context
from toyc.compiler.driver.pipeline import FRONT_ENDS, MIDDLE
from toyc.compiler.workspace import Workspace
from toyc.ir.verifier import verify

_ROOT: Final = Path(__file__).resolve().parents[2]
_LARGEST_FILE: Final = 1000
"""In bytes. Small files are quick, and a mutation is a larger part of them."""
_SHARES: Final = {".toy": 7, ".tac": 2, ".kal": 1}
_CPU_SECONDS: Final = 10
_COMMENT_LINE: Final = re.compile(rb"^ *(//|;|#).*\n", re.MULTILINE)


class Sample(NamedTuple):
    path: Path
    """Its ending picks the front end, and its modules lie beside it."""
    text: bytes


@cache
def corpus() -> dict[str, list[Sample]]:
    """The project's small programs by their endings. Some are also lowered, to give more TAC."""
    paths = sorted(path for top in ("tests", "examples") for path in (_ROOT / top).rglob("*.*"))
    samples = [
        Sample(path, text)
        for path in paths
        if path.suffix in FRONT_ENDS
        and 0 < len(text := _COMMENT_LINE.sub(b"", path.read_bytes()).strip()) <= _LARGEST_FILE
    ]
    samples += _lowered(samples)
    endings = sorted({sample.path.suffix for sample in samples})
    return {end: [each for each in samples if each.path.suffix == end] for end in endings}


def _lowered(samples: list[Sample]) -> list[Sample]:
    dumps = []
    for path, text in samples:
        if path.is_relative_to(_ROOT / "tests/cases") and len(text) < 350 and b"error" not in text:
            tac = toyc.dump(path, ["tac", "ssa"], toyc.Options(with_std=True))
            dumps += [(path, re.sub(" +;", " ;", each).encode()) for each in tac.values()]
    small = [(path, text) for path, text in dumps if len(text) <= 3 * _LARGEST_FILE]
    return [Sample(path.with_suffix(".tac"), text) for path, text in small]


def mutant(seed: int) -> Sample:
    random = Random(seed)
    [ending] = random.choices(list(corpus()), [_SHARES[each] for each in corpus()])
    sample, other = random.choices(corpus()[ending], k=2)
    # A file that is wrong to begin with seldom gets far.
    while "error" in str(sample.path.relative_to(_ROOT)) and random.random() < 0.8:
        sample = random.choice(corpus()[ending])
    return Sample(sample.path, mutate(random, sample.text, other.text))


def hunt(seeds: range, shrinking: bool = True) -> Iterator[Verdict]:
    with many_compilations():
        for seed in seeds:
            sample = mutant(seed)
            stage, failure = judge(sample)
            if failure and shrinking and failure.kind != Hang.__name__:
                sample = _shrunk(sample, failure)
            files = {sample.path.name: sample.text} if failure else {}
            yield Verdict(seed, f"{sample.path.suffix} {stage}", failure, files)


def judge(sample: Sample) -> tuple[str, Failure | None]:
    """How far the text gets on its way to optimised TAC, and whether toyc went wrong on it."""
    workspace, reached = Workspace(), "reading"
    try:
        with time_limit(_CPU_SECONDS):
            try:
                source = workspace.decode(sample.text, str(sample.path), sample.path.name)
                value: Any = source
                context = Context(source, workspace, toyc.Options(opt_level=1), toyc.Observer())
                for stage in (*FRONT_ENDS[sample.path.suffix].stages, *MIDDLE):
                    reached = stage.name
                    value = stage.run(value, context)
                    if not stage.recovers:
                        workspace.report.stop_on_error()
                    if stage.name in ("tac", "tac-opt"):
                        verify(value)
                outcome, diagnostics = "accepted", workspace.report.diagnostics
            except toyc.CompileError as error:
                outcome, diagnostics = f"refused in {reached}", error.diagnostics
            for diagnostic in diagnostics:
                text = toyc.render(diagnostic)
                if diagnostic.span is None or diagnostic.span.source.name.startswith("<"):
                    return outcome, Failure(reached, "no place in the user's text", text)
            return outcome, None
    except Hang as hang:
        return "hung", Failure(reached, Hang.__name__, str(hang))
    except Exception as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        kind = f"{type(error).__name__} at {Path(frame.filename).name}:{frame.lineno}"
        return "crashed", Failure(reached, kind, traceback.format_exc(limit=-4))


def _shrunk(sample: Sample, failure: Failure) -> Sample:
    """Drop lines, then ever shorter runs of tokens, while the failure stays the same."""
    for pieces_of, widest in ((re.compile(rb".*\n|.+").findall, 8), (TOKEN.findall, 4)):
        pieces = pieces_of(sample.text)
        for width in range(widest, 0, -1):
            for start in reversed(range(len(pieces))):
                fewer = pieces[:start] + pieces[start + width :]
                candidate = Sample(sample.path, b"".join(fewer))
                if (again := judge(candidate)[1]) and again.kind == failure.kind:
                    sample, pieces = candidate, fewer
    return sample
