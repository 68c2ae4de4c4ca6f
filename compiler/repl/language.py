"""What the loop asks of a language."""

from __future__ import annotations

from typing import Protocol

from toyc.compiler.driver.inspection import ShownStage
from toyc.compiler.ide.completion import Completion
from toyc.compiler.source import Source


class Language(Protocol):
    """Errors go to the workspace's reporter, and stop an entry with `CompileError`."""

    def is_unfinished(self, text: str) -> bool: ...

    def run(self, source: Source) -> None: ...

    def type_of(self, source: Source) -> str: ...

    def show(self, source: Source, stage: ShownStage) -> str: ...

    def completions(self, text: str, offset: int) -> list[Completion]: ...
