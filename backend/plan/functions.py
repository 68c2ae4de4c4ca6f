"""Every fact about other functions on which a function's code rests.

The code generator reads these plans and looks into no other body, so a partition that holds them
holds all that its object depends on. At -O0 no fact comes from the body of a user's function, and
an edit to one changes no other.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from toyc.backend.plan.effort import Effort
from toyc.backend.plan.hidden_parameters import Allocations, taking_roots, taking_site
from toyc.backend.plan.layout import Layouts
from toyc.backend.plan.symbols import function_symbols
from toyc.backend.targets import Target
from toyc.ir import opcodes as op
from toyc.ir.analysis.calls import recursive_functions
from toyc.ir.analysis.retention import may_outlive_a_call
from toyc.ir.foreign import is_buffer
from toyc.ir.module import Function, Instr, Linkage, Module
from toyc.ir.system import SYSTEM_FUNCTIONS


class FunctionPlan(NamedTuple):
    symbol: str
    takes_roots: bool
    takes_site: bool
    # A caller needs no more than that.
    linkage: str = "hidden"
    """As LLVM writes it. A hidden function is seen by the program's other partitions."""
    is_recursive: bool = False
    is_called_often: bool = False
    runs_seldom: bool = False
    """It is called only so many times, so only its own loops can take long."""
    is_optimised: bool = True
    is_never_inlined: bool = False
    kept_calls: Sequence[int] = ()
    """Which of its `calls_in` LLVM may not inline."""
    checks_stack: bool = False
    """It may recurse where running out of stack cannot be caught."""
    outliving: Sequence[int] = ()
    """If C calls it: which of its parameters are arrays that the program may keep."""

    def for_callers(self) -> FunctionPlan:
        return FunctionPlan(self.symbol, self.takes_roots, self.takes_site)


class CPlan(NamedTuple):
    """What a call of C must allow for."""

    calls_back: bool
    reads_errno: bool


class Plan(NamedTuple):
    functions: Mapping[Function, FunctionPlan]
    c: CPlan
    has_backtraces: bool
    """Whether calls leave a trail for a panic to list, which costs time."""
    worth_inlining: Mapping[Function, Sequence[Function]]


def calls_in(function: Function) -> list[Instr]:
    return [instr for block in function.blocks for instr in block.instrs if instr.op is op.CALL]


def plan_functions(
    module: Module,
    target: Target,
    level: int,
    debug: bool,
    splits: bool = False,
    is_library: bool = False,
) -> Plan:
    """With `splits`, the functions that run seldom are to have their loops split off."""
    # Without its optimiser LLVM makes no tail calls, so recursion matters only for counting.
    counts_calls = target.conventions.counts_calls or is_library
    recursive = recursive_functions(module) if level or counts_calls else set()
    unseen = {each for each in module.functions if not level and _is_all_the_users(each)}
    seen = [each for each in module.functions if each not in unseen]
    reads_errno = bool(module.externs) and any(map(_reads_errno, module.functions))
    c_plan = CPlan(bool(module.exports), reads_errno)
    allocations = Allocations(Layouts(module.types, target), c_plan.calls_back)
    effort = Effort(module) if level else None
    seldom_run = effort.seldom_run if effort and splits else set()
    # A loop that is split off may give so many values that they need a box.
    regardless = [module.entry, *module.exports, *unseen, *seldom_run]
    regardless += recursive if counts_calls else ()
    with_roots = taking_roots(seen, allocations, regardless)
    with_site = taking_site(seen) - {module.entry}  # The runtime has no site to give it.

    plans = {}
    for function, symbol in function_symbols(module).items():
        plan = FunctionPlan(
            symbol,
            function in with_roots,
            function in with_site,
            "hidden" if function.linkage is Linkage.KEPT else "internal",
            function in recursive,
            checks_stack=counts_calls and function in recursive,
            outliving=_outliving(function, module) if function.c_type else (),
        )
        if effort:
            calls = enumerate(calls_in(function))
            plan = plan._replace(
                is_called_often=function in effort.frequency.called_often,
                runs_seldom=function in seldom_run,
                is_never_inlined=function in effort.kept_functions,
                kept_calls=[number for number, call in calls if call in effort.kept_calls],
            )
        plans[function] = plan
    return Plan(plans, c_plan, debug or not level, effort.worth_inlining if effort else {})


def _outliving(function: Function, module: Module) -> list[int]:
    arrays = ((n, each.type) for n, each in enumerate(function.params) if is_buffer(each.type))
    return [number for number, type in arrays if may_outlive_a_call(type, module)]


def _reads_errno(function: Function) -> bool:
    """Lowering leaves that to the library, so a packed body of the user's need not be opened."""
    if function.packed and not function.in_library:
        return False
    return any(instr.subject is SYSTEM_FUNCTIONS["c_errno"] for instr in function.instructions())


def _is_all_the_users(function: Function) -> bool:
    """TAC text may mix the library's positions into any function. Lowering never does."""
    if function.in_library or function.packed:
        return not function.in_library
    return not any(instr.position.in_library for instr in function.instructions())
