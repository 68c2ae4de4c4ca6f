"""What analyses have to say in a dump, beside a function, a block or an instruction."""

from __future__ import annotations

from collections.abc import Mapping
from types import MappingProxyType
from typing import Final, TypeAlias

from toyc.ir.module import Block, Function, Instr

Fact: TypeAlias = "str | int | float | bool | list[Fact] | dict[str, Fact] | None"
"""As JSON has it."""

Noted: TypeAlias = Function | Block | Instr
Notes: TypeAlias = Mapping[Noted, Mapping[str, Fact]]
"""For each, the facts by the name of their analysis."""

NO_NOTES: Final[Notes] = MappingProxyType({})


def note_lines(facts: Mapping[str, Fact]) -> list[str]:
    """A line for each fact, or for each entry of one that is a dictionary."""
    lines = []
    for name, fact in facts.items():
        if isinstance(fact, dict):
            lines += [f"{label}: {_text(each)}" for label, each in fact.items()]
        else:
            lines.append(f"{name}: {_text(fact)}")
    return ["".join(c if c.isprintable() else ascii(c)[1:-1] for c in line) for line in lines]


def _text(fact: Fact, is_inner: bool = False) -> str:
    if isinstance(fact, dict):
        parts = [f"{label} = {_text(each, is_inner=True)}" for label, each in fact.items()]
    elif isinstance(fact, list):
        parts = [_text(each, is_inner=True) for each in fact]
    else:
        return str(fact).lower() if fact is None or isinstance(fact, bool) else str(fact)
    joined = ("; " if any(", " in part for part in parts) else ", ").join(parts)
    return f"({joined})" if is_inner else joined or "none"
