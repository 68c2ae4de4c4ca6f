"""What sets a library apart from an executable."""

from __future__ import annotations

from typing import NamedTuple

from toyc.backend.plan.symbols import c_identifier
from toyc.backend.targets import Target
from toyc.ir.module import Module
from toyc.ir.rules import Family
from toyc.ir.types import BOOL, UNIT, CIntType, FloatType, IntType

_NUMBER = Family("what needs no memory", (IntType, FloatType, CIntType), (BOOL, UNIT))


class Library(NamedTuple):
    stem: str
    """That of the main file's name."""
    is_shared: bool

    @property
    def prefix(self) -> str:
        return c_identifier(self.stem)

    @property
    def free(self) -> str:
        return f"{self.prefix}_free"

    @property
    def alloc(self) -> str:
        return f"{self.prefix}_alloc"

    @property
    def runtime_prefix(self) -> str:
        """An archive hides nothing from another, so each has its runtime under its own names."""
        return "" if self.is_shared else f"{self.prefix}_"

    def exports(self, module: Module, target: Target) -> list[str]:
        return [*(each.source_name for each in module.named_exports), *self.helpers(module, target)]

    def helpers(self, module: Module, target: Target) -> dict[str, str]:
        """The functions that it has beside the program's, each with the one of C's that it is.

        The host of a WebAssembly module has no other way to put an argument in its memory.
        """
        signatures = (each.c_type for each in module.named_exports if each.c_type)
        types = [type for each in signatures for type in (*each.parameters, each.result)]
        needs_memory = not all(_NUMBER.holds(each) for each in types)
        is_module = self.is_shared and target.system == "wasi"
        return {self.free: "free"} | ({self.alloc: "malloc"} if is_module and needs_memory else {})
