"""The whole compiler at a glance: the table of stages.

    .toy - tokens - ast - typed -+
    .kal - tokens - ast - check -+
    .tac ------------------------+- tac - ssa - tac-opt - llvm - llvm-opt - object - executable
                                                                         +- asm

Dumping, stopping, timing and the explorer read this table, so a new stage or front end is one row.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from toyc.compiler.driver import steps


class Stage(NamedTuple):
    name: str
    run: Callable[[Any, Any], Any]
    """From the result of the stage before, and a context, to this stage's result."""
    show: Callable[[Any, Any], str] | None = None
    """From the result and the context to a dump. Later stages may change the result in place."""
    notation: str = "tree"
    """What the dump is written in, which picks its colours in `toyc.compiler.highlight`."""
    aside: bool = False
    """It runs only when it is asked for, and the next stage takes what this one took."""
    recovers: bool = False
    """After errors its result is still good enough for the next stage to find more."""


class FrontEnd(NamedTuple):
    stages: tuple[Stage, ...]
    """From a `Source` to the stage named `tac`."""
    checked_by: str
    """The stage that finds the last of the program's errors."""


FRONT_ENDS = {
    ".toy": FrontEnd(
        (
            Stage("tokens", steps.tokenize_toy, steps.show_tokens, "tokens", recovers=True),
            Stage("ast", steps.parse_toy, steps.show_toy_ast),
            Stage("typed", steps.check_toy, steps.show_toy_types),
            Stage("tac", steps.lower_toy, steps.show_tac, "tac"),
        ),
        checked_by="typed",
    ),
    ".kal": FrontEnd(
        (
            Stage("tokens", steps.tokenize_kal, steps.show_tokens, "tokens", recovers=True),
            Stage("ast", steps.parse_kal, steps.show_tree),
            Stage("check", steps.check_kal),
            Stage("tac", steps.lower_kal, steps.show_tac, "tac"),
        ),
        checked_by="check",
    ),
    ".tac": FrontEnd((Stage("tac", steps.parse_tac, steps.show_tac, "tac"),), checked_by="tac"),
}

MIDDLE = (
    Stage("ssa", steps.make_ssa, steps.show_tac, "tac"),
    Stage("tac-opt", steps.optimise_tac, steps.show_tac, "tac"),
)

# These run once for each target. For an executable, those between the first and the last run once
# for each part of a large program.
BACK_END = (
    Stage("llvm", steps.generate_llvm, steps.show_text, "llvm"),
    Stage("llvm-opt", steps.optimise_llvm, steps.show_text, "llvm"),
    Stage("asm", steps.emit_assembly, steps.show_text, "asm", aside=True),
    Stage("object", steps.emit_object),
    Stage("executable", steps.link),
)


def dump_notations(*front_ends: FrontEnd) -> dict[str, str]:
    """The names of the stages that can be dumped, in order, each with its notation."""
    stages = [*(stage for front in front_ends for stage in front.stages), *MIDDLE, *BACK_END]
    return {stage.name: stage.notation for stage in stages if stage.show}
