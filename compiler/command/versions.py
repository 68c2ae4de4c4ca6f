"""The versions of toyc and of the tools that it would use."""

from __future__ import annotations

from toyc import __version__
from toyc.backend.link.cc import split_command, zig_path
from toyc.backend.toolchain import Toolchain
from toyc.backend.tools import Command, Tools
from toyc.compiler.driver.errors import blamed_on
from toyc.compiler.driver.observer import Observer
from toyc.compiler.driver.options import Options
from toyc.compiler.driver.resources import BuildResources
from toyc.system.errors import BuildError


def versions(options: Options) -> dict[str, str]:
    """A description of each of `toyc`, `LLVM`, `llc` and `linker`."""
    options = Options(codegen=options.codegen, llc=options.llc, cc=options.cc)
    with blamed_on("finding versions"), BuildResources(options, Observer()) as resources:
        resources.start_llvm()
        [llvm] = resources.for_each_target(_llvm_versions)
        return {"toyc": __version__, **llvm, "linker": _linker(options.cc, resources.tools)}


def _llvm_versions(toolchain: Toolchain) -> dict[str, str]:
    try:
        llc = toolchain.llc
        chosen = f"{llc.version} ({llc.path})" if llc else "none (the embedded code generator)"
    except BuildError as error:
        chosen = f"none ({error.message})"
    return {"LLVM": ".".join(map(str, toolchain.llvm.version())), "llc": chosen}


def _linker(cc: str | None, tools: Tools) -> str:
    try:
        if cc is None:
            return "zig cc " + tools.run(Command([zig_path(), "version"])).check("zig").strip()
        return tools.run(Command([*split_command(cc), "--version"])).check(cc).partition("\n")[0]
    except BuildError as error:
        return f"none ({error.message})"
