"""What a hunt says of each seed."""

from __future__ import annotations

from typing import NamedTuple


class Failure(NamedTuple):
    mode: str
    """The mode or stage that went wrong."""
    kind: str
    """What must stay the same while the input shrinks."""
    detail: str


class Verdict(NamedTuple):
    seed: int
    outcome: str
    """A few words, by which the seeds are counted."""
    failure: Failure | None
    files: dict[str, bytes]
    """Those that show the failure."""
