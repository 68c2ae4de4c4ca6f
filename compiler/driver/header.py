"""A library's header, with the comments that stand above its functions in the source."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import takewhile
from textwrap import dedent

from toyc.backend.c_abi.header import write_header
from toyc.backend.plan.library import Library
from toyc.compiler.diagnostics import CompileError
from toyc.compiler.driver.errors import diagnostic_at
from toyc.compiler.workspace import Workspace
from toyc.ir.module import Module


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
    lines = {name: source.text.split("\n") for name, source in workspace.sources.items()}
    return write_header(module, library, lambda at: _comment_above(lines.get(at.file, []), at.line))


def _comment_above(lines: Sequence[str], number: int) -> str:
    """A run of `//` lines, or a `/* */` on lines of its own, just above the line of this number."""
    upwards = (lines[index].strip() for index in range(min(number - 1, len(lines)) - 1, -1, -1))
    found = [next(upwards, "")]
    if found[0].startswith("//"):
        found += takewhile(lambda line: line.startswith("//"), upwards)
        return dedent("\n".join(line.lstrip("/") for line in reversed(found)))
    if not found[0].endswith("*/"):
        return ""
    while "/*" not in found[-1] and (line := next(upwards, None)) is not None:
        found.append(line)
    text = "\n".join(reversed(found))
    inside = text[2:-2].split("\n") if text.startswith("/*") else []
    return "\n".join(line.removeprefix("*").strip() for line in inside).strip()
