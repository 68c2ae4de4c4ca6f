"""toyc's stages, called in this process so that thousands of programs share one start-up."""

from __future__ import annotations

import gc
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Final, NoReturn
from unittest.mock import patch

from toyc.compiler.source import Span
from toyc.compiler.toy.check.resolve import files, library
from toyc.compiler.toy.syntax import ast
from toyc.compiler.workspace import Workspace

_RECURSION_LIMIT: Final = 20_000


class Hang(BaseException):
    """It is no `Exception`, so that nothing in toyc takes it for a fault of its own."""


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Raise `Hang` after this much CPU time, which a busy machine does not use up."""

    def give_up(*_: object) -> NoReturn:
        raise Hang(f"no answer after {seconds} seconds")

    before = signal.signal(signal.SIGVTALRM, give_up)
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)


@contextmanager
def many_compilations() -> Iterator[None]:
    """Parse each file of the standard library just once, and collect Python's garbage seldom."""
    parsed: dict[Path, ast.File] = {}

    def parse_once(workspace: Workspace, path: Path, name: str, at: Span | None) -> ast.File:
        if path not in parsed:
            parsed[path] = files.parse_file(workspace, path, name, at)
        workspace.sources[name] = parsed[path].span.source
        return parsed[path]

    sys.setrecursionlimit(max(sys.getrecursionlimit(), _RECURSION_LIMIT))
    thresholds = gc.get_threshold()
    gc.set_threshold(200_000, 5, 5)
    try:
        with patch.object(library, "parse_file", parse_once):
            yield
    finally:
        gc.set_threshold(*thresholds)
