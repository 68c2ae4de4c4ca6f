"""What a stage is handed, besides the result of the stage before."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from toyc.compiler.diagnostics import Diagnostic
from toyc.compiler.driver.observer import Observer
from toyc.compiler.driver.options import Options
from toyc.compiler.source import Source
from toyc.compiler.workspace import Workspace

if TYPE_CHECKING:
    from toyc.backend.toolchain import Toolchain
    from toyc.ir.module import Module


class Context(NamedTuple):
    """For the stages that run once for all targets."""

    source: Source
    workspace: Workspace
    options: Options
    observer: Observer


class TargetContext(NamedTuple):
    """For the stages that run once for each target."""

    module: Module
    workspace: Workspace
    options: Options
    toolchain: Toolchain
    tell: Callable[[Sequence[Diagnostic]], None]
    """Reports notes. Errors are raised, since they stop only this target."""
