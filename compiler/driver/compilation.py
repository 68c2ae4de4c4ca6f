"""One program on its way through the table of stages."""

from __future__ import annotations

import os
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from time import perf_counter
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from toyc.compiler.diagnostics import CompileError, Diagnostic
from toyc.compiler.driver.context import Context, Recorder, TargetContext
from toyc.compiler.driver.errors import OptionError, blamed_on
from toyc.compiler.driver.observer import Observer
from toyc.compiler.driver.options import Options, StrPath
from toyc.compiler.driver.pipeline import BACK_END, FRONT_ENDS, MIDDLE, Stage
from toyc.compiler.driver.threads import map_on_deep_stacks
from toyc.compiler.source import Source
from toyc.compiler.workspace import Workspace

if TYPE_CHECKING:
    from toyc.backend.toolchain import Toolchain
    from toyc.ir.module import Module

STANDARD_INPUT = "<stdin>"


class Text(NamedTuple):
    """A program that is not in a file. The ending of its name picks the front end."""

    content: str | bytes
    name: str = "program.toy"
    origin: os.stat_result | None = None
    """The file that it was read from, if any, which no output may then replace."""


Program: TypeAlias = StrPath | Text
_AfterStage: TypeAlias = Callable[[Stage, Any, Any], None]


class Compilation:
    def __init__(self, program: Program, options: Options, observer: Observer | None) -> None:
        self.program = program
        self.options = options
        self.observer = observer or Observer()
        self.workspace = Workspace([Path(folder) for folder in options.module_folders])
        self.name = program.name if isinstance(program, Text) else Path(program).name
        self.dumps: dict[str, str] = {}
        self._told: set[Diagnostic] = set()
        ending = ".toy" if self.name == STANDARD_INPUT else Path(self.name).suffix.lower()
        if ending not in FRONT_ENDS:
            raise OptionError(
                f"cannot tell the language of `{self.name or program}`",
                f"a program's name ends in {' or '.join(FRONT_ENDS)}",
            )
        self.front_end = FRONT_ENDS[ending]

    def front(self, last: str, show: Collection[str] = (), recorder: Recorder | None = None) -> Any:
        """Run the stages that all targets share, up to `last`, and give its result."""
        with blamed_on("reading"):
            source = self._read()
        context = Context(source, self.workspace, self.options, self.observer, recorder)
        after_stage = recorder.after_stage if recorder else None
        stages = (*self.front_end.stages, *MIDDLE)
        try:
            [result] = map_on_deep_stacks(
                lambda first: self._run(stages, first, context, last, show, after_stage), [source]
            )
        finally:
            self.tell(self.workspace.report.diagnostics)
        return result

    def back(
        self,
        module: Module,
        toolchain: Toolchain,
        last: str,
        show: Collection[str] = (),
        *,
        after_stage: _AfterStage | None = None,
        line_tables: bool = False,
    ) -> Any:
        """Run one target's stages up to `last`, and give its result."""
        context = TargetContext(
            module, self.workspace, self.options, toolchain, self.tell, line_tables
        )
        several = len(self.options.chosen_targets()) > 1
        label = f" {toolchain.target.name}" if several else ""
        generate, *for_each_part, link = BACK_END
        if last != link.name:
            return self._run(BACK_END, module, context, last, show, after_stage, label)

        from toyc.compiler.driver.parts import compile_in_parts

        def run(stages: list[Stage], value: Any, tools: Toolchain, part: str = "") -> Any:
            its_context = context._replace(toolchain=tools)
            return self._run(stages, value, its_context, stages[-1].name, (), None, label + part)

        text = run([generate], module, toolchain)
        objects = compile_in_parts(text, toolchain, self.options, partial(run, for_each_part))
        return run([link], objects, toolchain)

    def tell(self, diagnostics: Sequence[Diagnostic]) -> None:
        """Pass on what the observer has not heard yet: targets often fail alike."""
        for diagnostic in diagnostics:
            if diagnostic not in self._told:
                self._told.add(diagnostic)
                self.observer.diagnostic(diagnostic)

    @contextmanager
    def reporting(self, activity: str) -> Iterator[None]:
        """Let only the API's exceptions out, and have the observer hear of each error."""
        try:
            with blamed_on(activity):
                yield
        except CompileError as error:
            self.tell(error.diagnostics)
            raise

    def _read(self) -> Source:
        if not isinstance(self.program, Text):
            return self.workspace.read(Path(self.program), self.name)
        content = self.program.content
        data = content.encode(errors="surrogatepass") if isinstance(content, str) else content
        return self.workspace.decode(data, self.name, self.name)

    def _run(
        self,
        stages: Sequence[Stage],
        value: Any,
        context: Context | TargetContext,
        last: str,
        show: Collection[str],
        after_stage: _AfterStage | None,
        label: str = "",
    ) -> Any:
        for stage in stages:
            wanted = stage.name == last or stage.name in show
            if stage.aside and not wanted and not after_stage:
                continue
            title = stage.name + label
            with blamed_on(f"the stage `{stage.name}`"):
                started = perf_counter()
                result = stage.run(value, context)
                self.observer.timing(title, perf_counter() - started)
                if wanted or not stage.recovers:
                    self.workspace.report.stop_on_error()
                if stage.show and stage.name in show:
                    self.dumps[title] = stage.show(result, context)
                    self.observer.dump(title, self.dumps[title])
                if after_stage:
                    after_stage(stage, result, context)
            if stage.name == last:
                return result
            if not stage.aside:
                value = result
        return value
