"""Follows a compilation through the table of stages, and gathers all that the page shows."""

from __future__ import annotations

import base64
import json
import zlib
from collections.abc import Sequence
from typing import Any

from toyc.backend.plan.symbols import function_symbols
from toyc.backend.toolchain import Toolchain
from toyc.compiler.driver.compilation import Compilation
from toyc.compiler.driver.context import Context, TargetContext
from toyc.compiler.driver.pipeline import BACK_END, MIDDLE, Stage
from toyc.compiler.driver.resources import BuildResources
from toyc.compiler.driver.steps import parse_tac
from toyc.compiler.explorer import listings
from toyc.compiler.explorer.history import History
from toyc.compiler.explorer.line_tables import READERS, list_code
from toyc.compiler.explorer.places import Places
from toyc.compiler.highlight import LONGEST_COLOURED_LINE, grammar
from toyc.compiler.source import Source
from toyc.compiler.workspace import Workspace
from toyc.ir.module import Module
from toyc.ir.passes.context import Pass
from toyc.ir.remarks import Remark, explain

_Object = dict[str, Any]


class Recording:
    """It is the driver's `Recorder` for the stages that all targets share."""

    def __init__(self, compilation: Compilation) -> None:
        self._compilation = compilation
        self._places = Places(compilation.options.with_std)
        self._history = History(self._places, compilation.options.with_std)
        self._remarks: list[Remark] = []
        self._stages: list[_Object] = []

    def record_front(self) -> Module:
        module: Module = self._compilation.front(MIDDLE[-1].name, recorder=self)
        return module

    def after_stage(self, stage: Stage[Any, Any], result: Any, context: Context) -> None:
        if isinstance(result, Module):
            remarks = []
            if stage is MIDDLE[-1]:
                remarks = [*set(explain(result, self._remarks)).difference(self._remarks)]
            self._history.add_step(stage.name, "", result, remarks, is_pass=False)
            self._stages.append(_described(stage))
        elif stage.show:
            text, files = stage.show(result, context), context.workspace.sources
            listing = listings.list_dump(text, context.source.name, files, self._places)
            self._stages.append(_described(stage) | {"packed": _pack(listing._asdict())})

    def after_pass(self, done: Pass, module: Module, remarks: Sequence[Remark]) -> None:
        self._remarks += remarks
        self._history.add_step(done.name, done.summary, module, remarks, is_pass=True)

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


def _described(stage: Stage[Any, Any]) -> _Object:
    return {"name": stage.name, "notation": stage.notation}


def _pack(value: object) -> str:
    """Compressed JSON, which the page unpacks only when a pane needs it."""
    text = json.dumps(value, separators=(",", ":"))
    return base64.b64encode(zlib.compress(text.encode())).decode()
