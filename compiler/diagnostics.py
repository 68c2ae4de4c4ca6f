"""Errors and warnings about a program or its build, as values."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from toyc.compiler.source import Span

Severity = Literal["error", "warning", "note"]


class Note(NamedTuple):
    """A second place that explains a diagnostic, such as where a type came from."""

    span: Span
    message: str


@dataclass(frozen=True, slots=True)
class Diagnostic:
    severity: Severity
    message: str
    span: Span | None = None
    help: str | None = None
    notes: tuple[Note, ...] = ()


class CompileError(Exception):
    """The program or its build is wrong. The diagnostics say how, warnings included."""

    def __init__(self, diagnostics: Sequence[Diagnostic]) -> None:
        super().__init__(next(d.message for d in diagnostics if d.severity == "error"))
        self.diagnostics = list(diagnostics)


class Reporter:
    """Collects the diagnostics of one compilation, so that a stage can go on after an error."""

    def __init__(self) -> None:
        self.diagnostics: list[Diagnostic] = []
        self.error_count = 0

    def error(
        self, span: Span | None, message: str, help: str | None = None, notes: Iterable[Note] = ()
    ) -> None:
        self.diagnostics.append(Diagnostic("error", message, span, help, tuple(notes)))
        self.error_count += 1

    def warning(
        self, span: Span | None, message: str, help: str | None = None, notes: Iterable[Note] = ()
    ) -> None:
        self.diagnostics.append(Diagnostic("warning", message, span, help, tuple(notes)))

    def stop_on_error(self) -> None:
        if self.error_count:
            raise CompileError(self.diagnostics)
