"""Which functions need the two parameters that TAC does not show.

A function that may collect takes the top of the root stack. A library function that may panic
takes the site of the user's call, to report the panic there.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable

from toyc.backend.codegen.layout import Boxed, Layouts
from toyc.ir import opcodes as op
from toyc.ir.analysis.graphs import reachable
from toyc.ir.module import Function, Instr, Module
from toyc.ir.types import STRING, Variant


class HiddenParameters:
    def __init__(self, module: Module, layouts: Layouts, always_roots: Iterable[Function]) -> None:
        self._layouts = layouts
        self.takes_roots = _spread_to_callers(module, self._allocates, always_roots)
        self.takes_site = _spread_to_callers(
            module,
            lambda instr: instr.can_panic and instr.op is not op.APPLY,
            only=lambda instr: instr.position.in_library,
        )

    def may_collect(self, instr: Instr) -> bool:
        if instr.op is op.CALL:
            return instr.subject in self.takes_roots
        return self._allocates(instr)

    def _allocates(self, instr: Instr) -> bool:
        """The table of opcodes must assume the worst; with layouts at hand we know better."""
        if not instr.op.allocates:
            return False
        match instr.op, instr.subject:
            case op.VARIANT, Variant(enum=enum):
                return bool(instr.args) and isinstance(self._layouts.form(enum), Boxed)
            case op.CLOSURE, _:
                return bool(instr.args)
            case op.CALL_C, _:
                result = [instr.dest] if instr.dest else []
                return any(value.type == STRING for value in (*instr.args, *result))
        return True


def _spread_to_callers(
    module: Module,
    needs: Callable[[Instr], bool],
    seeds: Iterable[Function] = (),
    only: Callable[[Instr], bool] = lambda _: True,
) -> set[Function]:
    """The functions that hold an instruction with a need, or a call of such a function."""
    needy = list(seeds)
    callers: dict[object, list[Function]] = {function: [] for function in module.functions}
    for function in module.functions:
        for instr in filter(only, function.instructions()):
            if instr.op is op.CALL:
                callers[instr.subject].append(function)
            elif needs(instr):
                needy.append(function)
    return reachable(needy, callers.__getitem__)
