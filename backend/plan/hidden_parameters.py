"""Which functions need the two parameters that TAC does not show.

A function that may collect takes the top of the root stack. A library function that may panic
takes the site of the user's call, to report the panic there.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable

from toyc.backend.plan.layout import Boxed, Layouts
from toyc.ir import opcodes as op
from toyc.ir.analysis.graphs import reachable
from toyc.ir.foreign import STRINGS, is_text
from toyc.ir.module import Function, Global, Instr
from toyc.ir.types import ArrayType, Variant

MAY_BOX = {op.TUPLE, op.STRUCT, op.WITH, op.STORE, op.STORE_FIELD, op.STORE_GLOBAL}
"""These allocate only for a wide record."""


class Allocations:
    def __init__(self, layouts: Layouts, c_calls_back: bool) -> None:
        self._layouts = layouts
        self._c_calls_back = c_calls_back

    def allocates(self, instr: Instr) -> bool:
        """The table of opcodes knows no layouts, so this corrects it both ways."""
        if instr.op in MAY_BOX:
            return self._makes_box(instr)
        if not instr.op.allocates:
            return False
        match instr.op, instr.subject:
            case op.VARIANT, Variant(enum=enum) as variant:
                is_boxed = isinstance(self._layouts.form(enum), Boxed)
                return bool(instr.args and (is_boxed or self._layouts.payload(variant).tiers))
            case op.CLOSURE, _:
                return bool(instr.args)
            case op.CALL_C, _:
                result = [instr.dest] if instr.dest else []
                crossing = (*instr.args, *result)
                return self._c_calls_back or any(
                    is_text(v.type) or v.type == STRINGS for v in crossing
                )
        return True

    def _makes_box(self, instr: Instr) -> bool:
        if instr.op in (op.TUPLE, op.STRUCT):
            return bool(self._layouts.of(instr.op.rule(instr)).tiers)
        if not instr.path:
            return False
        whole = instr.subject.type if isinstance(instr.subject, Global) else instr.args[0].type
        whole = whole.element if isinstance(whole, ArrayType) else whole
        return bool(self._layouts.follow(whole, instr.path).boxes)


def taking_roots(
    functions: Collection[Function], allocations: Allocations, regardless: Iterable[Function]
) -> set[Function]:
    """It looks into `functions`. Any other that they call must take roots `regardless`."""
    seeds = set(regardless)
    unsettled = [each for each in functions if each not in seeds]
    return _spread_to_callers(unsettled, allocations.allocates, seeds)


def taking_site(functions: Collection[Function]) -> set[Function]:
    return _spread_to_callers(
        functions,
        lambda instr: instr.can_panic and instr.op is not op.APPLY,
        only=lambda instr: instr.position.in_library,
    )


def _spread_to_callers(
    functions: Collection[Function],
    needs: Callable[[Instr], bool],
    seeds: Iterable[Function] = (),
    only: Callable[[Instr], bool] | None = None,
) -> set[Function]:
    """The functions that hold an instruction with a need, or a call of such a function."""
    needy = list(seeds)
    callers: defaultdict[object, list[Function]] = defaultdict(list)
    for function in functions:
        for instr in filter(only, function.instructions()):
            if instr.op is op.CALL:
                callers[instr.subject].append(function)
            elif needs(instr):
                needy.append(function)
    return reachable(needy, callers.__getitem__)
