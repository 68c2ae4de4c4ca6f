"""The four clean-up passes together, for a function that another pass has just rebuilt."""

from __future__ import annotations

from toyc.ir.module import Function
from toyc.ir.passes.context import Context
from toyc.ir.passes.copies import propagate_copies
from toyc.ir.passes.dce import eliminate_dead_code
from toyc.ir.passes.fold import fold_constants
from toyc.ir.passes.simplify import simplify_control_flow


def tidy(function: Function, context: Context) -> None:
    fold_constants(function, context)
    propagate_copies(function, context)
    eliminate_dead_code(function, context)
    simplify_control_flow(function, context)
