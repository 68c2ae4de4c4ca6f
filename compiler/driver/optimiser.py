"""Running the TAC passes that the options choose, and watching each."""

from __future__ import annotations

from toyc.compiler.driver.context import Context
from toyc.compiler.driver.errors import blamed_on
from toyc.compiler.driver.steps import show_tac
from toyc.ir.module import Module
from toyc.ir.passes import pipeline
from toyc.ir.passes.context import Pass
from toyc.ir.remarks import Remark, explain


def run_chosen_passes(module: Module, context: Context) -> None:
    options, observer = context.options, context.observer
    remarks: list[Remark] = []
    recorded = 0

    def after_each(done: Pass, seconds: float) -> None:
        nonlocal recorded
        observer.timing(f"pass {done.name}", seconds)
        if done.name in options.dump_after or "all" in options.dump_after:
            observer.dump(f"after {done.name}", show_tac(module, context))
        if options.verify_each:
            from toyc.ir.verifier import verify

            with blamed_on(f"the TAC that the pass `{done.name}` left"):
                verify(module, ssa=True)
        if context.recorder:
            context.recorder.after_pass(done, module, remarks[recorded:])
            recorded = len(remarks)

    wanted = options.remarks or context.recorder
    pipeline.run_passes(module, options.chosen_passes(), after_each, remarks if wanted else None)
    if options.remarks:
        for remark in explain(module, remarks):
            observer.remark(remark)
