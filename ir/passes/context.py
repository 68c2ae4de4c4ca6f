"""What a pass is, and what it is handed when it runs."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import Any, NamedTuple, TypeVar, cast

from toyc.ir.analysis.effects import Effects
from toyc.ir.analysis.invariance import possibly_undefined, stored_undefined
from toyc.ir.module import Function, Instr, Module
from toyc.ir.position import Position
from toyc.ir.remarks import CHECK_NAMES, Remark
from toyc.ir.values import Value

_Result = TypeVar("_Result")


class Context:
    """One run of one pass, or of one analysis."""

    def __init__(self, module: Module, pass_name: str, remarks: list[Remark] | None) -> None:
        self.module = module
        self.current: Function | None = None
        """The function that remarks are about, and to blame if the pass crashes."""
        self._pass_name = pass_name
        self._remarks = remarks
        self.takes_remarks = remarks is not None
        self._known: dict[object, Any] = {}
        self._undefined: dict[Function, set[Value]] = {}

    @cached_property
    def effects(self) -> Effects:
        return Effects(self.module)

    def once(self, analyse: Callable[[Module], _Result]) -> _Result:
        """What an analysis of the whole module gave when this run first asked."""
        if analyse not in self._known:
            self._known[analyse] = analyse(self.module)
        return cast("_Result", self._known[analyse])

    def undefined(self, function: Function) -> set[Value]:
        """Its values that may be `undef`, as they were when this run first asked."""
        if function not in self._undefined:
            stored = self.once(stored_undefined) if self.module.undef_may_travel else ()
            self._undefined[function] = possibly_undefined(function, stored)
        return self._undefined[function]

    def visit(self, functions: Iterable[Function]) -> Iterator[Function]:
        """Go through functions, noting which is `current`."""
        for self.current in functions:
            yield self.current
        self.current = None

    def remark(self, about: Instr | Position, message: str) -> None:
        if not isinstance(about, Instr | Position):  # A plug-in must hear of it, wanted or not.
            raise TypeError(f"a remark is about an `Instr` or a `Position`, and not {about!r}")
        self._add_remark(about, str(message), is_missed=False)

    def keep(self, check: Instr, reason: str) -> None:
        """Say why this pass cannot remove a check."""
        self._add_remark(check, f"kept the {CHECK_NAMES[check.op]}: {reason}", is_missed=True)

    def _add_remark(self, about: Instr | Position, message: str, is_missed: bool) -> None:
        instr, at = (about, about.position) if isinstance(about, Instr) else (None, about)
        if self._remarks is not None and not at.in_library:
            name, function = self._pass_name, self.current
            self._remarks.append(Remark(at.plain, name, message, function, instr, is_missed))


ModulePass = Callable[[Module, Context], None]
FunctionPass = Callable[[Function, Context], None]


class Pass(NamedTuple):
    """`entry` is given a module in SSA form with no unreachable blocks, and leaves it so."""

    name: str
    summary: str
    entry: ModulePass
    before_ssa: bool = False
    """If so, it runs on the TAC as it was lowered, and need not leave SSA form."""


def each_function(transform: FunctionPass) -> ModulePass:
    """The entry of a pass that looks at one function at a time."""

    def entry(module: Module, context: Context) -> None:
        for function in context.visit(module.functions):
            transform(function, context)

    return entry
