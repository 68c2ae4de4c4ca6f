"""One program on its way through the table of stages."""

from __future__ import annotations

import os
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from time import perf_counter
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias, TypeVar, cast

from toyc.compiler.diagnostics import CompileError, Diagnostic
from toyc.compiler.driver.context import Context, Recorder, TargetContext, Uncalled
from toyc.compiler.driver.errors import OptionError, blamed_on
from toyc.compiler.driver.observer import Observer
from toyc.compiler.driver.options import Options, StrPath
from toyc.compiler.driver.pipeline import BACK_END, FRONT_ENDS, MIDDLE, Chain, Stage
from toyc.compiler.driver.reuse import Reuse
from toyc.compiler.driver.threads import on_deep_stack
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
_AfterStage: TypeAlias = Callable[[Stage[Any, Any], Any, Any], None]
_In = TypeVar("_In")
_Out = TypeVar("_Out")


class Compilation:
    def __init__(self, program: Program, options: Options, observer: Observer | None) -> None:
        self.program = program
        self.options = options
        self.observer = observer or Observer()
        self.workspace = Workspace(
            [Path(folder) for folder in options.module_folders],
            {os.fspath(path): text for path, text in options.unsaved.items()},
        )
        self.name = program.name if isinstance(program, Text) else Path(program).name
        self.dumps: dict[str, str] = {}
        self.told: dict[Diagnostic, None] = {}
        front_ends = options.registry.front_ends
        ending = ".toy" if self.name == STANDARD_INPUT else Path(self.name).suffix.lower()
        ending = ending or options.default_ending
        if ending not in front_ends:
            raise OptionError(
                f"cannot tell the language of `{self.name or program}`",
                f"a program's name ends in {' or '.join(front_ends)}",
            )
        self.ending, self.front_end = ending, front_ends[ending]
        path = self.name if isinstance(program, Text) else os.fspath(program)
        self.reuse = Reuse(path, self.front_end, options)

    @property
    def stem(self) -> str:
        """What outputs are named after."""
        return "a" if self.name == STANDARD_INPUT else Path(self.name).stem

    @property
    def is_toy(self) -> bool:
        return self.front_end is FRONT_ENDS[".toy"]

    def by_item(self, *, lowers: bool = True) -> AbstractContextManager[None]:
        """Within this, `front` leaves out the work that the program database has done before."""
        return self.reuse.database(self.workspace, lowers=lowers)

    def front(
        self,
        last: str,
        show: Collection[str] = (),
        recorder: Recorder | None = None,
        after_checking: Callable[[Any], None] = lambda _: None,
        uncalled: Uncalled = Uncalled.LEFT_OUT,
    ) -> Any:
        """Run the stages that all targets share, up to `last`, and give its result.

        `after_checking` is shown what the checker made, even if it found errors.
        """
        with blamed_on("reading"):
            source = self.read_into(self.workspace)
        if self.options.dump_after:
            self._warn_of_idle_dumps()
            uncalled = Uncalled.ROOTS_IF_ALONE if uncalled is Uncalled.LEFT_OUT else uncalled
        context = Context(source, self.workspace, self.options, self.observer, recorder, uncalled)

        def passing_on(stage: Stage[Any, Any]) -> Stage[Any, Any]:
            def run(given: object, context: Context) -> object:
                after_checking(checked := stage.run(given, context))
                return checked

            return stage._replace(run=run) if stage.name == self.front_end.checked_by else stage

        stages = self.front_end.stages
        if not self.front_end.is_built_in:
            from toyc.compiler.driver.foreign_stages import watched

            stages = [watched(stage, self.ending) for stage in stages]
        stages = [*map(passing_on, stages), *MIDDLE]
        try:
            result = on_deep_stack(lambda: self._run_front(stages, context, last, show))
        finally:
            self.tell(self.workspace.report.diagnostics)
        return result

    def _warn_of_idle_dumps(self) -> None:
        running = ["all", "changed", *(each.name for each in self.options.chosen_passes())]
        for name in self.options.dump_after:
            if name not in running:
                message = f"the pass `{name}` does not run, so nothing is dumped after it"
                self.workspace.report.warning(None, message, "name it in --passes")

    def _run_front(
        self, stages: Sequence[Stage[Any, Any]], context: Context, last: str, show: Collection[str]
    ) -> Any:
        """Functions that are only `SHOWN` must not change what is built, so it may lower twice."""
        recorder = context.recorder
        after_stage = recorder.after_stage if recorder else None
        *_, lowering, ssa, optimising = stages
        shows_more = context.uncalled is Uncalled.SHOWN and self.front_end.lowers_on_demand
        if not (shows_more and last == optimising.name):
            return self._run(stages, context.source, context, last, show, after_stage)

        checked = self._run(stages[:-3], context.source, context, last, show, after_stage)
        module = self._run([lowering, ssa], checked, context, last, show, after_stage)
        if _has_uncalled(module):
            quiet = context._replace(
                observer=Observer(), recorder=None, uncalled=Uncalled.ROOTS_IF_ALONE
            )
            with blamed_on("lowering again"):
                module = ssa.run(lowering.run(checked, quiet), quiet)
                if recorder:
                    recorder.after_leaving_out(module)
        return self._run([optimising], module, context, last, show, after_stage)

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
        """Run one target's stages on the whole program, up to `last`, and give its result."""
        context = self.target_context(toolchain)._replace(line_tables=line_tables)
        return self._run(BACK_END, module, context, last, show, after_stage, self._label(toolchain))

    def run(
        self, chain: Chain[_In, _Out], given: _In, toolchain: Toolchain, part: str = ""
    ) -> _Out:
        """Run some stages for one target. `part` tells their timings from those of the like."""
        context, label = self.target_context(toolchain), self._label(toolchain) + part
        return cast("_Out", self._run(chain, given, context, chain[-1].name, (), None, label))

    def target_context(self, toolchain: Toolchain) -> TargetContext:
        return TargetContext(self.workspace, self.options, toolchain, self.tell)

    def _label(self, toolchain: Toolchain) -> str:
        return f" {toolchain.target.name}" if len(self.options.chosen_targets()) > 1 else ""

    def tell(self, diagnostics: Sequence[Diagnostic]) -> None:
        """Pass on what the observer has not heard yet: targets often fail alike."""
        for diagnostic in diagnostics:
            if diagnostic not in self.told:
                self.told[diagnostic] = None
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
        finally:
            self.reuse.flush()

    def read_into(self, workspace: Workspace) -> Source:
        """The main file."""
        program = self.program
        if isinstance(program, Text):
            text = program.content
            data = text.encode(errors="surrogatepass") if isinstance(text, str) else text
            return workspace.decode(data, self.name, self.name)
        return workspace.read(Path(program), self.name)

    def _run(
        self,
        stages: Sequence[Stage[Any, Any]],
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


def _has_uncalled(module: Module) -> bool:
    from toyc.ir.analysis.calls import named_functions
    from toyc.ir.analysis.graphs import reachable

    return len(reachable(module.roots, named_functions)) < len(module.functions)
