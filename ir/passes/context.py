"""What a pass is, and what it is handed when it runs."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from toyc.ir.analysis.effects import Effects
from toyc.ir.module import Function, Module
from toyc.ir.position import Position
from toyc.ir.remarks import Remark


class Context:
    """One run of one pass."""

    def __init__(self, module: Module, pass_name: str, remarks: list[Remark] | None) -> None:
        self.module = module
        self.current: Function | None = None
        """The function to blame if the pass crashes."""
        self._pass_name = pass_name
        self._remarks = remarks
        self.takes_remarks = remarks is not None

    @cached_property
    def effects(self) -> Effects:
        return Effects(self.module)

    def visit(self, functions: Iterable[Function]) -> Iterator[Function]:
        """Go through functions, noting which is `current`."""
        for self.current in functions:
            yield self.current
        self.current = None

    def remark(self, position: Position, message: str) -> None:
        if self._remarks is not None and not position.in_library:
            self._remarks.append(Remark(position.plain, self._pass_name, message))


ModulePass = Callable[[Module, Context], None]
FunctionPass = Callable[[Function, Context], None]


class Pass(NamedTuple):
    """`entry` is given a module in SSA form with no unreachable blocks, and leaves it so."""

    name: str
    summary: str
    entry: ModulePass


def each_function(transform: FunctionPass) -> ModulePass:
    """The entry of a pass that looks at one function at a time."""

    def entry(module: Module, context: Context) -> None:
        for function in context.visit(module.functions):
            transform(function, context)

    return entry
