"""The processes and scratch files that a native build needs, and their clearing away."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self, TypeVar

from toyc.backend.link.cc import CCompiler
from toyc.backend.link.inputs import CInputs
from toyc.backend.link.linker import link_shared_library
from toyc.backend.llvm.embedded import EmbeddedLlvm
from toyc.backend.targets import Target, host_target
from toyc.backend.toolchain import Settings, Toolchain
from toyc.backend.tools import Tools
from toyc.compiler.driver.observer import Observer
from toyc.compiler.driver.options import Options
from toyc.compiler.driver.threads import share_out
from toyc.ir.module import Extern

_Result = TypeVar("_Result")


class BuildResources:
    """A context manager. Leaving it, even by Ctrl-C, ends its processes and deletes its files."""

    def __init__(self, options: Options, observer: Observer) -> None:
        self.options = options
        self.tools = Tools(observer.command, observer.waiting)
        self.c_inputs = CInputs(
            [Path(file) for file in options.link_files],
            options.libraries,
            [Path(folder) for folder in options.library_folders],
        )
        self._workers: list[EmbeddedLlvm] = []
        self._exits = ExitStack()

    def __enter__(self) -> Self:
        folder = TemporaryDirectory(prefix="toyc-", ignore_cleanup_errors=True)
        self.scratch = Path(self._exits.enter_context(folder)).absolute()
        return self

    def __exit__(self, *failure: object) -> None:
        with self._exits:
            self.tools.close()

    def start_llvm(self, jobs: int | None = None) -> None:
        """Start a process for each job now, so that they are ready when the front end is done."""
        jobs = jobs or self.options.jobs or os.cpu_count() or 1
        for _ in range(min(jobs, len(self.options.chosen_targets()))):
            self._workers.append(self._exits.enter_context(closing(EmbeddedLlvm(self.tools))))

    def c_compiler(self, target: Target) -> CCompiler:
        return CCompiler(target, self.options.cc, self.tools, self.scratch)

    def shared_library(self, externs: Sequence[Extern]) -> Path:
        """The user's C code, in a form that the interpreter can load."""
        return link_shared_library(externs, self.c_inputs, self.c_compiler(host_target()))

    def for_each_target(
        self, work: Callable[[Toolchain], _Result], *, run_here: bool = False
    ) -> Sequence[_Result]:
        """Share the targets among the jobs, and give the results in the targets' order."""
        options = self.options
        settings = Settings(
            options.opt_level,
            options.debug,
            options.cpu,
            options.codegen,
            options.llc,
            options.cc,
            self.c_inputs,
            run_here,
        )

        def job(llvm: EmbeddedLlvm, target: Target) -> _Result:
            folder = self.scratch / target.name
            folder.mkdir()
            return work(Toolchain(target, settings, self.tools, llvm, folder))

        results = share_out(job, options.chosen_targets(), self._workers)
        for worker in self._workers:
            worker.close()
        return results
