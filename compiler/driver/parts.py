"""Shares the parts of a large program among several LLVM processes."""

from __future__ import annotations

import os
from collections.abc import Callable
from contextlib import ExitStack, closing

from toyc.backend.llvm.embedded import EmbeddedLlvm
from toyc.backend.llvm.split import split
from toyc.backend.toolchain import Toolchain
from toyc.compiler.driver.options import Options
from toyc.compiler.driver.threads import share_out


def compile_in_parts(
    text: str,
    toolchain: Toolchain,
    options: Options,
    compile: Callable[[str, Toolchain, str], bytes],
) -> list[bytes]:
    """An object for each part of LLVM IR. `compile` takes a part, its tools, and a label."""
    parts = split(text)
    if len(parts) == 1:
        return [compile(text, toolchain, "")]

    def work(llvm: EmbeddedLlvm, number: int) -> bytes:
        tools = toolchain.for_part(f"part{number + 1}", llvm)
        code = compile(parts[number], tools, f" part {number + 1}")
        toolchain.code_generator = tools.code_generator
        return code

    jobs = (options.jobs or os.cpu_count() or 1) // len(options.chosen_targets())
    with ExitStack() as exits:
        extra = range(min(jobs, len(parts)) - 1)
        helpers = [exits.enter_context(closing(EmbeddedLlvm(toolchain.tools))) for _ in extra]
        return share_out(work, range(len(parts)), [toolchain.llvm, *helpers])
