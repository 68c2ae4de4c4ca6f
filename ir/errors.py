"""The one way in which TAC is refused."""

from __future__ import annotations

from typing import TYPE_CHECKING

from toyc.ir.position import Position

if TYPE_CHECKING:
    from toyc.ir.module import Function


class TacError(Exception):
    """TAC that cannot be parsed, is ill-formed, or is beyond a limit."""

    def __init__(self, message: str, position: Position | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.position = position
        self.function: Function | None = None

    def within(self, function: Function) -> TacError:
        """The same fault, said to be in a function."""
        error = TacError(f"in {function}: {self.message}", self.position or function.position)
        error.function = function
        return error
