"""What a stage is handed, besides the result of the stage before."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from toyc.compiler.diagnostics import Diagnostic
from toyc.compiler.driver.observer import Observer
from toyc.compiler.driver.options import Options
from toyc.compiler.source import Source
from toyc.compiler.workspace import Workspace

if TYPE_CHECKING:
    from toyc.backend.toolchain import Toolchain
    from toyc.compiler.driver.pipeline import Stage
    from toyc.ir.module import Module
    from toyc.ir.passes.context import Pass
    from toyc.ir.remarks import Remark


class Recorder(Protocol):
    """Is shown each result at once, before the next step changes it in place."""

    def after_stage(self, stage: Stage[Any, Any], result: Any, context: Context) -> None: ...

    def after_pass(self, done: Pass, module: Module, remarks: Sequence[Remark]) -> None: ...

    def after_leaving_out(self, module: Module) -> None:
        """The functions that were only `SHOWN` have gone."""


class Uncalled(Enum):
    """What lowering does with the main file's functions that nothing calls."""

    LEFT_OUT = auto()
    ROOTS_IF_ALONE = auto()
    """They are roots if the file has only definitions: the result is not for running."""
    SHOWN = auto()
    """In any other file too, they are there to be seen."""


class Context(NamedTuple):
    """For the stages that run once for all targets."""

    source: Source
    workspace: Workspace
    options: Options
    observer: Observer
    recorder: Recorder | None = None
    uncalled: Uncalled = Uncalled.LEFT_OUT


class TargetContext(NamedTuple):
    """For the stages that run once for each target."""

    workspace: Workspace
    options: Options
    toolchain: Toolchain
    tell: Callable[[Sequence[Diagnostic]], None]
    """Reports notes. Errors are raised, since they stop only this target."""
    line_tables: bool = False
    """Give each instruction its source line, and no other debug information."""
