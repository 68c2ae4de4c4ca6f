"""The ways in which running an instruction can fail."""

from __future__ import annotations

from typing import Final

OUT_OF_MEMORY: Final = "out of memory"
OUT_OF_STEPS: Final = "out of steps"
STACK_OVERFLOW: Final = "stack overflow"


class Panic(Exception):
    """The program stops here with this message, as TAC says it must."""

    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.message = message


class Unplaced(Panic):
    """No one instruction is to blame: something ran out, or C passed what it may not."""


class BrokenGuard(Panic):
    """An instruction got operands that an earlier check or branch should have ruled out.

    To the constant folder it is one more reason not to fold, since such code never runs.
    The interpreter, which did run it, reports the TAC as wrong.
    """
