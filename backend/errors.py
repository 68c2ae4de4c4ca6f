"""How the linker and LLVM refuse what they are given."""

from __future__ import annotations

from toyc.system.errors import BuildError


class ExternError(Exception):
    """The linker refused some C functions. `faults` gives the reason for each symbol."""

    def __init__(self, faults: dict[str, BuildError]) -> None:
        super().__init__(", ".join(faults))
        self.faults = faults


class LlvmFault(Exception):
    """LLVM refused the IR or died on it, which is toyc's fault and never the program's."""
