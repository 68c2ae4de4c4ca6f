"""The one way in which TAC is refused."""

from __future__ import annotations

from toyc.ir.position import Position


class TacError(Exception):
    """TAC that cannot be parsed, is ill-formed, or is beyond a limit."""

    def __init__(self, message: str, position: Position | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.position = position
