"""toyc: a multi-stage compiler for the TOY language.

    import toyc

    toyc.build("hello.toy", toyc.Options(targets=["aarch64-linux-musl"]))
    print(toyc.dump(toyc.Text("print(1 + 2);"), "tac-opt")["tac-opt"])

The names below are the public API. Each is imported when it is first used, so that importing one
part of toyc does not load the rest.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from toyc import system  # noqa: F401 (it notes the time)

if TYPE_CHECKING:
    from toyc.backend.targets import TARGETS
    from toyc.compiler.database import Database
    from toyc.compiler.diagnostics import CompileError, Diagnostic
    from toyc.compiler.driver.api import analyse, build, check, dump, interpret, run, runtime_path
    from toyc.compiler.driver.compilation import Text
    from toyc.compiler.driver.errors import InternalError, OptionError, PluginError
    from toyc.compiler.driver.observer import Build, Observer
    from toyc.compiler.driver.options import Options
    from toyc.compiler.driver.registry import Registry
    from toyc.compiler.explorer import explore
    from toyc.compiler.formatter import reformat, reformat_file
    from toyc.compiler.lsp import serve
    from toyc.compiler.reducer import reduce
    from toyc.compiler.render import render
    from toyc.compiler.repl import Repl
    from toyc.compiler.testing import TestResult, run_tests
    from toyc.compiler.trials import Outcome, check_passes, measure

__version__ = "0.1.0"

__all__ = [
    "TARGETS",
    "Build",
    "CompileError",
    "Database",
    "Diagnostic",
    "InternalError",
    "Observer",
    "OptionError",
    "Options",
    "Outcome",
    "PluginError",
    "Registry",
    "Repl",
    "TestResult",
    "Text",
    "analyse",
    "build",
    "check",
    "check_passes",
    "dump",
    "explore",
    "interpret",
    "measure",
    "reduce",
    "reformat",
    "reformat_file",
    "render",
    "run",
    "run_tests",
    "runtime_path",
    "serve",
]

_HOMES = {
    "backend.targets": ("TARGETS",),
    "compiler.database": ("Database",),
    "compiler.diagnostics": ("CompileError", "Diagnostic"),
    "compiler.driver.api": (
        "analyse",
        "build",
        "check",
        "dump",
        "interpret",
        "run",
        "runtime_path",
    ),
    "compiler.driver.compilation": ("Text",),
    "compiler.driver.errors": ("InternalError", "OptionError", "PluginError"),
    "compiler.driver.observer": ("Build", "Observer"),
    "compiler.driver.options": ("Options",),
    "compiler.driver.registry": ("Registry",),
    "compiler.explorer": ("explore",),
    "compiler.formatter": ("reformat", "reformat_file"),
    "compiler.lsp": ("serve",),
    "compiler.reducer": ("reduce",),
    "compiler.render": ("render",),
    "compiler.repl": ("Repl",),
    "compiler.testing": ("TestResult", "run_tests"),
    "compiler.trials": ("Outcome", "check_passes", "measure"),
}


def __getattr__(name: str) -> object:
    for home, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"toyc.{home}"), name)
    raise AttributeError(f"module 'toyc' has no attribute {name!r}")
