"""C files that mention a program's externs, to make the linker do what it otherwise would not."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from toyc.backend.errors import ExternError
from toyc.backend.plan.layout import Layouts
from toyc.backend.targets import Target
from toyc.ir.module import Module
from toyc.ir.position import Position
from toyc.system.errors import BuildError

ALWAYS_FLUSH = """void toy_always_flush_for_c(void);
__attribute__((constructor)) static void tell(void) { toy_always_flush_for_c(); }
"""


class Import(NamedTuple):
    """What a link must know of an extern."""

    symbol: str
    position: Position
    wasm_types: list[str]


def imports_of(module: Module, target: Target) -> list[Import]:
    named = [each for each in module.externs if each.symbol]
    if target.system != "wasi":
        return [Import(each.symbol, each.position, []) for each in named]
    from toyc.backend.c_abi.wasm import wasm_types

    layouts = Layouts(module.types, target)
    return [Import(each.symbol, each.position, wasm_types(each, layouts, target)) for each in named]


def wasm_calls(imports: Iterable[Import]) -> str:
    """Calls each one as it is declared.

    wasm-ld compares signatures only for a call, and not for the first mention of a function in an
    archive. Linked after the program, this has every extern checked, whatever the optimiser left.
    """
    signatures: dict[str, list[str]] = {}
    for symbol, _, signature in imports:
        if signatures.setdefault(symbol, signature) != signature:
            message = f"the declarations of `{symbol}` do not match each other"
            raise ExternError({symbol: BuildError(message, "WebAssembly allows only one")})
    lines = []
    for number, (symbol, (result, *parameters)) in enumerate(signatures.items()):
        name, zeros = f"toy_extern_{number}", ", ".join("0" * len(parameters))
        lines.append(f"{result} {name}({', '.join(parameters) or 'void'}) {label(symbol)};")
        lines.append(f"void toy_use_{number}(void) {{ {name}({zeros}); }}")
    return "\n".join(lines) + "\n"


def label(symbol: str) -> str:
    """Any symbol, as text that the C compiler cannot take for anything else."""
    spelling = "".join(f"\\{byte:03o}" for byte in symbol.encode())
    return f'__asm__("{spelling}")'
