"""Follows a compilation through the table of stages, and gathers all that the page shows."""

from __future__ import annotations

import base64
import json
import zlib
from collections.abc import Sequence
from typing import Any

from toyc.backend.plan.symbols import function_symbols
from toyc.backend.toolchain import Toolchain
from toyc.compiler.driver.analyses import analyse
from toyc.compiler.driver.compilation import Compilation
from toyc.compiler.driver.context import Context, TargetContext, Uncalled
from toyc.compiler.driver.errors import PluginError
from toyc.compiler.driver.options import Options
from toyc.compiler.driver.pipeline import BACK_END, MIDDLE, Stage
from toyc.compiler.driver.resources import BuildResources
from toyc.compiler.driver.steps import parse_tac
from toyc.compiler.explorer import listings
from toyc.compiler.explorer.history import History
from toyc.compiler.explorer.line_tables import READERS, list_code
from toyc.compiler.explorer.places import Places
from toyc.compiler.highlight import LONGEST_COLOURED_LINE, grammar
from toyc.compiler.render import render
from toyc.compiler.source import Source
from toyc.compiler.workspace import Workspace
from toyc.ir.module import Module
from toyc.ir.passes.context import Pass
from toyc.ir.remarks import Remark, explain
from toyc.ir.views.analysis import Analysis

_Object = dict[str, Any]

_LARGEST_FULLY_ANALYSED = 3000
"""In instructions. The page of a larger program has only the analyses that are asked for."""


class Recording:
    """It is the driver's `Recorder` for the stages that all targets share."""

    def __init__(self, compilation: Compilation) -> None:
        self._compilation = compilation
        self._places = Places(compilation.options.with_std)
        self._history = History(self._places, compilation.options.with_std)
        self._remarks: list[Remark] = []
        self._stages: list[_Object] = []
        self._context: Context
        self._analyses: list[Analysis] = []

    def record_front(self) -> Module:
        last = MIDDLE[-1].name
        module: Module = self._compilation.front(last, recorder=self, uncalled=Uncalled.SHOWN)
        return module

    def record_failure(self, error: PluginError) -> bool:
        """Say whether there is any TAC to show."""
        if any("packed" not in stage for stage in self._stages):
            name, summary = error.step[:2] if error.step else ("failure", "")
            report, _, _ = render(error.diagnostics[0]).partition("\n@@ ")  # It has its own diff.
            self._history.add_failure(name, summary, error.module, report)
            return True
        return False

    def after_stage(self, stage: Stage[Any, Any], result: Any, context: Context) -> None:
        if stage.name == "tac" or stage in MIDDLE:
            remarks = []
            if stage is MIDDLE[-1]:
                remarks = [*set(explain(result, self._remarks)).difference(self._remarks)]
            if stage.name == "tac":
                self._context = context
                self._analyses = _offered_analyses(result, context.options)
            self._history.add_step(stage.name, "", result, remarks, is_pass=False)
            self._stages.append(_described(stage._replace(notation="tac")))
            self._analyse(result, is_ssa=stage in MIDDLE)
        elif stage.show:
            text, files = stage.show(result, context), context.workspace.sources
            listing = listings.list_dump(text, context.source.name, files, self._places)
            self._stages.append(_described(stage) | {"packed": _pack(listing._asdict())})

    def after_pass(self, done: Pass, module: Module, remarks: Sequence[Remark]) -> None:
        self._remarks += remarks
        self._history.add_step(done.name, done.summary, module, remarks, is_pass=True)
        self._analyse(module, is_ssa=not done.before_ssa)

    def after_leaving_out(self, module: Module) -> None:
        summary = "leave out the functions that nothing calls"
        self._history.add_step("uncalled", summary, module, (), is_pass=True)
        self._analyse(module, is_ssa=True)

    def _analyse(self, module: Module, *, is_ssa: bool) -> None:
        if self._history.last_step_matters:
            for each in self._analyses:
                facts = analyse(each, module, self._context) if is_ssa or not each.needs_ssa else ()
                self._history.add_notes(each.name, module, dict(facts))

    def record_back(self, module: Module, resources: BuildResources) -> None:
        compilation = self._compilation
        shown = [stage for stage in BACK_END if stage.show]

        def build(toolchain: Toolchain, *, line_tables: bool) -> dict[str, str]:
            texts = {}

            def keep(stage: Stage[Any, Any], result: Any, context: TargetContext) -> None:
                if stage.show:
                    texts[stage.name] = stage.show(result, context)

            last = shown[-1].name
            compilation.back(module, toolchain, last, after_stage=keep, line_tables=line_tables)
            return texts

        def build_twins(toolchain: Toolchain) -> tuple[str, dict[str, str], dict[str, str]]:
            real = build(toolchain, line_tables=False)
            twin = real if compilation.options.debug else build(toolchain, line_tables=True)
            return toolchain.target.name, real, twin

        names = {symbol: function.name for function, symbol in function_symbols(module).items()}
        for target, real, twin in resources.for_each_target(build_twins):
            for stage in shown:
                text = real[stage.name]
                if reader := READERS.get(stage.notation):
                    listing = list_code(text, twin[stage.name], reader, names, self._places)
                else:
                    listing = listings.list_dump(text, compilation.name, (), self._places)
                packed = _pack(listing._asdict())
                self._stages.append(_described(stage) | {"target": target, "packed": packed})

    def data(self) -> _Object:
        """What `page/scripts/program.js` reads."""
        sources = self._compilation.workspace.sources.values()
        notations = dict.fromkeys(stage["notation"] for stage in self._stages)
        return {
            "level": self._compilation.options.opt_level,
            "sources": [self._source(each) for each in sources if self._places.shows(each.name)],
            "stages": self._stages,
            "history": _pack(self._history.data()),
            "analyses": [{"name": each.name, "summary": each.summary} for each in self._analyses],
            "analysis": next(iter(self._compilation.options.analyses), ""),
            "places": self._places.table(),
            "grammars": {notation: grammar(notation)._asdict() for notation in notations},
            "longestColouredLine": LONGEST_COLOURED_LINE,
        }

    def _source(self, source: Source) -> _Object:
        compilation = self._compilation
        first = compilation.front_end.stages[0]
        is_tac = first.run is parse_tac
        lister = listings.list_tac_source if is_tac else listings.list_source
        described = {"name": source.name, **lister(source, self._places)._asdict()}
        if first.notation == "tokens":
            # A workspace of its own, since the lexer has given its warnings once.
            context = Context(source, Workspace(), compilation.options, compilation.observer)
            described["pieces"] = _pack(listings.colour_source(source, first.run(source, context)))
        elif is_tac:
            described["notation"] = "tac"
        return described


def _offered_analyses(module: Module, options: Options) -> list[Analysis]:
    is_small = sum(each.size for each in module.functions) <= _LARGEST_FULLY_ANALYSED
    known = options.registry.analyses
    return [each for name, each in known.items() if is_small or name in options.analyses]


def _described(stage: Stage[Any, Any]) -> _Object:
    return {"name": stage.name, "notation": stage.notation}


def _pack(value: object) -> str:
    """Compressed JSON, which the page unpacks only when a pane needs it."""
    text = json.dumps(value, separators=(",", ":"))
    return base64.b64encode(zlib.compress(text.encode())).decode()
