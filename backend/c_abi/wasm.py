"""An extern's signature as WebAssembly's linker compares it."""

from __future__ import annotations

from toyc.backend.c_abi.conventions import classify
from toyc.backend.c_abi.passing import InParts, Passing, Scalar, signature_of, type_of
from toyc.backend.plan.layout import Layouts
from toyc.backend.targets import Target
from toyc.ir.module import Extern


def wasm_types(extern: Extern, layouts: Layouts, target: Target) -> list[str]:
    """Those of its result and its parameters, as C writes them."""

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
