"""What a caller can learn about a compilation while it runs."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from toyc.compiler.diagnostics import Diagnostic

if TYPE_CHECKING:
    from toyc.ir.interpreter import Counts
    from toyc.ir.remarks import Remark


class Build(NamedTuple):
    """How one target's build ended. The fields after `ok` are `None` where they do not apply."""

    target: str
    ok: bool
    output: Path | None = None
    bytes: int | None = None
    sha256: str | None = None
    codegen: Literal["llc", "embedded"] | None = None


class Observer:
    """Ignores everything; override what interests you. Calls may come from other threads."""

    @property
    def watches_steps(self) -> bool:
        """If so, a build in which nothing has changed still goes through its stages."""
        return (type(self).timing, type(self).command) != (Observer.timing, Observer.command)

    def diagnostic(self, diagnostic: Diagnostic) -> None:
        """An error, warning or note, told once. Errors are also raised as `CompileError`."""

    def dump(self, title: str, text: str) -> None:
        """A stage that `dump` was asked for, or the TAC after a pass in `dump_after`."""

    def remark(self, remark: Remark) -> None:
        """What a pass did or could not do, if `remarks` is set."""

    def counted(self, counts: Counts) -> None:
        """The instructions that the interpreter ran, if `count` is set."""

    def timing(self, step: str, seconds: float) -> None:
        """A stage, pass or analysis has finished."""

    def command(self, line: str) -> None:
        """An outside command is starting."""

    def waiting(self, reason: str) -> None:
        """Something slow is being put in the cache."""

    def built(self, build: Build) -> None:
        """A target has finished, well or badly."""
