"""Running code that is not toyc's, so that its mistakes are told as its own."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from types import FrameType
from typing import TYPE_CHECKING, Final

from toyc.compiler.diagnostics import CompileError, Diagnostic
from toyc.compiler.driver.errors import OptionError, PluginError, diagnostic_at
from toyc.ir.errors import TacError

if TYPE_CHECKING:
    from toyc.compiler.workspace import Workspace
    from toyc.ir.module import Function, Module
    from toyc.ir.text.listing import Listing

_PLUMBING: Final = ("toyc", "contextlib", "importlib")
_MOST_FRAMES: Final = 30
_MOST_DIFF_LINES: Final = 200
_WATCH_SECONDS: Final = 0.1


class _Overdue(BaseException):
    """It is no `Exception`, which the code might catch."""


def is_foreign(function: object) -> bool:
    return not str(getattr(function, "__module__", "")).startswith("toyc.")


@contextmanager
def foreign_code(
    what: str, timeout: float | None = None, current: Callable[[], Function | None] = lambda: None
) -> Iterator[None]:
    """Turn its exception, or its running for too long, into a `PluginError`."""

    def where() -> str:
        return f" in {function}" if (function := current()) else ""

    try:
        with _time_limit(timeout) if timeout else nullcontext():
            yield
    except (CompileError, BrokenPipeError):
        raise
    except KeyboardInterrupt as interrupt:
        interrupt.add_note(f"interrupted {what}{where()}\n{_own_traceback(interrupt)}")
        raise
    except _Overdue as overdue:
        message = f"{what} was still running{where()} after {timeout:g} seconds"
        help: str | None = "if it is only slow, raise --plugin-timeout"
        diagnostic = Diagnostic("error", message, help=help, detail=_own_traceback(overdue))
        raise PluginError(diagnostic) from None
    except (Exception, SystemExit) as error:
        from traceback import format_exception_only, walk_tb

        *_, (raiser, _) = walk_tb(error.__traceback__)
        if isinstance(error, SystemExit) and _is_plumbing(raiser):  # The command got a signal.
            raise
        said = "".join(format_exception_only(error)).rstrip()
        if isinstance(error, TacError | OptionError):
            said = str(error)
        message = f"{what} failed{where()}: {said.splitlines()[-1]}"
        detail = f"{_own_traceback(error)}\n{said}".lstrip("\n")
        detail = detail if "\n" in detail else ""
        help = error.diagnostic.help if isinstance(error, OptionError) else None
        diagnostic = Diagnostic("error", message, help=help, detail=detail)
        raise PluginError(diagnostic, current()) from error
    finally:
        if sys.stdout:  # What it printed must come before toyc's next dump.
            sys.stdout.flush()


def adopt(module: Module, what: str, workspace: Workspace, *, ssa: bool) -> None:
    """Verify what foreign code has left."""
    from toyc.ir import structure

    try:
        structure.adopt(module, ssa)
    except TacError as error:
        message = f"{what} left invalid TAC: {error.message}"
        diagnostic = diagnostic_at("error", error.position, message, workspace)
        raise PluginError(diagnostic, error.function) from None
    except Exception as error:
        message = f"{what} left TAC that cannot be read: {type(error).__name__}: {error}"
        raise PluginError(Diagnostic("error", message)) from error


def brief_diff(before: Listing, after: Listing) -> str:
    from toyc.ir.text.listing import print_diff

    lines = print_diff(before, after).splitlines()
    if (excess := len(lines) - _MOST_DIFF_LINES) > 0:
        lines[_MOST_DIFF_LINES:] = [f"... and {excess:,} more lines"]
    return "\n".join(lines)


def _is_plumbing(frame: FrameType) -> bool:
    return str(frame.f_globals.get("__name__")).partition(".")[0] in _PLUMBING


def _last_line(frame: FrameType) -> int:
    """For one that was stopped at a loop's jump back, which has no line of its own."""
    lines = [n for start, _, n in frame.f_code.co_lines() if n and start <= frame.f_lasti]
    return lines[-1] if lines else frame.f_code.co_firstlineno


def _own_traceback(error: BaseException) -> str:
    """Without toyc's frames."""
    from traceback import StackSummary, walk_tb

    frames = [
        (f, n or _last_line(f)) for f, n in walk_tb(error.__traceback__) if not _is_plumbing(f)
    ]
    lines = StackSummary.extract(iter(frames[-_MOST_FRAMES:])).format()
    return "".join(["Traceback (most recent call last):\n", *lines]).rstrip() if lines else ""


@contextmanager
def _time_limit(seconds: float) -> Iterator[None]:
    """Of processor time, so that neither a busy machine nor a debugger uses it up."""
    import ctypes
    import threading

    thread, done = ctypes.c_ulong(threading.get_ident()), threading.Event()
    deadline = time.process_time() + seconds

    def watch() -> None:
        while not done.wait(_WATCH_SECONDS):
            if time.process_time() > deadline:
                ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(_Overdue))

    watchdog = threading.Thread(target=watch, daemon=True)
    watchdog.start()
    try:
        yield
    finally:
        done.set()
        watchdog.join()
