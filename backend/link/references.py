"""C files that mention a program's externs, to make the linker do what it otherwise would not."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from toyc.backend.c_abi.conventions import classify
from toyc.backend.c_abi.passing import InParts, Passing, Scalar, signature_of, type_of
from toyc.backend.errors import ExternError
from toyc.backend.plan.layout import Layouts
from toyc.backend.targets import Target
from toyc.ir.module import Extern, Module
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
    """For WebAssembly: those of its result and its parameters, in C."""


def imports_of(module: Module, target: Target) -> list[Import]:
    named = [each for each in module.externs if each.symbol]
    layouts = Layouts(module.types, target) if named and target.system == "wasi" else None
    return [
        Import(each.symbol, each.position, _wasm_types(each, layouts, target) if layouts else [])
        for each in named
    ]


def _wasm_types(extern: Extern, layouts: Layouts, target: Target) -> list[str]:
    def in_c(passing: Passing) -> str:
        written = passing.parts[0].type if isinstance(passing, InParts) else "ptr"
        written = type_of(passing.leaf) if isinstance(passing, Scalar) else written
        return {"i64": "long long", "double": "double", "float": "float"}.get(written, "int")

    arguments, result = classify(signature_of(extern.type, layouts), target)
    # What stands for `...` is in memory, as is a result of several scalars.
    passed = [*map(in_c, arguments[: extern.fixed]), *["int"] * (extern.fixed is not None)]
    if isinstance(result, Scalar | InParts):
        return [in_c(result), *passed]
    return ["void", *["int"] * bool(result), *passed]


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
