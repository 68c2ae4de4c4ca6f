"""Running the TAC passes that the options choose, and watching each."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from time import perf_counter
from typing import TYPE_CHECKING, Final

from toyc.compiler.driver.blame import adopt, brief_diff, foreign_code
from toyc.compiler.driver.context import Context
from toyc.compiler.driver.errors import PluginError, blamed_on
from toyc.compiler.driver.steps import show_ssa, show_tac
from toyc.ir.module import Module
from toyc.ir.passes import context as passing
from toyc.ir.passes.context import Pass
from toyc.ir.passes.editing import remove_unreachable_blocks
from toyc.ir.passes.pipeline import is_built_in, run_passes
from toyc.ir.remarks import Remark

if TYPE_CHECKING:
    from toyc.ir.text.listing import Listing

_LARGEST_GROWTH: Final = 50
"""A pass that fails after making the module this many times larger has run away."""


def run_chosen_passes(module: Module, passes: Sequence[Pass], context: Context) -> list[Remark]:
    """Gives their remarks, if anything wants them."""
    options, observer = context.options, context.observer
    all_remarks: list[Remark] = []
    shown = _listed(module, context)
    for each in passes:
        remarks: list[Remark] = []
        taken = remarks if options.remarks or context.recorder else None
        run = _run_built_in if is_built_in(each) else _run_foreign
        observer.timing(f"pass {each.name}", run(each, module, taken, context))

        before, shown = shown, _listed(module, context)
        if each.name in options.dump_after or "all" in options.dump_after:
            show = show_tac if each.before_ssa else show_ssa
            observer.dump(f"after {each.name}", show(module, context))
        elif before != shown:
            from toyc.ir.text.listing import print_diff

            if diff := print_diff(before, shown):
                observer.dump(f"after {each.name}", diff)
        if context.recorder:
            context.recorder.after_pass(each, module, remarks)
        all_remarks += remarks
    return all_remarks


def _listed(module: Module, context: Context) -> Listing:
    if "changed" not in context.options.dump_after:
        return {}
    from toyc.ir.text.listing import list_module

    return list_module(module, context.options.with_std)


def _run_built_in(
    a_pass: Pass, module: Module, remarks: list[Remark] | None, context: Context
) -> float:
    """Gives the seconds that it took."""
    started = perf_counter()
    run_passes(module, [a_pass], remarks=remarks)
    seconds = perf_counter() - started
    if context.options.verify_each:
        from toyc.ir.verifier import verify

        with blamed_on(f"the TAC that the pass `{a_pass.name}` left"):
            verify(module, ssa=True)
    return seconds


def _run_foreign(
    a_pass: Pass, module: Module, remarks: list[Remark] | None, context: Context
) -> float:
    from toyc.ir.text.listing import list_function, list_module

    what, given = f"the pass `{a_pass.name}`", passing.Context(module, a_pass.name, remarks)
    _remove_unreachable(module)
    before = list_module(module)
    try:
        with foreign_code(what, context.options.plugin_timeout, lambda: given.current):
            started = perf_counter()
            a_pass.entry(module, given)
            seconds = perf_counter() - started
        adopt(module, what, context.workspace, ssa=not a_pass.before_ssa)
    except PluginError as error:
        error.step = a_pass
        with suppress(Exception):  # What it left may not even be lists of instructions.
            size = sum(function.size for function in module.functions)
            if size < _LARGEST_GROWTH * sum(map(len, before.values())):
                after = list_module(module, is_sound=False)
                if function := error.function:
                    before = {function.name: before.get(function.name, [])}
                    after = {function.name: list_function(function, is_sound=False)}
                error.add_diff(brief_diff(before, after))
                error.module = module
        raise
    _remove_unreachable(module)
    return seconds


def _remove_unreachable(module: Module) -> None:
    for function in module.functions:
        remove_unreachable_blocks(function)
