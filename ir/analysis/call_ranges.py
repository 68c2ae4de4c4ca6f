"""Interprocedural ranges: bounds on the integers that go into a function or come out of one."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Final

from toyc.ir import opcodes as op
from toyc.ir.analysis.calls import direct_callees
from toyc.ir.analysis.graphs import cyclic_nodes, strongly_connected
from toyc.ir.analysis.intervals import BINARY, Interval, exact_result, fits, hull, whole
from toyc.ir.module import Function, Instr, Module
from toyc.ir.types import IntType
from toyc.ir.values import Const, Value, Var

_MOST_SOURCES: Final = 64


def evident_interval(
    values: list[Value], definitions: Mapping[Value, Instr], of_others: Callable[[Value], Interval]
) -> Interval | None:
    """Bounds on some integers that show in the last step that made them, as with `x % 1000`.

    They rest on no operand's range, so they hold round a loop or a recursion. `of_others` gives
    bounds on the values that are not in `definitions`.
    """
    parts = []
    sources = list(dict.fromkeys(values))
    for value in sources:  # which grows meanwhile
        assert isinstance(value.type, IntType)
        if (instr := definitions.get(value)) is None:
            parts.append(of_others(value))
        elif instr.op is op.PHI or instr.op is op.COPY:
            if len(sources) + len(instr.args) > _MOST_SOURCES:
                return None
            sources += [each for each in instr.args if each not in sources]
        elif instr.op in BINARY:
            exact = exact_result(instr.op, *map(_on_sight, instr.args))
            if exact is None or not fits(exact, value.type):
                return None
            parts.append(exact)
        else:
            return None
    return hull(*parts) if parts else None


def _on_sight(value: Value) -> Interval:
    if isinstance(value, Const) and isinstance(value.value, int):
        return value.value, value.value
    assert isinstance(value.type, IntType)
    return whole(value.type)


class CallRanges:
    """What is passed to and from each function. Tell it of the calls in `callers_first` order."""

    def __init__(self, module: Module) -> None:
        callees = {function: direct_callees(function) for function in module.functions}
        groups = strongly_connected(module.functions, callees.__getitem__)
        self.callers_first = [function for group in reversed(groups) for function in group]
        self._arguments: dict[Value, Interval] = {}
        self._results: dict[Function, Interval | None] = {}

        # Of these, not every call is seen before the function itself.
        self._open = {
            instr.subject
            for function in module.functions
            for block in function.blocks
            for instr in block.instrs
            if instr.op is op.CLOSURE
        }
        recursive = cyclic_nodes(module.functions, callees.__getitem__)
        self._open.update(module.open_functions, recursive)

    def note_call(self, call: Instr, interval_of: Callable[[Value], Interval]) -> None:
        assert isinstance(call.subject, Function)
        for param, argument in zip(call.subject.params, call.args, strict=True):
            if isinstance(param.type, IntType):
                passed = interval_of(argument)
                self._arguments[param] = hull(passed, self._arguments.get(param, passed))

    def parameters(self, function: Function) -> list[tuple[Var, Interval]]:
        params = [] if function in self._open else function.params
        return [(each, self._arguments[each]) for each in params if each in self._arguments]

    def result(self, function: Function) -> Interval | None:
        """For a function that gives an integer."""
        if function not in self._results:
            instrs = list(function.instructions())
            returned = [instr.args[0] for instr in instrs if instr.op is op.RETURN]
            definitions: dict[Value, Instr] = {each.dest: each for each in instrs if each.dest}
            self._results[function] = evident_interval(returned, definitions, _on_sight)
        return self._results[function]
