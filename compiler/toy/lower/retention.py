"""Which variables must keep their values alive to the end of their scope.

The collector frees what no later instruction uses. But C may have kept the address of an object of
an extern class, and may use it in any call. So each call is followed by a `keep` of the variables
in scope that lead to one.
"""

from __future__ import annotations

from toyc.compiler.toy.typed import types as toy
from toyc.compiler.toy.typed.declarations import Program, Record
from toyc.ir.analysis.graphs import reachable


class Retention:
    def __init__(self, program: Program) -> None:
        declared = (each for module in program.modules for each in module.types)
        self._is_needed = any(
            isinstance(each, Record) and each.is_extern and each.is_class for each in declared
        )
        self._known: dict[toy.Type, bool] = {}

    def is_kept(self, type: toy.Type) -> bool:
        if self._is_needed and type not in self._known:
            held = reachable([type], toy.contents)
            self._known[type] = any(toy.is_class(t) and toy.is_extern_record(t) for t in held)
        return self._is_needed and self._known[type]
