"""The whole compiler at a glance: the table of stages.

    .toy - tokens - ast - typed -+
    .kal - tokens - ast - check -+
    .tac ------------------------+- tac - ssa - tac-opt - llvm - llvm-opt - object - executable
                                                                         +- asm

Dumping, stopping, timing and the explorer read this table, so a new stage or front end is one row.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from toyc.compiler.driver import steps

if TYPE_CHECKING:
    from toyc.compiler.source import Source
    from toyc.ir.module import Module

_Given = TypeVar("_Given")
_Made = TypeVar("_Made")
_Next = TypeVar("_Next")


class Stage(NamedTuple, Generic[_Given, _Made]):
    """Its functions also take a `Context`, or in the back end a `TargetContext`."""

    name: str
    run: Callable[[_Given, Any], _Made]
    show: Callable[[_Made, Any], str] | None = None
    """Gives a dump. Later stages may change the result in place."""
    notation: str = "tree"
    """What the dump is written in, which picks its colours in `toyc.compiler.highlight`."""
    aside: bool = False
    """It runs only when it is asked for, and the next stage takes what this one took."""
    recovers: bool = False
    """After errors its result is still good enough for the next stage to find more."""


class Chain(tuple[Stage[Any, Any], ...], Generic[_Given, _Made]):
    """Stages of which the type checker has seen that each takes what the one before makes."""

    def then(self, stage: Stage[_Made, _Next]) -> Chain[_Given, _Next]:
        return Chain((*self, stage))

    def join(self, chain: Chain[_Made, _Next]) -> Chain[_Given, _Next]:
        return Chain((*self, *chain))

    def beside(self, stage: Stage[_Made, Any]) -> Chain[_Given, _Made]:
        return Chain((*self, stage._replace(aside=True)))


def first(stage: Stage[_Given, _Made]) -> Chain[_Given, _Made]:
    return Chain((stage,))


class FrontEnd(NamedTuple):
    stages: Sequence[Stage[Any, Any]]
    """From a `Source` to the stage named `tac`."""
    checked_by: str
    """The stage that finds the last of the program's errors."""
    lowers_on_demand: bool = False
    """Whether its stage `tac` heeds `Context.uncalled`, and may be run twice on one program."""

    @property
    def is_built_in(self) -> bool:
        return any(self is each for each in _BUILT_IN)


_TOY: Chain[Source, Module] = (
    first(Stage("tokens", steps.tokenize_toy, steps.show_tokens, "tokens", recovers=True))
    .then(Stage("ast", steps.parse_toy, steps.show_toy_ast, recovers=True))
    .then(Stage("typed", steps.check_toy, steps.show_toy_types))
    .then(Stage("tac", steps.lower_toy, steps.show_tac, "tac"))
)
_KALEIDOSCOPE: Chain[Source, Module] = (
    first(Stage("tokens", steps.tokenize_kal, steps.show_tokens, "tokens", recovers=True))
    .then(Stage("ast", steps.parse_kal, steps.show_tree))
    .then(Stage("check", steps.check_kal))
    .then(Stage("tac", steps.lower_kal, steps.show_tac, "tac"))
)
_TAC: Chain[Source, Module] = first(Stage("tac", steps.parse_tac, steps.show_tac, "tac"))

FRONT_ENDS = {
    ".toy": FrontEnd(_TOY, checked_by="typed", lowers_on_demand=True),
    ".kal": FrontEnd(_KALEIDOSCOPE, checked_by="check", lowers_on_demand=True),
    ".tac": FrontEnd(_TAC, checked_by="tac"),
}
_BUILT_IN = tuple(FRONT_ENDS.values())

MIDDLE = first(Stage("ssa", steps.make_ssa, steps.show_ssa, "tac")).then(
    Stage("tac-opt", steps.optimise_tac, steps.show_ssa, "tac")
)

# The rest run once for each target. All but the link run for each partition of a large executable.
TO_OBJECT = (
    first(Stage("llvm-opt", steps.optimise_llvm, steps.show_text, "llvm"))
    .beside(Stage("asm", steps.emit_assembly, steps.show_text, "asm"))
    .then(Stage("object", steps.emit_object))
)
BACK_END = first(Stage("llvm", steps.generate_llvm, steps.show_text, "llvm")).join(TO_OBJECT)
LINK = Stage("executable", steps.link)

TEXT_STAGES = {"llvm": "llvm-opt", "asm": "asm"}
"""The kinds of output that are text, each with the stage that makes it."""


def fault_of(front_end: FrontEnd) -> str | None:
    """Why the driver could not run a front end."""
    from toyc.compiler.highlight import NOTATIONS

    names = [stage.name for stage in front_end.stages]
    taken = [*names, *(stage.name for stage in (*MIDDLE, *BACK_END)), "all"]
    if names[-1:] != ["tac"]:
        return "must end with a stage that is called `tac`"
    if front_end.checked_by not in names:
        return f"has no stage `{front_end.checked_by}` to be checked by"
    for stage in front_end.stages:
        if taken.count(stage.name) > 1:
            return f"cannot have another stage that is called `{stage.name}`"
        if stage.notation not in NOTATIONS:
            return f"has the notation `{stage.notation}`, which is none of {', '.join(NOTATIONS)}"
    return None


def dump_notations(*front_ends: FrontEnd) -> dict[str, str]:
    """The names of the stages that can be dumped, in order, each with its notation."""
    stages = [*(stage for front in front_ends for stage in front.stages), *MIDDLE, *BACK_END]
    return {stage.name: stage.notation for stage in stages if stage.show}
