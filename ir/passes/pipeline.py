"""The table of passes, their default order, and the loop that runs them."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from time import perf_counter
from typing import Final

from toyc.ir.module import Function, Module
from toyc.ir.passes.context import Context, Pass, Remark

PASSES: Final[dict[str, Pass]] = {}

DEFAULT_ORDER: Final[tuple[str, ...]] = ()


def default_passes(level: int) -> list[Pass]:
    """The passes of an optimisation level from 0 to 3."""
    return [PASSES[name] for name in DEFAULT_ORDER] if level else []


class PassCrash(Exception):
    """A fault in a pass. The exception that it raised is the `__cause__`."""

    def __init__(self, pass_name: str, function: Function | None, cause: Exception) -> None:
        where = f" in function @{function.name}" if function else ""
        super().__init__(f"pass `{pass_name}` failed{where}: {type(cause).__name__}: {cause}")
        self.pass_name = pass_name


def run_passes(
    module: Module,
    passes: Iterable[Pass],
    after_each: Callable[[Pass, float], None] | None = None,
    remarks: list[Remark] | None = None,
) -> None:
    """Optimise a module that is in SSA form, in place. Any order of passes is valid.

    `after_each` is told of each pass that has run, and the seconds that it took. Remarks are added
    to `remarks`, if that is given.
    """
    for each in passes:
        context = Context(module, each.name, remarks)
        started = perf_counter()
        try:
            each.entry(module, context)
        except Exception as error:
            raise PassCrash(each.name, context.current, error) from error
        if after_each:
            after_each(each, perf_counter() - started)
