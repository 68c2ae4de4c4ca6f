"""The ways a compilation fails besides `CompileError`, and how each failure is told to the user."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

from toyc.backend.errors import ExternError
from toyc.compiler.diagnostics import CompileError, Diagnostic, Severity
from toyc.compiler.source import Span
from toyc.compiler.workspace import Workspace
from toyc.ir.errors import TacError
from toyc.ir.position import Position
from toyc.system.errors import BuildError

if TYPE_CHECKING:
    from toyc.backend.link.references import Import
    from toyc.ir.module import Extern, Function, Module
    from toyc.ir.passes.context import Pass

_WORD = re.compile(r"[@%]?\w+|.?")


class OptionError(ValueError):
    """An option has a wrong value, or cannot go with another."""

    def __init__(self, message: str, help: str | None = None) -> None:
        super().__init__(message)
        self.diagnostic = Diagnostic("error", message, help=help)


class PluginError(CompileError):
    """A mistake in a plug-in, or in a pass that was handed in or has been found wrong."""

    def __init__(self, diagnostic: Diagnostic, function: Function | None = None) -> None:
        super().__init__([diagnostic])
        self.function = function
        self.step: Pass | None = None
        """The pass, if it was one."""
        self.module: Module | None = None
        """As the pass left it, if that can still be listed."""
        self.without_diff = diagnostic

    def add_diff(self, diff: str) -> None:
        detail = "\n".join(filter(None, (self.without_diff.detail, diff)))
        self.diagnostics = [replace(self.without_diff, detail=detail)]


class InternalError(Exception):
    """A fault in toyc itself. Its `__cause__` is the original exception."""

    def __init__(self, stage: str, cause: BaseException) -> None:
        reason = str(cause).strip().partition("\n")[0]
        super().__init__(f"internal fault in {stage}: {type(cause).__name__}: {reason}")
        self.stage = stage
        self.diagnostic = Diagnostic(
            "error", str(self), help="this is a bug in toyc; -v shows the traceback for a report"
        )


def refusal(message: str, help: str | None = None) -> CompileError:
    return CompileError([Diagnostic("error", message, help=help)])


def unknown_name(kind: str, name: str, known: Sequence[str]) -> OptionError:
    return OptionError(f"unknown {kind} `{name}`", f"choose from {', '.join(known)}")


@contextmanager
def located(
    workspace: Workspace, externs: Sequence[Extern | Import] = (), otherwise: Position | None = None
) -> Iterator[None]:
    """Turn a refusal of the TAC, or of some of these externs, into errors in the source.

    A refusal without a place of its own is put at `otherwise`.
    """
    try:
        yield
    except TacError as error:
        position = error.position or otherwise
        raise CompileError([diagnostic_at("error", position, error.message, workspace)]) from None
    except ExternError as error:
        raise CompileError(
            [
                diagnostic_at("error", extern.position, fault.message, workspace, fault.help)
                for extern in externs
                if (fault := error.faults.get(extern.symbol))
            ]
        ) from None


def diagnostic_at(
    severity: Severity,
    position: Position | None,
    message: str,
    workspace: Workspace,
    help: str | None = None,
) -> Diagnostic:
    """A diagnostic at a place that TAC recorded, whose source may not be at hand."""
    if position is None:
        return Diagnostic(severity, message, help=help)
    source = workspace.sources.get(position.file)
    if source is None:
        return Diagnostic(severity, f"{message} (at {position})", help=help)
    start = source.offset(max(position.line, 1), max(position.column, 1))
    word = _WORD.match(source.text, start)
    return Diagnostic(severity, message, Span(source, start, word.end() if word else start), help)


@contextmanager
def blamed_on(stage: str) -> Iterator[None]:
    """Turn whatever goes wrong into `CompileError` or `InternalError`."""
    try:
        yield
    except (CompileError, OptionError, InternalError, BrokenPipeError):
        raise
    except BuildError as error:
        raise refusal(error.message, error.help) from None
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        raise refusal(f"{where}{error.strerror or error}") from None
    except MemoryError:
        raise refusal(f"ran out of memory in {stage}") from None
    except Exception as error:
        raise InternalError(stage, error) from error
