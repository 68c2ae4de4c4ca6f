"""Errors and warnings about a program or its build, as values."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Self

from toyc.compiler.source import Span

Severity = Literal["error", "warning", "note"]


class Note(NamedTuple):
    """A second place that explains a diagnostic, such as where a type came from."""

    span: Span
    message: str


class Edit(NamedTuple):
    """New text for a span. In a `Fix`, no span stands for the diagnostic's own."""

    text: str
    span: Span | None = None


def before(span: Span, text: str) -> Edit:
    return Edit(text, span._replace(end=span.start))


def after(span: Span, text: str) -> Edit:
    return Edit(text, span._replace(start=span.end))


class Fix(str):
    """A help line that names an exact change, which an editor can then make."""

    edits: tuple[Edit, ...]

    def __new__(cls, help: str, *edits: Edit) -> Self:
        fix = super().__new__(cls, help)
        fix.edits = edits
        return fix


def write(text: str) -> Fix:
    return Fix(f"write `{text}`", Edit(text))


@dataclass(frozen=True, slots=True)
class Diagnostic:
    severity: Severity
    message: str
    span: Span | None = None
    help: str | None = None
    notes: tuple[Note, ...] = ()
    edits: tuple[Edit, ...] = field(default=(), compare=False)
    """The change that mends it, if there is just one. Each has a span."""
    detail: str = ""
    """Lines to show as they are, such as a traceback or a diff."""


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
        self,
        span: Span | None,
        message: str,
        help: str | None = None,
        notes: Iterable[Note] = (),
        edits: Iterable[Edit] = (),
    ) -> None:
        edits = (*edits, *_edits_of(help, span))
        self.diagnostics.append(Diagnostic("error", message, span, help, tuple(notes), edits))
        self.error_count += 1

    def warning(
        self, span: Span | None, message: str, help: str | None = None, notes: Iterable[Note] = ()
    ) -> None:
        edits = _edits_of(help, span)
        self.diagnostics.append(Diagnostic("warning", message, span, help, tuple(notes), edits))

    def take(self) -> list[Diagnostic]:
        """Give all so far, and start afresh."""
        taken, self.diagnostics, self.error_count = self.diagnostics, [], 0
        return taken

    def stop_on_error(self) -> None:
        if self.error_count:
            raise CompileError(self.diagnostics)


def _edits_of(help: str | None, own: Span | None) -> tuple[Edit, ...]:
    edits = help.edits if isinstance(help, Fix) else ()
    return tuple(Edit(text, span or own) for text, span in edits)
