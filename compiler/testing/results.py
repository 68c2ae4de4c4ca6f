"""Whether a test has passed, and if not, why."""

from __future__ import annotations

import re
from typing import NamedTuple

from toyc.compiler.testing.process import Ending
from toyc.compiler.toy.lower.tests import PANICKED, RETURNED, STARTED

_PLACE_OF_A_PANIC = re.compile(rb"panic: |.*?:\d+:\d+: panic: ", re.DOTALL)


class TestResult(NamedTuple):
    file: str
    line: int
    column: int
    name: str
    failure: str | None
    """Why it failed, in a few words; or None if it passed."""
    panic: str = ""
    """The whole report, with its backtrace."""
    output: str = ""
    """Standard output and standard error, in their order."""
    seconds: float = 0


def failure_of(ending: Ending, expected_panic: bytes | None, seconds: float) -> str | None:
    status, transcript = ending
    marks = transcript.marks
    who = "it" if STARTED in marks else "the top level"
    if status is None:
        return f"{who} timed out after {seconds:g} s"
    if PANICKED in marks and (expected_panic is None or marks[:2] != [STARTED, PANICKED]):
        return f"{who} panicked"
    wanted = f'"{(expected_panic or b"").decode(errors="replace")}"'
    if PANICKED in marks:
        message = _PLACE_OF_A_PANIC.sub(b"", transcript.panic.head, count=1)
        is_expected = message.removesuffix(b"\n").startswith(expected_panic or b"")
        return None if is_expected else f"its panic does not start with {wanted}"
    if status < 0:
        return f"{who} was ended by signal {-status}"
    if status or RETURNED not in marks:
        return f"{who} exited with status {status}"
    return None if expected_panic is None else f"it did not panic with {wanted}"
