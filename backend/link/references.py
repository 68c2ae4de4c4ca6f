"""C files that mention a program's externs, to make the linker do what it otherwise would not."""

from __future__ import annotations

from collections.abc import Iterable

from toyc.backend.errors import ExternError
from toyc.ir.module import Extern
from toyc.ir.types import F32, FLOAT, UNIT, IntType, Type
from toyc.system.errors import BuildError


def addresses(externs: Iterable[Extern], prefix: str) -> str:
    """Takes each one's address, so that the linker takes it from its archive or library."""
    lines = ["typedef void function(void);"]
    for number, symbol in enumerate(dict.fromkeys(each.symbol for each in externs)):
        lines.append(f"function toy_extern_{number} {_label(prefix + symbol)};")
        lines.append(f"function *toy_use_{number} = toy_extern_{number};")
    return "\n".join(lines) + "\n"


def wasm_calls(externs: Iterable[Extern]) -> str:
    """Calls each one as it is declared.

    wasm-ld compares signatures only for a call, and not for the first mention of a function in an
    archive. Linked after the program, this has every extern checked, whatever the optimiser left.
    """
    signatures: dict[str, list[str]] = {}
    for extern in externs:
        types = [extern.type.result, *(each for each in extern.type.parameters if each != UNIT)]
        signature = [*map(_wasm_type, types)]
        if signatures.setdefault(extern.symbol, signature) != signature:
            message = f"the declarations of `{extern.symbol}` do not match each other"
            raise ExternError({extern.symbol: BuildError(message, "WebAssembly allows only one")})
    lines = []
    for number, (symbol, (result, *parameters)) in enumerate(signatures.items()):
        name, zeros = f"toy_extern_{number}", ", ".join("0" * len(parameters))
        lines.append(f"{result} {name}({', '.join(parameters) or 'void'}) {_label(symbol)};")
        lines.append(f"void toy_use_{number}(void) {{ {name}({zeros}); }}")
    return "\n".join(lines) + "\n"


def _wasm_type(type: Type) -> str:
    if isinstance(type, IntType) and type.bits == 64:
        return "long long"
    names: dict[Type, str] = {UNIT: "void", FLOAT: "double", F32: "float"}
    return names.get(type, "int")


def _label(symbol: str) -> str:
    """Any symbol, as text that the C compiler cannot take for anything else."""
    spelling = "".join(f"\\{byte:03o}" for byte in symbol.encode())
    return f'__asm__("{spelling}")'
