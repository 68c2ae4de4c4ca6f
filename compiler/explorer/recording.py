"""Follows a compilation through the table of stages, and gathers all that the page shows."""

from __future__ import annotations

import base64
import json
import zlib
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal

from toyc.backend.plan.symbols import function_symbols
from toyc.compiler.driver.analyses import analyse
from toyc.compiler.driver.compilation import Compilation, Text
from toyc.compiler.driver.context import Context, TargetContext, Uncalled
from toyc.compiler.driver.errors import PluginError
from toyc.compiler.driver.pipeline import BACK_END, FRONT_ENDS, MIDDLE, Stage
from toyc.compiler.explorer import files, listings
from toyc.compiler.explorer.history import History
from toyc.compiler.explorer.line_tables import READERS, list_code
from toyc.compiler.explorer.places import Places
from toyc.compiler.explorer.tac_source import library_alias, with_own_positions
from toyc.compiler.highlight import LONGEST_COLOURED_LINE, grammar
from toyc.compiler.render import render
from toyc.compiler.source import Source
from toyc.ir.module import Module
from toyc.ir.passes.context import Pass
from toyc.ir.remarks import Remark, with_reasons
from toyc.ir.views.analysis import Analysis

if TYPE_CHECKING:
    from toyc.backend.toolchain import Toolchain
    from toyc.compiler.driver.resources import BuildResources

_Object = dict[str, Any]
_Kind = Literal["file", "dump", "tac", "code", "absent"]
"""A stage has a dump for each file or one for all, or is in the history, or is a target's."""

_LARGEST_FULLY_ANALYSED = 3000
"""In instructions. The page of a larger program has only the analyses that are asked for."""


