"""Running one case in every mode, and comparing each with what the model expects."""

from __future__ import annotations

import os
import subprocess
import traceback
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Final

from fuzz.limits import limits_for
from fuzz.model.c_functions import C_FUNCTIONS
from fuzz.model.expectation import Behaviour, Case
from fuzz.model.printer import MAIN_FILE
from fuzz.stages import Hang, many_compilations, time_limit
from fuzz.verdict import Failure
from toyc.backend.codegen import generate, generate_partition
from toyc.backend.link.inputs import CInputs
from toyc.backend.link.linker import ObjectCode
from toyc.backend.llvm.embedded import EmbeddedLlvm
from toyc.backend.plan.partitions import Partitions, needs_partitions
from toyc.backend.run.runners import find_runner
from toyc.backend.targets import Target, find_target, host_target
from toyc.backend.toolchain import Settings, Toolchain
from toyc.backend.tools import Tools
from toyc.compiler.diagnostics import CompileError
from toyc.compiler.render import render
from toyc.compiler.toy.check import check
from toyc.compiler.toy.check.resolve.files import parse_file
from toyc.compiler.toy.lower import lower
from toyc.compiler.workspace import Workspace
from toyc.ir import interpreter
from toyc.ir.module import Module
from toyc.ir.passes.pipeline import PASSES, default_passes, run_passes
from toyc.ir.passes.ssa import construct_ssa
from toyc.ir.text.parser import parse_verified
from toyc.ir.verifier import verify

COMPILED_MODES: Final = ("-O0", "shuffled", "-O2")
HOST_MODES: Final = ("interpreted", *COMPILED_MODES)
CROSS_MODES: Final = ("i686-linux-musl", "s390x-linux-musl", "wasm32-wasi")
"""A 32-bit target, a big-endian one, and the one that counts its calls."""
TAC_FILE: Final = "main.tac"
FRONT_END: Final = "front end"

_CPU_SECONDS: Final = 30
_RUN_SECONDS: Final = 20
_GREATEST_WASI_STATUS: Final = 125

_Runs = Iterator[tuple[str, Behaviour]]
"""What a mode saw each time, after some words on how it ran."""


def shuffled_passes(seed: int) -> list[str]:
    random = Random(seed)
    # Most passes find little to do until calls are inlined and copies are gone.
    first = [name for name in ("globals", "inline", "prune", "copies") if random.random() < 0.6]
    return first + random.choices(list(PASSES), k=random.randint(3, 8))


@contextmanager
def open_bench() -> Iterator[Bench]:
    with ExitStack() as exits:
        exits.enter_context(many_compilations())
        folder = Path(exits.enter_context(TemporaryDirectory(prefix="toyc-fuzz-")))
        tools = exits.enter_context(closing(Tools(lambda _: None, lambda _: None)))
        yield Bench(folder, tools, exits.enter_context(closing(EmbeddedLlvm(tools))))


class Bench:
    """A scratch folder and an LLVM process, which serve many cases."""

    def __init__(self, folder: Path, tools: Tools, llvm: EmbeddedLlvm) -> None:
        self._folder, self._tools, self._llvm = folder, tools, llvm

    def judge(self, case: Case, seed: int, modes: Collection[str]) -> Failure | None:
        """The first of the modes that goes wrong. The seed picks the passes and the limits."""
        mode = FRONT_END
        try:
            with time_limit(_CPU_SECONDS), limits_for(seed):
                for mode, runs in self._attempts(case, seed, modes):
                    for how, seen in runs:
                        if difference := case.difference(seen):
                            return Failure(mode, "difference", f"{how}{difference}")
        except CompileError as error:
            first = next(each for each in error.diagnostics if each.severity == "error")
            return Failure(mode, first.message, render(first))
        except (Exception, Hang) as error:
            return Failure(mode, type(error).__name__, traceback.format_exc(limit=-4))
        return None

    def _front_end(self, case: Case) -> Callable[[], Module]:
        """It gives a new module each time, since passes change one in place."""
        if TAC_FILE in case.files:
            return partial(parse_verified, case.files[TAC_FILE], TAC_FILE)
        for name, text in case.files.items():
            (self._folder / name).write_text(text, encoding="utf-8")
        workspace = Workspace()
        program = check(parse_file(workspace, self._folder / MAIN_FILE, MAIN_FILE, None), workspace)
        workspace.report.stop_on_error()
        return partial(lower, program)

    def _attempts(
        self, case: Case, seed: int, modes: Collection[str]
    ) -> Iterator[tuple[str, _Runs]]:
        """Each mode with its runs. These do their work only when asked, so a fault has its mode."""
        lowered = self._front_end(case)
        module = lowered()
        if "interpreted" in modes:
            yield "interpreted", _after_passes(module, case, [])
        construct_ssa(module)
        if "-O0" in modes:
            yield "-O0", self._native(module, case, host_target(), 0)
        if "shuffled" in modes:
            yield "shuffled", _after_passes(module, case, shuffled_passes(seed))
            module = lowered()
            construct_ssa(module)
        optimised = [mode for mode in ("-O2", *CROSS_MODES) if mode in modes]
        if optimised:
            yield optimised[0], _optimise(module)
        for mode in optimised:
            target = host_target() if mode == "-O2" else find_target(mode)
            if target.system != "wasi" or case.expected.status <= _GREATEST_WASI_STATUS:
                yield mode, self._native(module, case, target, 2)

    def _native(self, module: Module, case: Case, target: Target, level: int) -> _Runs:
        settings = Settings(level, False, None, "embedded", None, None, CInputs(), run_here=False)
        toolchain = Toolchain(target, settings, self._tools, self._llvm, self._folder)
        texts = _llvm_modules(module, target, level)
        objects = [toolchain.emit(toolchain.optimise(text), "obj") for text in texts]
        executable = self._folder / f"main{target.executable_suffix}"
        executable.write_bytes(toolchain.link(ObjectCode(objects, [])).binary)
        executable.chmod(0o755)
        words = [*find_runner(target, self._tools).words, str(executable)]
        for how, stress in (("", "0"), ("under TOY_GC_STRESS=1, ", "1")):
            environment = {**os.environ, "TOY_GC_STRESS": stress}
            done = subprocess.run(
                words, input=case.input, env=environment, capture_output=True, timeout=_RUN_SECONDS
            )
            yield how, Behaviour(done.returncode, done.stdout, done.stderr)


def _llvm_modules(module: Module, target: Target, level: int) -> list[str]:
    """They are generated in this process, where the limits are low."""
    if not needs_partitions(module, target, debug=False):
        return [generate(module, target, level, verify=True)]
    partitions = Partitions(module, target, level, debug=False)
    made = [generate_partition(text, verify=True) for text in partitions.texts]
    tables = partitions.tables(shape for _, shapes in made for shape in shapes)
    return [text for text, _ in (*made, generate_partition(tables, verify=True))]


def interpreted(module: Module, case: Case) -> Behaviour:
    world = interpreter.MemoryWorld(case.input, c_functions=C_FUNCTIONS)
    status = interpreter.run(module, world, backtraces=False)  # Optimised programs keep none.
    return Behaviour(status, bytes(world.output), bytes(world.errors))


def _after_passes(module: Module, case: Case, names: list[str]) -> _Runs:
    verify(module)
    for name in names:
        run_passes(module, [PASSES[name]])
        verify(module, ssa=True)
    yield f"after --passes {','.join(names)}, " if names else "", interpreted(module, case)


def _optimise(module: Module) -> _Runs:
    run_passes(module, default_passes(2))
    verify(module, ssa=True)
    yield from ()
