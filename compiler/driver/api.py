"""The Python API. `toyc` exports these functions, and the command is a thin layer over them.

A program is a path or a `Text`. Nothing here prints or exits: a function raises `CompileError` for
errors in the program or the build, `OptionError` for a wrong request and `InternalError` for a
fault in toyc. Warnings and progress go to the `Observer`.
"""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import ExitStack, nullcontext, suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from toyc.compiler.diagnostics import CompileError, Diagnostic
from toyc.compiler.driver.compilation import Compilation, Program
from toyc.compiler.driver.context import Uncalled
from toyc.compiler.driver.errors import OptionError, blamed_on, located
from toyc.compiler.driver.observer import Build, Observer
from toyc.compiler.driver.options import Options
from toyc.compiler.driver.pipeline import BACK_END, dump_notations

if TYPE_CHECKING:
    from toyc.compiler.driver.resources import BuildResources
    from toyc.compiler.toy.typed.declarations import Program as TypedProgram
    from toyc.ir.module import Module

_DEFAULTS = Options()


def check(
    program: Program, options: Options = _DEFAULTS, observer: Observer | None = None
) -> list[Diagnostic]:
    """Find the program's errors. If it has none, give its warnings."""
    compilation = Compilation(program, options, observer)
    with compilation.reporting("checking"), compilation.by_item(lowers=False):
        compilation.front(compilation.front_end.checked_by)
    return compilation.workspace.report.diagnostics


class Analysed(NamedTuple):
    program: TypedProgram | None
    """Partial if there are errors, and None if one stopped the checker."""
    diagnostics: list[Diagnostic]


def analyse(
    program: Program, options: Options = _DEFAULTS, observer: Observer | None = None
) -> Analysed:
    """Check a TOY program for a tool, which needs its names and types even if it has errors."""
    compilation = Compilation(program, options, observer)
    if not compilation.is_toy:
        raise OptionError(f"{compilation.name} is not a TOY program")
    compilation.workspace.is_being_typed = True
    checked: list[TypedProgram] = []
    with (
        suppress(CompileError),
        compilation.reporting("checking"),
        compilation.by_item(lowers=False),
    ):
        compilation.front("typed", after_checking=checked.append)
    return Analysed(checked[0] if checked else None, [*compilation.told])


def dump(
    program: Program,
    stages: str | Sequence[str] = "tac",
    options: Options = _DEFAULTS,
    observer: Observer | None = None,
) -> dict[str, str]:
    """The text of each stage named (or of `all`), in the pipeline's order.

    The keys are the stages' names. With several targets, a back-end stage's key is `asm TARGET`.
    """
    compilation = Compilation(program, options, observer)
    known = dump_notations(compilation.front_end)
    asked = [stages] if isinstance(stages, str) else stages
    for name in asked:
        if name not in (*known, "all"):
            choices = f"choose from {', '.join(known)} and all"
            raise OptionError(f"{compilation.name} has no stage `{name}`", choices)
    if not asked:
        raise OptionError("no stage is named")
    show = [name for name in known if name in asked or "all" in asked]
    _check_views(options, show, known)
    last = show[-1]
    uncalled = Uncalled.SHOWN if {"tac", "ssa"} & {*show} else Uncalled.ROOTS_IF_ALONE
    with compilation.reporting("dumping"):
        if all(stage.name != last for stage in BACK_END):
            compilation.front(last, show, uncalled=uncalled)
        else:
            with _resources(compilation) as resources:
                resources.start_llvm(jobs=1)  # So that the dumps come in order.
                module = compilation.front("tac-opt", show, uncalled=uncalled)
                resources.for_each_target(lambda tools: compilation.back(module, tools, last, show))
    return compilation.dumps


