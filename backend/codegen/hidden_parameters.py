"""Which functions need the two parameters that TAC does not show.

A function that may collect takes the top of the root stack. A library function that may panic
takes the site of the user's call, to report the panic there.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable

from toyc.backend.codegen.layout import Boxed, Layouts
from toyc.ir import opcodes as op
from toyc.ir.analysis.graphs import reachable
from toyc.ir.module import Function, Global, Instr, Module
from toyc.ir.types import STRING, ArrayType, Variant

MAY_BOX = {op.TUPLE, op.STRUCT, op.WITH, op.STORE, op.STORE_FIELD, op.STORE_GLOBAL}
"""These allocate only for a wide record."""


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
                return any(value.type == STRING for value in (*instr.args, *result))
        return True

    def _makes_box(self, instr: Instr) -> bool:
        if instr.op in (op.TUPLE, op.STRUCT):
            return bool(self._layouts.of(instr.op.rule(instr)).tiers)
        if not instr.path:
            return False
        whole = instr.subject.type if isinstance(instr.subject, Global) else instr.args[0].type
        whole = whole.element if isinstance(whole, ArrayType) else whole
        return bool(self._layouts.follow(whole, instr.path).boxes)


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
