"""Which globals matter even if nothing reads them, and which arrays a global may come to hold."""

from __future__ import annotations

from collections.abc import Callable

from toyc.ir.foreign import is_extern_class
from toyc.ir.module import Global, Module
from toyc.ir.type_graph import types_within
from toyc.ir.types import FunctionType, Type


def globals_held_for_c(module: Module) -> set[Global]:
    """Those that may lead to an object of an extern class, whose address C may have kept."""
    if not any(map(is_extern_class, module.types)):
        return set()
    return {each for each in module.globals if _may_lead_to([each.type], is_extern_class)}


def may_outlive_a_call(type: Type, module: Module) -> bool:
    """Whether the argument of a call from C can still be reached when that call has returned."""
    return _may_lead_to([each.type for each in module.globals], lambda each: each == type)


def _may_lead_to(types: list[Type], is_sought: Callable[[Type], bool]) -> bool:
    """A closure may hold anything."""
    return any(isinstance(each, FunctionType) or is_sought(each) for each in types_within(types))
