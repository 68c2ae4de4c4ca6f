"""The C names that no extern may have. Every front end refuses them before lowering."""

from __future__ import annotations

import re

from toyc.runtime import C_FOLDER


def why_reserved(symbol: str) -> str | None:
    if symbol.startswith("llvm."):
        return f"`{symbol}` is one of LLVM's own names"
    if symbol.startswith("toy_"):
        header = (C_FOLDER / "toy.h").read_text(encoding="utf-8")
        if symbol in re.findall(r"\b(toy_\w+)[(;]", header):
            return f"`{symbol}` is part of TOY's own runtime"
    return None
