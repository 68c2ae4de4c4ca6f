"""Loop-invariant code motion."""

from toyc import Registry
from toyc.ir.module import Function
from toyc.ir.passes.context import Context, Pass, each_function
from toyc.ir.transform.preheaders import loops_with_preheaders


def hoist(function: Function, context: Context) -> None:
    for loop in loops_with_preheaders(function):
        [preheader] = loop.entries
        # Move this loop's invariant instructions to the preheader.
        context.remark(preheader.terminator.position, "moved nothing out of this loop")


def register(registry: Registry) -> None:
    registry.add_pass(Pass("licm", "move invariant code out of loops", each_function(hoist)))
