"""Finding the first pass that is valid but wrong, by running the program after each."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import Any, Final

from toyc.compiler.diagnostics import Diagnostic
from toyc.compiler.driver.blame import brief_diff
from toyc.compiler.driver.compilation import Compilation, Program
from toyc.compiler.driver.context import Context
from toyc.compiler.driver.errors import PluginError, located
from toyc.compiler.driver.observer import Observer
from toyc.compiler.driver.options import Options
from toyc.compiler.driver.pipeline import Stage
from toyc.compiler.trials.measuring import Outcome, trial
from toyc.compiler.trials.surroundings import Surroundings
from toyc.ir.errors import TacError
from toyc.ir.module import Module
from toyc.ir.panic import OUT_OF_STEPS
from toyc.ir.passes.context import Pass
from toyc.ir.passes.pipeline import is_built_in
from toyc.ir.remarks import Remark
from toyc.ir.text.listing import Listing, list_module

_DEFAULTS = Options()

_USUAL_STEPS: Final = 10_000_000
"""How far a program is followed, unless the options say."""
_SLOWDOWN: Final = 20
_SPARE_STEPS: Final = 100_000
"""A program that a pass makes slower than these two allow is taken to be endless."""
_WIDEST_QUOTE: Final = 100


def check_passes(
    program: Program,
    arguments: Sequence[str] = (),
    options: Options = _DEFAULTS,
    observer: Observer | None = None,
    *,
    input: bytes | Callable[[], bytes] = b"",
    files: Mapping[str, bytes] | None = None,
) -> Outcome:
    """Raise `PluginError` for the first pass that changes what the program does.

    Otherwise give what it does after the last. Without `files`, it reads the real ones.
    """
    compilation = Compilation(program, options, observer)
    checker = _Checker(Surroundings(arguments, input, files), options.max_steps)
    with compilation.reporting("checking the passes"):
        compilation.front("tac-opt", recorder=checker)
    compilation.tell([*_limits_of_the_check(checker.expected, options)])
    return checker.latest


def _limits_of_the_check(expected: Outcome, options: Options) -> Iterator[Diagnostic]:
    if why := expected.ran_out:
        message = f"the program ends in `{why}`, so only its output until then is compared"
        help = "--max-steps sets how far it is followed" if why == OUT_OF_STEPS else None
        yield Diagnostic("warning", message, help=help)
    elif not (expected.output or expected.errors or expected.status or expected.files):
        yield Diagnostic("warning", "the program gives no output, so there is little to compare")
    added = [name for name, each in options.registry.passes.items() if not is_built_in(each)]
    if added and all(map(is_built_in, options.chosen_passes())):
        help = f"name one, as in --passes {added[0]}"
        yield Diagnostic("warning", "no pass of a plug-in has run", help=help)


class _Checker:
    """It is the driver's `Recorder`."""

    expected: Outcome
    latest: Outcome

    def __init__(self, surroundings: Surroundings, most_steps: int | None) -> None:
        self._surroundings = surroundings
        self._most_steps = _USUAL_STEPS if most_steps is None else most_steps
        self._listing: Listing = {}
        self._only_built_in = True

    def after_stage(self, stage: Stage[Any, Any], result: Any, context: Context) -> None:
        if stage.name == "tac":
            with located(context.workspace):
                self.expected = self.latest = trial(result, self._surroundings, self._most_steps)
            if not self.expected.ran_out:
                self._most_steps = _SLOWDOWN * self.expected.counts.total + _SPARE_STEPS
            self._listing = list_module(result)
        elif stage.name == "ssa":
            self._compare(Pass("ssa", "build SSA form", lambda *_: None), result)

    def after_leaving_out(self, module: Module) -> None:
        """It is never shown any."""

    def after_pass(self, done: Pass, module: Module, remarks: Sequence[Remark]) -> None:
        self._only_built_in &= is_built_in(done)
        self._compare(done, module)

    def _compare(self, done: Pass, module: Module) -> None:
        before, self._listing = self._listing, list_module(module)
        if self._listing == before:
            return
        try:
            self.latest = trial(module, self._surroundings, self._most_steps)
            differences = [*_differences(self.expected, self.latest)]
        except TacError as error:
            differences = [f"it now goes wrong at {error.position}, {error.message}"]
        if differences:
            message = f"the pass `{done.name}` changes what the program does"
            help = "this is a bug in toyc" if self._only_built_in else None
            detail = "\n".join(differences)
            failure = PluginError(Diagnostic("error", message, help=help, detail=detail))
            failure.add_diff(brief_diff(before, self._listing))
            failure.step, failure.module = done, module
            raise failure


def _differences(old: Outcome, new: Outcome) -> Iterator[str]:
    if old.ran_out:  # A pass may move the point at which it does.
        common = min(len(old.output), len(new.output)) if new.ran_out else len(old.output)
        yield from _first_difference("output", old.output[:common], new.output[:common])
    elif new.ran_out == OUT_OF_STEPS:
        steps = f"{old.counts.total:,} instructions, and is now stopped after {new.counts.total:,}"
        yield f"it no longer ends: it took {steps}"
    else:
        yield from _first_difference("output", old.output, new.output)
        yield from _first_difference("standard error", old.errors, new.errors)
        if old.status != new.status:
            yield f"the status was {old.status}, and is now {new.status}"
        for name in {**old.files, **new.files}:
            if old.files.get(name, ...) != new.files.get(name, ...):
                yield f"it leaves the file `{name.rpartition('/')[2]}` otherwise"


def _first_difference(what: str, old: bytes, new: bytes) -> Iterator[str]:
    lines = zip_longest(old.splitlines(keepends=True), new.splitlines(keepends=True))
    for number, (was, now) in enumerate(lines, 1):
        if was != now:
            yield f"line {number} of the {what} was {_quoted(was)}, and is now {_quoted(now)}"
            return


def _quoted(line: bytes | None) -> str:
    if line is None:
        return "absent"
    text = line.removesuffix(b"\n").decode(errors="backslashreplace")
    more = "..." if text[_WIDEST_QUOTE:] else "" if line.endswith(b"\n") else " with no line end"
    return f"`{text[:_WIDEST_QUOTE]}`{more}"
