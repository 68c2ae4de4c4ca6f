"""Lowers the entries at a prompt into one module, which grows while its functions are running."""

from __future__ import annotations

from collections.abc import Iterable

from toyc.compiler.toy.lower import expressions, foreign, functions, interfaces
from toyc.compiler.toy.lower.function_builder import FunctionBuilder
from toyc.compiler.toy.lower.unit import Unit, drain
from toyc.compiler.toy.typed import declarations as source
from toyc.ir.builder import Builder
from toyc.ir.module import TOP_LEVEL, Function, Global
from toyc.ir.types import UNIT
from toyc.ir.values import NOTHING


class EntryLowering:
    def __init__(self, program: source.Program) -> None:
        self._unit = Unit(program, debug=False)
        self.module = self._unit.module
        self.rewritten: list[Function] = []
        """Those that have got a new body. The caller empties the list."""
        self._dispatched: dict[Function, int] = {}

    @property
    def changeable(self) -> set[Function]:
        own = (function for function in self.module.functions if not function.in_library)
        return {*own, *self._dispatched}

    def declare_externs(self, externs: Iterable[source.Function]) -> None:
        for function in externs:
            foreign.extern(self._unit, function, ())

    def global_of(self, variable: source.Variable) -> Global:
        return self._unit.global_(variable)

    def top_levels(self, modules: list[source.Module]) -> Function:
        """A function that runs the statements of these modules, with all that it reaches."""
        unit = self._unit
        made = self.module.add_function("entry", UNIT, modules[-1].span.position, TOP_LEVEL)
        builder = Builder(made)
        for top_level in (module.top_level for module in modules):
            expressions.discard(FunctionBuilder(unit, builder, top_level), top_level.body)
        builder.emit_return(NOTHING)
        drain(unit.lambdas)
        drain(unit.pending)
        for dispatcher in interfaces.dispatchers(unit):
            if self._dispatched.get(dispatcher.function) != len(dispatcher.targets):
                self._dispatched[dispatcher.function] = len(dispatcher.targets)
                self._empty(dispatcher.function)
                interfaces.write_dispatcher(dispatcher)
        return made

    def lower_again(self, function: source.Function) -> None:
        """It has got a new body. `top_levels` finishes the work."""
        unit = self._unit
        unit.forget_body(function)
        for (query, arguments), made in [*unit.answers.items()]:
            if query == "instance" and arguments[0] is function and made.blocks:
                self._empty(made)
                functions.write_instance(unit, made, *arguments)

    def _empty(self, function: Function) -> None:
        function.blocks.clear()
        self.rewritten.append(function)
