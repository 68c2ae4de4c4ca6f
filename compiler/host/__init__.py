"""Runs a module in the interpreter, with this process as its world."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from toyc.compiler.host.world import HostWorld
from toyc.ir.interpreter import run
from toyc.ir.module import Module


def interpret(module: Module, arguments: Sequence[str], c_libraries: Sequence[Path] = ()) -> int:
    """Give the program's exit status. C functions come from `c_libraries`, then from libc.

    Raises `TacError` as `toyc.ir.interpreter.run` does, and `OSError` if standard input cannot
    be read, or standard output written.
    """
    return run(module, HostWorld(arguments, c_libraries))
