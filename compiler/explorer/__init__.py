"""The explorer: one web page that shows a program at every stage.

`recording` watches a compilation go through the driver's table of stages. It turns dumps into
`listings` and TAC into a `history` of changes; `line_tables` ties LLVM's output to the `files`.
`bundle` puts the result in one file with the viewer, which is in the folder `page`.
"""

from __future__ import annotations

from pathlib import Path

from toyc.compiler.driver.compilation import Compilation, Program
from toyc.compiler.driver.errors import PluginError
from toyc.compiler.driver.observer import Observer
from toyc.compiler.driver.options import Options, StrPath
from toyc.compiler.explorer.bundle import bundle
from toyc.compiler.explorer.recording import Recording
from toyc.system.files import write_whole

_DEFAULTS = Options()


def explore(
    program: Program, path: StrPath, options: Options = _DEFAULTS, observer: Observer | None = None
) -> None:
    """Write the explorer's page for a program. If a plug-in's pass fails, the page ends there."""
    from toyc.compiler.driver.outputs import files_read
    from toyc.compiler.driver.overwriting import refuse_to_destroy
    from toyc.compiler.driver.resources import BuildResources  # The playground has no back end.

    compilation = Compilation(program, options, observer)
    with (
        compilation.reporting("the explorer"),
        BuildResources(options, compilation.observer) as resources,
    ):
        resources.start_llvm()
        recording = Recording(compilation)

        def spare_inputs() -> None:
            refuse_to_destroy(path, files_read(compilation, resources), "--html")

        def write() -> None:
            write_whole(Path(path), bundle(compilation.name, recording.data()).encode())

        try:
            module = recording.record_front()
            spare_inputs()
            recording.record_back(module, resources)
        except PluginError as error:
            if recording.record_failure(error):
                spare_inputs()
                write()
            raise
        write()
