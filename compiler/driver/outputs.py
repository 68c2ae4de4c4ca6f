"""Where a build's files go, and making sure that they destroy nothing."""

from __future__ import annotations

import os
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path

from toyc.backend.errors import BuildError
from toyc.backend.files import write_whole
from toyc.backend.targets import Target
from toyc.backend.toolchain import Toolchain
from toyc.compiler.diagnostics import CompileError, Diagnostic
from toyc.compiler.driver.compilation import STANDARD_INPUT, Compilation, Text
from toyc.compiler.driver.errors import InternalError, blamed_on
from toyc.compiler.driver.observer import Build
from toyc.compiler.driver.options import Options
from toyc.compiler.driver.workshop import Workshop
from toyc.ir.module import Module

_KINDS = {
    # For each `Options.emit`: the stage that makes it, and its ending.
    "llvm": ("llvm-opt", ".ll"),
    "asm": ("asm", ".s"),
    "object": ("object", ".o"),
    "executable": ("executable", None),
}


def write_outputs(compilation: Compilation, module: Module, workshop: Workshop) -> list[Build]:
    """Build every target, and only then raise for those that failed."""
    options = compilation.options
    several = len(options.chosen_targets()) > 1
    out_dir = "dist" if several and options.out_dir is None else options.out_dir
    inputs = files_read(compilation, workshop)

    def build(toolchain: Toolchain) -> Build:
        target = toolchain.target
        folder = Path() if out_dir is None else Path(out_dir, target.name)
        path = folder / _file_name(compilation.name, target, options)
        refuse_to_destroy(path, inputs, "-o")
        made = compilation.back(module, toolchain, _KINDS[options.emit][0])
        content = made.encode() if isinstance(made, str) else made
        folder.mkdir(parents=True, exist_ok=True)
        write_whole(path, content, executable=options.emit == "executable")
        digest = sha256(content).hexdigest()
        return Build(target.name, True, path, len(content), digest, toolchain.code_generator)

    def attempt(toolchain: Toolchain) -> tuple[Build, Exception | None]:
        failure = None
        try:
            with blamed_on("writing the output"):
                outcome = build(toolchain)
        except (CompileError, InternalError) as error:
            outcome = Build(toolchain.target.name, False, codegen=toolchain.code_generator)
            failure = error
        compilation.observer.built(outcome)
        return outcome, failure

    errors: list[Diagnostic] = []
    attempts = workshop.for_each_target(attempt)
    for outcome, failure in attempts:
        if isinstance(failure, CompileError):
            errors += [_naming(outcome.target, d) if several else d for d in failure.diagnostics]
    compilation.tell(errors)
    for _, failure in attempts:
        if isinstance(failure, InternalError):
            raise failure
    if errors:
        raise CompileError(errors)
    return [outcome for outcome, _ in attempts]


def _file_name(source_name: str, target: Target, options: Options) -> Path:
    if options.output is not None:
        return Path(options.output)
    ending = _KINDS[options.emit][1] or target.executable_suffix
    if source_name == STANDARD_INPUT:
        return Path(f"a{ending or '.out'}")
    return Path(Path(source_name).stem + ending)


def files_read(compilation: Compilation, workshop: Workshop) -> list[os.stat_result]:
    paths = [*compilation.workspace.files_read, *workshop.c_inputs.files_read()]
    inputs = [path.stat() for path in paths if path.exists()]
    if isinstance(compilation.program, Text) and compilation.program.origin:
        inputs.append(compilation.program.origin)
    return inputs


def refuse_to_destroy(path: Path, inputs: Iterable[os.stat_result], option: str) -> None:
    another = f"name another output with {option}"
    if path.is_dir():
        raise BuildError(f"cannot write {path}: it is a folder", another)
    # Files are compared, not names, because of links and of systems that ignore case.
    if path.is_file() and any(os.path.samestat(path.stat(), read) for read in inputs):
        raise BuildError(f"the output {path} is a file that this build reads", another)


def _naming(target: str, diagnostic: Diagnostic) -> Diagnostic:
    """An error at a place is about the program. Any other says which target it is about."""
    if diagnostic.span:
        return diagnostic
    return Diagnostic(diagnostic.severity, f"{target}: {diagnostic.message}", help=diagnostic.help)
