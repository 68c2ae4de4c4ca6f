"""A library's header, with the comments that stand above its functions in the source."""

from __future__ import annotations

from toyc.backend.c_abi.header import write_header
from toyc.backend.plan.library import Library
from toyc.compiler.comments import comment_above
from toyc.compiler.diagnostics import CompileError
from toyc.compiler.driver.errors import diagnostic_at
from toyc.compiler.workspace import Workspace
from toyc.ir.module import Module
from toyc.ir.position import Position


def header_of(module: Module, library: Library, workspace: Workspace) -> str:
    """Raises `CompileError` for a module that cannot be a library."""
    if not module.named_exports:
        message = "a library needs a function to export"
        raise CompileError([diagnostic_at("error", None, message, workspace, "write `export def`")])
    for function in module.named_exports:
        if (name := function.source_name) in (library.free, library.alloc):
            message, help = f"the library has `{name}` already", "give this function another name"
            raise CompileError(
                [diagnostic_at("error", function.position, message, workspace, help)]
            )

    def comment(at: Position) -> str:
        source = workspace.sources.get(at.file)
        return comment_above(source.lines, at.line) if source else ""

    return write_header(module, library, comment)