def _check_views(options: Options, show: Sequence[str], notations: dict[str, str]) -> None:
    in_tac = [name for name, notation in notations.items() if notation == "tac"]
    help = f"it is for the stages in TAC: {', '.join(in_tac)}"
    others = [name for name in show if name not in in_tac]
    if options.dump_format != "text" and others:
        message = f"--format={options.dump_format} cannot go with the stage `{others[0]}`"
        raise OptionError(message, help)
    for name in () if options.dump_after else options.analyses:
        if others == show:
            raise OptionError(f"--analysis cannot go with the stage `{others[0]}`", help)
        if options.registry.analyses[name].needs_ssa and not {"ssa", "tac-opt"} & {*show}:
            raise OptionError(f"the analysis `{name}` needs SSA form", "choose ssa or tac-opt")


def build(
    program: Program, options: Options = _DEFAULTS, observer: Observer | None = None
) -> list[Build]:
    """Write a file for each target. If some fail, the others are written before it raises."""
    compilation = Compilation(program, options, observer)
    with compilation.reporting("building"), _resources(compilation) as resources:
        resources.start_llvm()
        from toyc.compiler.driver.outputs import write_outputs
        from toyc.compiler.driver.products import Products

        products = Products(compilation, resources, options.emit)
        return write_outputs(compilation, products, resources)


def run(
    program: Program,
    arguments: Sequence[str] = (),
    options: Options = _DEFAULTS,
    observer: Observer | None = None,
) -> int:
    """Build out of sight, run on this process's standard streams, and give the exit status."""
    options.only_target("--run")
    compilation = Compilation(program, replace(options, emit="executable"), observer)
    with compilation.reporting("running"), _resources(compilation) as resources:
        resources.start_llvm()
        from toyc.backend.run.runners import run_program
        from toyc.compiler.driver.running import build_to_run

        command = build_to_run(compilation, resources, resources.scratch)
        return run_program(command, arguments, resources.tools)


def interpret(
    program: Program,
    arguments: Sequence[str] = (),
    options: Options = _DEFAULTS,
    observer: Observer | None = None,
) -> int:
    """Interpret the TAC on this process's standard streams, and give the exit status."""
    from toyc.compiler import host
    from toyc.ir.interpreter import Meter

    compilation = Compilation(program, options, observer)
    meter = Meter(options.max_steps) if options.count or options.max_steps is not None else None
    with compilation.reporting("the interpreter"), ExitStack() as exits:
        module = module_to_interpret(compilation)
        with located(compilation.workspace, module.externs):
            bridge = None
            if options.link_files or options.libraries or host.needs_bridge(module):
                bridge = exits.enter_context(_resources(compilation)).bridge(module)
            status = host.interpret(module, list(arguments), bridge, meter)
    if meter and options.count:
        compilation.observer.counted(meter.counts())
    return status


def module_to_interpret(compilation: Compilation) -> Module:
    """With nothing to optimise, the TAC runs as it was lowered, as a check on all that follows."""
    options = compilation.options
    as_lowered = options.opt_level == 0 and not options.passes and not options.remarks
    with nullcontext() if as_lowered else compilation.by_item():
        module: Module = compilation.front("tac" if as_lowered else "tac-opt")
    compilation.reuse.flush()
    return module


def runtime_path(options: Options = _DEFAULTS, observer: Observer | None = None) -> Path:
    """The compiled runtime, with which an object from `emit="object"` links by hand."""
    from toyc.backend.link.runtime import compiled_runtime
    from toyc.compiler.driver.resources import BuildResources

    target = options.only_target("--print-runtime")
    observer = observer or Observer()
    try:
        with blamed_on("compiling the runtime"), BuildResources(options, observer) as resources:
            return compiled_runtime(resources.c_compiler(target))
    except CompileError as error:
        observer.diagnostic(error.diagnostics[0])
        raise


def _resources(compilation: Compilation) -> BuildResources:
    from toyc.compiler.driver.resources import BuildResources

    options, library = compilation.options, None
    if options.is_library:
        from toyc.backend.plan.library import Library

        library = Library(compilation.stem, options.emit == "shared")
    return BuildResources(options, compilation.observer, library)
