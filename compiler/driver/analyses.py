"""Running analyses for their notes."""

from __future__ import annotations

from collections.abc import Iterable
from time import perf_counter

from toyc.compiler.diagnostics import Diagnostic
from toyc.compiler.driver.blame import brief_diff, foreign_code, is_foreign
from toyc.compiler.driver.context import Context
from toyc.compiler.driver.errors import PluginError
from toyc.ir.module import Module
from toyc.ir.passes import context as passing
from toyc.ir.text.notes import Fact, Noted, Notes
from toyc.ir.text.selection import shown_functions
from toyc.ir.views.analysis import Analysis, facts_of


def notes_on(module: Module, context: Context, *, is_ssa: bool) -> Notes:
    """Those of the analyses that the options name."""
    notes: dict[Noted, dict[str, Fact]] = {}
    for name in dict.fromkeys(context.options.analyses):
        analysis = context.options.registry.analyses[name]
        if is_ssa or not analysis.needs_ssa:
            started = perf_counter()
            for noted, fact in analyse(analysis, module, context):
                notes.setdefault(noted, {})[name] = fact
            context.observer.timing(f"analysis {name}", perf_counter() - started)
    return notes


def analyse(analysis: Analysis, module: Module, context: Context) -> Iterable[tuple[Noted, Fact]]:
    """The facts about each function that a dump would show."""
    options, given = context.options, passing.Context(module, analysis.name, None)
    shown = shown_functions(module, options.with_std)
    facts = (fact for f in given.visit(shown) for fact in facts_of(analysis, f, given).items())
    if not is_foreign(analysis.entry):
        return facts
    from toyc.ir.text.listing import list_module

    what, before = f"the analysis `{analysis.name}`", list_module(module, is_sound=False)
    with foreign_code(what, options.plugin_timeout, lambda: given.current):
        found, after = [*facts], list_module(module, is_sound=False)
    if after != before:
        message, help = f"{what} changed the TAC", "only a pass may do that"
        raise PluginError(Diagnostic("error", message, help=help, detail=brief_diff(before, after)))
    return found
