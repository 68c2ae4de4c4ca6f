"""Sharing a range of seeds among processes, and reporting what they find."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from fuzz.verdict import Verdict

Hunt = Callable[[range], Iterator[Verdict]]


def run_campaign(hunt: Hunt, seeds: range, jobs: int, batch: int, findings: Path) -> int:
    """Print each failure and save its files, go on to the last seed, and give how many failed."""
    outcomes: Counter[str] = Counter()
    failed = 0
    batches = [seeds[start : start + batch] for start in range(0, len(seeds), batch)]
    pool = ProcessPoolExecutor(jobs)
    try:
        for done, verdicts in zip(
            batches, pool.map(partial(_whole_batch, hunt), batches), strict=True
        ):
            for verdict in verdicts:
                outcomes[verdict.outcome] += 1
                if verdict.failure:
                    failed += 1
                    _report(verdict, findings / str(verdict.seed))
            print(
                f"{done.stop - seeds.start:,} of {len(seeds):,} tried, {failed} failed", flush=True
            )
    finally:
        pool.shutdown(cancel_futures=True)
    for outcome, count in sorted(outcomes.items()):
        print(f"{count:9,}  {outcome}")
    print(f"{sum(os.times()[:4]):,.0f} s of CPU")
    return failed


def _whole_batch(hunt: Hunt, seeds: range) -> list[Verdict]:
    return list(hunt(seeds))


def _report(verdict: Verdict, folder: Path) -> None:
    assert verdict.failure
    mode, kind, detail = verdict.failure
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in verdict.files.items():
        (folder / name).write_bytes(content)
    (folder / "failure.txt").write_text(detail, encoding="utf-8", errors="backslashreplace")
    print(f"seed {verdict.seed} failed in {mode}: {kind}; see {folder}")
