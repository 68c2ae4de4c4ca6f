"""Changes to text that need not parse."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import partial

from toyc.compiler.reducer.search import runs

Change = Callable[[], str | None]
"""Gives the candidate, if there is one. It is put off, since most are passed over."""


def without_lines(text: str) -> Iterator[Change]:
    return _without(text.splitlines(keepends=True))


def without_words(text: str) -> Iterator[Change]:
    return _without(re.findall(r"\w+ *|\s+|. *", text))


def _without(pieces: list[str]) -> Iterator[Change]:
    def join(run: slice) -> str:
        return "".join([*pieces[: run.start], *pieces[run.stop :]])

    return (partial(join, run) for run in runs(len(pieces)))
