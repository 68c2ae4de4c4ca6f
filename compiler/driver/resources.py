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
from toyc.backend.llvm.embedded import EmbeddedLlvm
from toyc.backend.plan.library import Library
from toyc.backend.targets import Target, host_target
from toyc.backend.toolchain import Settings, Toolchain
from toyc.backend.tools import Tools
from toyc.compiler.driver.observer import Observer
from toyc.compiler.driver.options import Options
from toyc.compiler.driver.threads import share_out
from toyc.ir.module import Module
from toyc.system.store import Store

_Result = TypeVar("_Result")


class BuildResources:
    """A context manager. Leaving it, even by Ctrl-C, ends its processes and deletes its files."""

    def __init__(
        self, options: Options, observer: Observer, library: Library | None = None
    ) -> None:
        self.options = options
        self.library = library
        self.tools = Tools(observer.command, observer.waiting)
        self.c_inputs = CInputs(
            [Path(file) for file in options.link_files],
            options.libraries,
            [Path(folder) for folder in options.library_folders],
        )
        self.jobs = options.jobs or os.cpu_count() or 1
        self.run_here = False
        """Whether the executable is to find its shared libraries where they are now."""
        self.store: Store | None = None
        """Where the user's C may be kept, once compiled."""
        self._workers: list[EmbeddedLlvm] = []
        self._spares: list[EmbeddedLlvm] = []
        self._exits = ExitStack()

    def __enter__(self) -> Self:
        folder = TemporaryDirectory(prefix="toyc-", ignore_cleanup_errors=True)
        self.scratch = Path(self._exits.enter_context(folder)).absolute()
        self._workers = self._new_workers(min(self.jobs, len(self.options.chosen_targets())))
        return self

    def __exit__(self, *failure: object) -> None:
        with self._exits:
            self.tools.close()

    def start_llvm(self, jobs: int | None = None) -> None:
        """Start a process for each job now, so that they are ready when the front end is done."""
        del self._workers[jobs or self.jobs :]
        for worker in self._workers:
            worker.start()

    def expect_partitions(self) -> None:
        """Have the code generator loaded meanwhile. Even a small edit often changes two of them."""
        if len(self._workers) == 1:
            for worker in (*self._workers, *self.helpers(1)):
                worker.load_code_generator()

    def dismiss_llvm(self) -> None:
        """With no other target to wait for, its processes can end while the linker runs."""
        if len(self.options.chosen_targets()) == 1:
            for worker in (*self._workers, *self._spares):
                worker.kill()

    def helpers(self, wanted: int) -> list[EmbeddedLlvm]:
        """More processes for one target, as far as its share of the jobs goes."""
        count = max(0, min(wanted, self.jobs // len(self._workers) - 1))
        if len(self._workers) > 1:
            return self._new_workers(count)
        self._spares += self._new_workers(count - len(self._spares))
        return self._spares[:count]

    def _new_workers(self, count: int) -> list[EmbeddedLlvm]:
        return [self._exits.enter_context(closing(EmbeddedLlvm(self.tools))) for _ in range(count)]

    def c_compiler(self, target: Target) -> CCompiler:
        return CCompiler(target, self.options.cc, self.tools, self.scratch)

    def bridge(self, module: Module) -> Path:
        """The user's C code, in a form that the interpreter can load."""
        from toyc.backend.link.bridge import link_bridge

        return link_bridge(module, self.c_inputs, self.c_compiler(host_target()))

    def toolchain(self, target: Target, llvm: EmbeddedLlvm | None = None) -> Toolchain:
        options, folder = self.options, self.scratch / target.name
        folder.mkdir(exist_ok=True)
        settings = Settings(
            options.opt_level,
            options.debug,
            options.cpu,
            options.codegen,
            options.llc,
            options.cc,
            self.c_inputs,
            self.run_here,
            self.store,
            self.library,
        )
        return Toolchain(target, settings, self.tools, llvm or self._workers[0], folder)

    def for_each_target(self, work: Callable[[Toolchain], _Result]) -> Sequence[_Result]:
        """Share the targets among the jobs, and give the results in the targets' order."""
        results = share_out(
            lambda llvm, target: work(self.toolchain(target, llvm)),
            self.options.chosen_targets(),
            self._workers,
        )
        for worker in (*self._workers, *self._spares):
            worker.close()
        return results
