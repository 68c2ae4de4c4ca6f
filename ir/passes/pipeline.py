"""The table of passes, their default order, and the loop that runs them."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Final

from toyc.ir.module import Function, Module
from toyc.ir.passes.context import Context, ModulePass, Pass, each_function
from toyc.ir.passes.copies import propagate_copies
from toyc.ir.passes.dce import eliminate_dead_code
from toyc.ir.passes.flatten import flatten_branches
from toyc.ir.passes.fold import fold_constants
from toyc.ir.passes.globals import optimise_globals
from toyc.ir.passes.hoist import hoist_invariants
from toyc.ir.passes.inline import inline_calls
from toyc.ir.passes.jam import jam_loops
from toyc.ir.passes.outline import outline_regions
from toyc.ir.passes.prune import prune_module
from toyc.ir.passes.ranges import prove_ranges
from toyc.ir.passes.reuse import reuse_values
from toyc.ir.passes.scalars import replace_objects
from toyc.ir.passes.simplify import simplify_control_flow
from toyc.ir.passes.sink import sink_strings
from toyc.ir.passes.slices import read_slices_in_place
from toyc.ir.passes.specialise import specialise_calls
from toyc.ir.passes.sums import check_sums_once
from toyc.ir.passes.thread import thread_jumps
from toyc.ir.passes.unroll import unroll_loops
from toyc.ir.passes.version import version_loops
from toyc.ir.remarks import Remark

__all__ = ["PASSES", "PassCrash", "default_passes", "is_built_in", "run_passes"]

_ROWS: Final[tuple[tuple[str, ModulePass, str], ...]] = (
    ("fold", each_function(fold_constants), "fold constants and propagate them through branches"),
    ("copies", each_function(propagate_copies), "replace each copy with what it copies"),
    ("dce", each_function(eliminate_dead_code), "remove instructions that no effect needs"),
    ("simplify", each_function(simplify_control_flow), "skip empty blocks and join straight runs"),
    ("prune", prune_module, "remove unused functions, globals and types"),
    ("globals", optimise_globals, "turn globals into constants or locals, and drop their checks"),
    ("specialise", specialise_calls, "copy a function for the closure that it is passed"),
    ("inline", inline_calls, "replace calls of small functions with their bodies"),
    ("scalars", each_function(replace_objects), "keep objects that do not escape off the heap"),
    ("thread", each_function(thread_jumps), "lead a path round a branch that it has decided"),
    ("slices", read_slices_in_place, "read a slice of a string where it lies"),
    ("sink", each_function(sink_strings), "make a string only on the paths that use it"),
    ("unroll", unroll_loops, "replace an inner loop of a few turns with a copy for each"),
    ("hoist", each_function(hoist_invariants), "move unchanging loads and checks out of loops"),
    ("reuse", each_function(reuse_values), "remove repeated computations, loads and checks"),
    ("ranges", prove_ranges, "remove checks that integers' ranges make needless"),
    ("version", version_loops, "run a loop without checks after one test"),
    ("flatten", flatten_branches, "take overflow checks out of a branch's short arms"),
    ("sums", check_sums_once, "check a loop's sum once, at its end"),
    ("jam", jam_loops, "run an inner loop for several turns of the outer one at once"),
    ("outline", outline_regions, "move stretches of a very large function into functions"),
)

PASSES: Final = {name: Pass(name, summary, entry) for name, entry, summary in _ROWS}

_CLEAN_UP: Final = ("fold", "copies", "dce", "simplify")

LIGHT_ORDER: Final = ("globals", *_CLEAN_UP, "prune", "outline")

FULL_ORDER: Final = (
    "globals",  # first, so that `fold` sees the entry's variables
    *_CLEAN_UP,
    "specialise",  # needs closures free of copies; gives `inline` direct calls
    "inline",
    "prune",  # so that no later pass works on a function that is gone
    "globals",  # more of them are now constant, or used by the entry alone
    "scalars",  # inlining has ended the escapes
    "thread",  # and has put each Option's maker beside its test
    "slices",  # sees through more calls now
    "fold",
    "unroll",  # needs constant ends; leaves the loop around it innermost, for `version`
    "hoist",  # before `reuse`, which merges what it moves with what was there
    "reuse",  # gives an array's length one name, which `ranges` needs
    "ranges",
    "version",  # late, for only the checks that nothing else could remove
    "copies",
    "flatten",  # for those that even `version` could not
    "sums",  # `flatten` may have left a loop with no branch
    "jam",  # on the copy that `version` has made
    "dce",
    "sink",  # once the uses that are dead have gone
    "simplify",
    "prune",
    "outline",  # after all the others, which see less of a function that is in parts
)


def is_built_in(a_pass: Pass) -> bool:
    return PASSES.get(a_pass.name) is a_pass


def default_passes(level: int) -> list[Pass]:
    """The passes of an optimisation level from 0 to 3."""
    order = FULL_ORDER if level > 1 else LIGHT_ORDER if level else ()
    return [PASSES[name] for name in order]


class PassCrash(Exception):
    """A fault in a pass. The exception that it raised is the `__cause__`."""

    def __init__(self, pass_name: str, function: Function | None, cause: Exception) -> None:
        where = f" in function @{function.name}" if function else ""
        super().__init__(f"pass `{pass_name}` failed{where}: {type(cause).__name__}: {cause}")
        self.pass_name = pass_name


def run_passes(
    module: Module,
    passes: Iterable[Pass],
    after_each: Callable[[Pass], None] | None = None,
    remarks: list[Remark] | None = None,
) -> None:
    """Optimise a module that is in SSA form, in place. Any order of passes is valid.

    `after_each` is told of each pass that has run. Remarks are added to `remarks`, if it is given.
    """
    for each in passes:
        context = Context(module, each.name, remarks)
        try:
            each.entry(module, context)
        except Exception as error:
            raise PassCrash(each.name, context.current, error) from error
        if after_each:
            after_each(each)
