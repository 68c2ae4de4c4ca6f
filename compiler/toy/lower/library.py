"""Calls the parts of the standard library on which the language's own constructs rest."""

from __future__ import annotations

from toyc.compiler.toy.lower import calls
from toyc.compiler.toy.lower.function_builder import FunctionBuilder
from toyc.compiler.toy.typed import types as toy
from toyc.ir.values import Value, Var


def call(
    fb: FunctionBuilder,
    path: str,
    *arguments: Value,
    types: tuple[toy.Type, ...] = (),
    into: Var | None = None,
) -> Value:
    """Call a top-level function, such as `format.pad`."""
    function = fb.unit.library.function(*path.split("."))
    return calls.call(fb, function, types, arguments, into)


def table(
    fb: FunctionBuilder, type: toy.MapType, name: str, *arguments: Value, into: Var | None = None
) -> Value:
    """Call a function of the class that a map is."""
    function = fb.unit.types.table(type).declaration.functions[name]
    return calls.call(fb, function, type.arguments, arguments, into)
