"""What an analysis is that can annotate a dump, and how its results become notes."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping, Set
from typing import Any, NamedTuple

from toyc.ir.module import Block, Function, Instr
from toyc.ir.passes.context import Context
from toyc.ir.text.notes import Fact, Noted
from toyc.ir.text.printer import print_instruction, print_value
from toyc.ir.values import Const, Var


class Analysis(NamedTuple):
    """`entry` changes nothing. It gives facts by block, by instruction, or for the function."""

    name: str
    summary: str
    entry: Callable[[Function, Context], Mapping[Any, object]]
    needs_ssa: bool = False


def facts_of(analysis: Analysis, function: Function, context: Context) -> dict[Noted, Fact]:
    found = analysis.entry(function, context)
    own = {function, *function.blocks, *function.instructions()}
    if not isinstance(found, Mapping):
        raise TypeError(f"an analysis must give a dictionary, and not {type(found).__name__}")
    for key in found:
        if key not in own:
            raise TypeError(f"the key {key!r} is not {function}, its block or its instruction")
    return {key: _plain(value) for key, value in found.items()}


def _plain(value: object) -> Fact:
    match value:
        case None | str() | int():
            return value
        case float() if math.isfinite(value):
            return value
        case Var() | Const():
            return print_value(value)
        case Instr():
            return f"{print_instruction(value)} at {value.position.line}:{value.position.column}"
        case Block():
            return value.label
        case Mapping():
            return {str(_plain(key)): _plain(each) for key, each in value.items()}
        case Set():  # Its own order would differ from run to run.
            return sorted(map(_plain, value), key=str)
        case Iterable():
            return [*map(_plain, value)]
    return str(value)