class Recording:
    """It is the driver's `Recorder` for the stages that all targets share."""

    def __init__(self, compilation: Compilation, *, on_demand: bool = False) -> None:
        """`on_demand` says that the viewer can ask again for an analysis that it wants."""
        self._compilation = compilation
        self._recorded = compilation
        """The same, or for a `.tac` program its twin, which has positions in that file."""
        self._on_demand = on_demand
        self._main_dumps: dict[str, str] = {}
        self._places = Places(compilation.options.with_std)
        self._history = History(self._places, compilation.options.with_std)
        self._remarks: list[Remark] = []
        self._stages: list[_Object] = []
        self._context: Context
        self._analyses: list[Analysis] = []

    def record_front(self) -> Module:
        if self._compilation.front_end is FRONT_ENDS[".tac"]:
            self._recorded = self._twin_of_tac()
        return _optimised(self._recorded, self)

    def _twin_of_tac(self) -> Compilation:
        compilation = self._compilation
        compilation.front("tac", uncalled=Uncalled.SHOWN)  # Errors are the real text's.
        source = compilation.workspace.sources[compilation.name]
        if (text := with_own_positions(source)) == source.text:
            return compilation
        self._places.aliases[library_alias(source)] = source.name
        return Compilation(Text(text, source.name), compilation.options, None)

    def record_failure(self, error: PluginError) -> bool:
        """Say whether there is any TAC to show."""
        if any(stage["kind"] == "tac" for stage in self._stages):
            name, summary = error.step[:2] if error.step else ("failure", "")
            self._history.add_failure(name, summary, error.module, render(error.without_diff))
            return True
        return False

    def after_stage(self, stage: Stage[Any, Any], result: Any, context: Context) -> None:
        if stage.name == "tac" or stage in MIDDLE:
            remarks = [*with_reasons(result, self._remarks)] if stage is MIDDLE[-1] else []
            if stage.name == "tac":
                self._context = context
                self._analyses = self._chosen_analyses(result)
            self._history.add_step(stage.name, "", result, remarks, is_pass=False)
            self._stages.append(_described(stage._replace(notation="tac"), "tac"))
            self._analyse(result, is_ssa=stage in MIDDLE)
        elif stage.show and stage in files.stages_by_file(self._compilation.front_end):
            self._main_dumps[stage.name] = stage.show(result, context)
            self._stages.append(_described(stage, "file"))
        elif stage.show:
            packed = self._packed_dump(stage.show(result, context), context.source.name)
            self._stages.append(_described(stage, "dump") | {"packed": packed})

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
        """`module` is what `record_front` gave."""
        compilation = self._compilation
        shown = [stage for stage in BACK_END if stage.show]
        built = module if self._recorded is compilation else _optimised(compilation, None)

        def build(toolchain: Toolchain, module: Module, *, line_tables: bool) -> dict[str, str]:
            texts = {}

            def keep(stage: Stage[Any, Any], result: Any, context: TargetContext) -> None:
                if stage.show:
                    texts[stage.name] = stage.show(result, context)

            last = shown[-1].name
            compilation.back(module, toolchain, last, after_stage=keep, line_tables=line_tables)
            return texts

        def build_twins(toolchain: Toolchain) -> tuple[str, dict[str, str], dict[str, str]]:
            real = twin = build(toolchain, built, line_tables=False)
            if built is not module or not compilation.options.debug:
                twin = build(toolchain, module, line_tables=True)
            return toolchain.target.name, real, twin

        names = {symbol: function.name for function, symbol in function_symbols(module).items()}
        for target, real, twin in resources.for_each_target(build_twins):
            for stage in shown:
                text = real[stage.name]
                if reader := READERS.get(stage.notation):
                    listing = list_code(text, twin[stage.name], reader, names, self._places)
                else:
                    listing = listings.list_dump(text, compilation.name, (), self._places)
                code = {"target": target, "packed": _pack(listing._asdict())}
                self._stages.append(_described(stage, "code") | code)

    def name_the_rest(self) -> None:
        """The stages that a failed pass has cut off, and those that need LLVM."""
        named = {stage["name"] for stage in self._stages}
        self._stages += (_described(stage, "tac") for stage in MIDDLE if stage.name not in named)
        self._stages += (_described(stage, "absent") for stage in BACK_END if stage.show)

    def data(self) -> _Object:
        """What `page/scripts/program.js` reads."""
        options, sources = self._compilation.options, self._compilation.workspace.sources.values()
        notations = dict.fromkeys(stage["notation"] for stage in self._stages)
        offered = options.registry.analyses.values() if self._on_demand else self._analyses
        return {
            "level": options.opt_level,
            "sources": [self._source(each) for each in sources if self._places.shows(each.name)],
            "stages": self._stages,
            "history": _pack(self._history.data()),
            "analyses": [{"name": each.name, "summary": each.summary} for each in offered],
            "analysis": next(iter(options.analyses), ""),
            "places": self._places.table(),
            "grammars": {notation: grammar(notation)._asdict() for notation in notations},
            "longestColouredLine": LONGEST_COLOURED_LINE,
        }

    def _source(self, source: Source) -> _Object:
        compilation = self._compilation
        is_main = source.name == compilation.name
        dumps = self._main_dumps.items() if is_main else files.dumps_of(source, compilation)
        return {
            "name": source.name,
            **listings.list_source(source, self._places)._asdict(),
            "pieces": _pack(files.colours_of(source, compilation)),
            "dumps": {name: self._packed_dump(text, source.name) for name, text in dumps},
        }

    def _packed_dump(self, text: str, file: str) -> str:
        others = self._compilation.workspace.sources
        return _pack(listings.list_dump(text, file, others, self._places)._asdict())

    def _chosen_analyses(self, module: Module) -> list[Analysis]:
        options = self._compilation.options
        is_small = sum(each.size for each in module.functions) <= _LARGEST_FULLY_ANALYSED
        known, all_of_them = options.registry.analyses, is_small and not self._on_demand
        return [each for name, each in known.items() if all_of_them or name in options.analyses]


def _optimised(compilation: Compilation, recorder: Recording | None) -> Module:
    module: Module = compilation.front(MIDDLE[-1].name, recorder=recorder, uncalled=Uncalled.SHOWN)
    return module


def _described(stage: Stage[Any, Any], kind: _Kind) -> _Object:
    return {"name": stage.name, "notation": stage.notation, "kind": kind}


def _pack(value: object) -> str:
    """Compressed JSON, which the page unpacks only when a pane needs it."""
    text = json.dumps(value, separators=(",", ":"))
    return base64.b64encode(zlib.compress(text.encode())).decode()
