"""Where a build's files go."""

from __future__ import annotations

import os
from hashlib import sha256
from pathlib import Path

from toyc.backend.link.linker import Linked
from toyc.backend.targets import Target
from toyc.backend.toolchain import Toolchain
from toyc.compiler.diagnostics import CompileError, Diagnostic
from toyc.compiler.driver.compilation import STANDARD_INPUT, Compilation, Text
from toyc.compiler.driver.errors import InternalError, blamed_on
from toyc.compiler.driver.observer import Build
from toyc.compiler.driver.overwriting import (
    is_plain_file,
    refuse_to_destroy,
    refuse_unless_earlier_header,
    refuse_unless_earlier_output,
    statuses,
)
from toyc.compiler.driver.products import Products
from toyc.compiler.driver.resources import BuildResources
from toyc.system.files import write_whole

_ENDINGS = {"llvm": ".ll", "asm": ".s", "object": ".o"}


def write_outputs(
    compilation: Compilation, products: Products, resources: BuildResources
) -> list[Build]:
    """Build every target, and only then raise for those that failed."""
    options = compilation.options
    several = len(options.chosen_targets()) > 1
    out_dir = "dist" if several and options.out_dir is None else options.out_dir
    inputs = files_read(compilation, resources)
    headers: list[Path] = []
    if options.depfile is not None:
        refuse_to_destroy(options.depfile, inputs, "--depfile")

    def build(toolchain: Toolchain) -> Build:
        target = toolchain.target
        folder = Path() if out_dir is None else Path(out_dir, target.name)
        path = folder / _file_name(compilation, target)
        refuse_to_destroy(options.output or path, inputs, "-o")
        if options.output is None:
            refuse_unless_earlier_output(path, options.emit)
        header = _header_beside(path, compilation.stem) if products.header else None
        if header:
            refuse_unless_earlier_header(header, path)
        made = products.make(toolchain)
        if isinstance(made, Linked):
            headers.extend(made.headers)
        folder.mkdir(parents=True, exist_ok=True)
        content = _write(path, made, is_runnable=options.emit != "static")
        if header and products.header:
            write_whole(header, products.header.encode())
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
    attempts = resources.for_each_target(attempt)
    for outcome, failure in attempts:
        if isinstance(failure, CompileError):
            errors += [_naming(outcome.target, d) if several else d for d in failure.diagnostics]
    compilation.tell(errors)
    for _, failure in attempts:
        if isinstance(failure, InternalError):
            raise failure
    if errors:
        raise CompileError(errors)
    products.keep()
    if options.depfile is not None:
        from toyc.compiler.driver.depfile import write_depfile

        outputs = [outcome.output for outcome, _ in attempts if outcome.output]
        if products.header:
            outputs += [_header_beside(each, compilation.stem) for each in outputs]
        read = [*compilation.workspace.users_files, *resources.c_inputs.files_read(), *headers]
        write_depfile(Path(options.depfile), outputs, [*read, *options.registry.files])
    return [outcome for outcome, _ in attempts]


def _write(path: Path, made: bytes | Linked, is_runnable: bool) -> bytes:
    if not isinstance(made, Linked):
        write_whole(path, made)
        return made
    refuse_to_destroy(path, statuses(made.headers), "-o")
    write_whole(path, made.binary, executable=is_runnable)
    if made.debug_file and is_plain_file(path):
        folder = Path(f"{path}.dSYM", "Contents", "Resources", "DWARF")
        folder.mkdir(parents=True, exist_ok=True)
        write_whole(folder / path.name, made.debug_file)
    return made.binary


def _header_beside(library: Path, stem: str) -> Path:
    """One that goes to a stream or a device has it in the current folder."""
    is_special = library.exists() and not is_plain_file(library)
    return (Path() if is_special else library.parent) / f"{stem}.h"


def _file_name(compilation: Compilation, target: Target) -> Path:
    options, stem = compilation.options, compilation.stem
    if options.output is not None:
        return Path(options.output)
    if options.is_library:
        return Path(target.library_name(stem, options.emit == "shared"))
    ending = _ENDINGS.get(options.emit, target.executable_suffix)
    return Path(stem + (ending or (".out" if compilation.name == STANDARD_INPUT else "")))


def files_read(compilation: Compilation, resources: BuildResources) -> list[os.stat_result]:
    sources = [*compilation.workspace.files_read, *compilation.options.registry.files]
    inputs = statuses([*sources, *resources.c_inputs.files_read()])
    if isinstance(compilation.program, Text) and compilation.program.origin:
        inputs.append(compilation.program.origin)
    return inputs


def _naming(target: str, diagnostic: Diagnostic) -> Diagnostic:
    """An error at a place is about the program. Any other says which target it is about."""
    if diagnostic.span:
        return diagnostic
    return Diagnostic(diagnostic.severity, f"{target}: {diagnostic.message}", help=diagnostic.help)
