"""The stages of a front end that is not toyc's own."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from toyc.compiler.diagnostics import Diagnostic
from toyc.compiler.driver.blame import adopt, foreign_code, is_foreign
from toyc.compiler.driver.context import Context
from toyc.compiler.driver.errors import PluginError
from toyc.compiler.driver.pipeline import Stage
from toyc.ir.module import Module


def watched(stage: Stage[Any, Any], ending: str) -> Stage[Any, Any]:
    """The same stage, but its mistakes are told as its own, and its TAC is verified."""
    what = f"the stage `{stage.name}` of the front end for `{ending}`"

    def call(function: Callable[[Any, Any], Any], given: object, context: Context) -> Any:
        if not is_foreign(function):
            return function(given, context)
        with foreign_code(what, context.options.plugin_timeout):
            return function(given, context)

    def expect(result: object, kind: type) -> None:
        if not isinstance(result, kind):
            message = f"{what} must give a `{kind.__name__}`, and not {result!r:.60}"
            raise PluginError(Diagnostic("error", message))

    def run(given: object, context: Context) -> object:
        result = call(stage.run, given, context)
        if stage.name == "tac" and is_foreign(stage.run):
            context.workspace.report.stop_on_error()
            expect(result, Module)
            adopt(result, what, context.workspace, ssa=False)
        return result

    def show(result: object, context: Context) -> str:
        assert stage.show
        text: str = call(stage.show, result, context)
        expect(text, str)
        return text

    return stage._replace(run=run, show=show if stage.show else None)
