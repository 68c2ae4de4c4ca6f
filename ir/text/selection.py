"""Which of a module's declarations a dump shows."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from toyc.ir.module import Extern, Function, Global, Module
from toyc.ir.type_graph import types_within
from toyc.ir.types import NamedType, Type


class Selection(NamedTuple):
    types: list[NamedType]
    externs: list[Extern]
    globals: list[Global]
    functions: list[Function]


def shown_functions(module: Module, with_library: bool) -> list[Function]:
    return [each for each in module.functions if with_library or not each.in_library]


def select(module: Module, with_library: bool) -> Selection:
    """Everything; or the user's own declarations, with the types and globals that they use."""
    if with_library:
        return Selection(module.types, module.externs, module.globals, module.functions)
    functions = shown_functions(module, with_library)
    named = {instr.subject for function in functions for instr in function.instructions()}
    externs = [each for each in module.externs if each in named or not each.position.in_library]
    variables = [each for each in module.globals if each in named or not each.position.in_library]
    used = types_within(
        [
            *(each.type for each in externs),
            *(each.type for each in variables),
            *(each.c_type for each in functions if each.c_type),
            *(each for function in functions for each in _types_in(function)),
        ]
    )
    return Selection([each for each in module.types if each in used], externs, variables, functions)


def _types_in(function: Function) -> Iterator[Type]:
    yield function.result
    yield from (param.type for param in function.params)
    for instr in function.instructions():
        yield from (value.type for value in instr.args)
        yield from [instr.subject] if isinstance(instr.subject, Type) else ()
        yield instr.dest.type if instr.dest else instr.op.rule(instr)
