"""How a build fails for a reason other than the program's text."""

from __future__ import annotations


class BuildError(Exception):
    """A tool, a target or a folder is missing, or does not work."""

    def __init__(self, message: str, help: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.help = help


class ExternError(Exception):
    """The linker refused some C functions. `faults` gives the reason for each symbol."""

    def __init__(self, faults: dict[str, BuildError]) -> None:
        super().__init__(", ".join(faults))
        self.faults = faults


class LlvmFault(Exception):
    """LLVM refused the IR or died on it, which is toyc's fault and never the program's."""
