"""What LLVM is told about the machine that it writes code for."""

from __future__ import annotations

from typing import Literal, NamedTuple

from toyc.backend.targets import Target

CodeForm = Literal["asm", "obj"]


class TargetMachine(NamedTuple):
    triple: str
    cpu: str
    features: str
    abi: str
    relocation: str
    level: int
    """How hard to optimise, from 0 to 3."""

    @classmethod
    def baseline(cls, target: Target, level: int) -> TargetMachine:
        relocation = target.conventions.relocation
        return cls(target.triple, target.cpu, target.features, target.abi, relocation, level)
