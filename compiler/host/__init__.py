"""Runs a module in the interpreter, with this process as its world."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from toyc.compiler.host.world import HostWorld
from toyc.ir.foreign import is_extern_struct
from toyc.ir.interpreter import Meter, run
from toyc.ir.module import Module
from toyc.ir.type_graph import parts_of


def needs_bridge(module: Module) -> bool:
    """Whether it asks more of C than to call libc with scalars and pointers."""
    may_call_back = bool(module.exports)
    return any(
        may_call_back or not each.symbol or any(map(is_extern_struct, parts_of(each.type)))
        for each in module.externs
    )


def interpret(
    module: Module, arguments: Sequence[str], bridge: Path | None = None, meter: Meter | None = None
) -> int:
    """Give the program's exit status. C functions come from the bridge, or without one from libc.

    Raises `TacError` as `toyc.ir.interpreter.run` does, and `OSError` if standard input cannot
    be read, or standard output written.
    """
    with closing(HostWorld(arguments, module, bridge)) as world:
        return run(module, world, meter)
