"""From whatever becomes of a command to its exit status."""

from __future__ import annotations

from collections.abc import Callable

from toyc.compiler.command.terminal import Terminal
from toyc.compiler.diagnostics import CompileError
from toyc.compiler.driver.errors import InternalError, OptionError, blamed_on

FAILED, MISUSED, FAULTED = 1, 2, 70


def status_of(work: Callable[[], int], terminal: Terminal) -> int:
    """Do the work, and show whatever goes wrong."""
    try:
        with blamed_on("the command"):
            status = work()
    except OptionError as error:
        terminal.diagnostic(error.diagnostic)
        status = MISUSED
    except CompileError as error:
        terminal.show_missed(error.diagnostics)
        status = FAILED
    except InternalError as error:
        terminal.fault(error)
        status = FAULTED
    return status if terminal.finish() else FAILED
