"""Everything that the page shows after an edit."""

from __future__ import annotations

from contextlib import suppress

from toyc.compiler.driver.compilation import Compilation
from toyc.compiler.driver.errors import PluginError
from toyc.compiler.explorer.files import Piece, colours_of
from toyc.compiler.explorer.recording import Recording
from toyc.compiler.playground.request import Attempt, Request
from toyc.ir.passes.pipeline import is_built_in


def compile_for_page(request: Request) -> dict[str, object]:
    """There is a recording only if the program reaches TAC."""
    attempt, data = Attempt(request), None
    with attempt.catching():
        compilation = attempt.start()
        recording = Recording(compilation, on_demand=True)
        with compilation.reporting("the explorer"):
            try:
                recording.record_front()
            except PluginError as error:
                data = _with_every_stage(recording) if recording.record_failure(error) else None
                raise
            data = _with_every_stage(recording)

    running = attempt.compilation.options.chosen_passes() if attempt.compilation else None
    passes = [
        {
            "name": name,
            "summary": each.summary,
            "isAdded": not is_built_in(each),
            "runs": None if running is None else each in running,
        }
        for name, each in attempt.registry.passes.items()
    ]
    return attempt.report() | {
        "recording": data,
        "pieces": None if data or not attempt.compilation else _colours(attempt.compilation),
        "passes": passes,
        "endings": [*attempt.registry.front_ends],
    }


def _with_every_stage(recording: Recording) -> dict[str, object]:
    """So that no pane closes while a pass is half written."""
    recording.name_the_rest()
    return recording.data()


def _colours(compilation: Compilation) -> list[list[Piece]] | None:
    """Of a program with errors, on which a plug-in's lexer may fail in any way."""
    with suppress(Exception):
        return colours_of(compilation.workspace.sources[compilation.name], compilation)
    return None
