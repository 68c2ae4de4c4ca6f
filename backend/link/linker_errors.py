"""Reading what linkers say about the program's externs."""

from __future__ import annotations

import re
from collections.abc import Collection

from toyc.backend.errors import ExternError
from toyc.backend.targets import Target
from toyc.system.errors import BuildError

_UNDEFINED = (
    r"undefined symbol: (?:__declspec\(dllimport\) )?(\S+)",  # lld in every flavour, and zig
    r"undefined reference to [`'\u2018](.+?)['\u2019]",  # GNU ld
    r'"(\S+)", referenced from',  # Apple's ld
)
# wasm-ld only warns of this, and then writes a module that traps or does not load.
_MISMATCH = r"function signature mismatch: (\S+)((?:\n.*>>> defined as .*)*)"


def check_externs(said: str, externs: Collection[str], target: Target) -> None:
    """Raise `ExternError` if the linker's output faults any of these symbols."""
    if not said:
        return
    faults = {}
    for pattern in _UNDEFINED:
        for found in re.finditer(pattern, said):
            symbol = found[1].removeprefix(target.conventions.symbol_prefix)
            faults[symbol] = BuildError(
                f"nothing defines the C function `{symbol}`",
                "name its library with -l, or its C file with --link",
            )
    for found in re.finditer(_MISMATCH, said):
        signatures = " and as ".join(re.findall(r"defined as (.*?) in ", found[2]))
        faults[found[1]] = BuildError(
            f"this declaration of `{found[1]}` does not match the C function",
            f"WebAssembly sees it as {signatures}; "
            "for C's `long` and `size_t`, write `c_long` and `c_size`",
        )
    if ours := {symbol: faults[symbol] for symbol in externs if symbol in faults}:
        raise ExternError(ours)
