"""How a build fails for a reason other than the program's text."""

from __future__ import annotations


class BuildError(Exception):
    """A tool, a target or a folder is missing, or does not work."""

    def __init__(self, message: str, help: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.help = help
