"""Building a program out of sight, to run it on this machine."""

from __future__ import annotations

from pathlib import Path

from toyc.backend.link.linker import Linked
from toyc.backend.run.runners import find_runner
from toyc.backend.tools import Command
from toyc.compiler.driver.compilation import Compilation
from toyc.compiler.driver.products import Products
from toyc.compiler.driver.resources import BuildResources
from toyc.system.files import write_whole


def build_to_run(compilation: Compilation, resources: BuildResources, folder: Path) -> Command:
    """Put the executable for the only target in a folder, and give the command that runs it."""
    [target] = compilation.options.chosen_targets()
    resources.run_here = True
    products = Products(compilation, resources, "executable")
    runner = find_runner(target, resources.tools)
    [linked] = resources.for_each_target(products.make)
    assert isinstance(linked, Linked)
    products.keep()
    compilation.reuse.flush()
    executable = folder / f"program{target.executable_suffix}"
    write_whole(executable, linked.binary, executable=True)
    return runner._replace(words=[*runner.words, str(executable)])
