"""A library's header, with the comments that stand above its functions in the source."""

from __future__ import annotations

from functools import partial
from itertools import takewhile
from textwrap import dedent

from toyc.backend.c_abi.header import write_header
from toyc.backend.plan.library import Library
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
    return write_header(module, library, partial(_comment_above, workspace))


def _comment_above(workspace: Workspace, position: Position) -> str:
    source = workspace.sources.get(position.file)
    above = (
        [line.strip() for line in source.text.split("\n")[: position.line - 1]] if source else []
    )
    if above and above[-1].endswith("*/"):
        before, _, inside = "\n".join(above).removesuffix("*/").rpartition("/*")
        lines = [line.removeprefix("*") for line in inside.split("\n")]
        is_alone = not before or before.endswith("\n")
        return "\n".join(line.strip() for line in lines).strip() if is_alone else ""
    lines = [*takewhile(lambda line: line.startswith("//"), reversed(above))][::-1]
    return dedent("\n".join(line.lstrip("/") for line in lines))
