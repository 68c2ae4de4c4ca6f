"""The header of a library, for C and C++."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Final

from toyc.backend.c_abi.declarations import INCLUDES, Declarations, identifiers
from toyc.backend.c_abi.passing import with_counts
from toyc.backend.plan.library import Library
from toyc.ir.foreign import is_buffer, is_text
from toyc.ir.module import Function, Module
from toyc.ir.position import Position

OPENING: Final = "/* Written by toyc."


def write_header(module: Module, library: Library, comment_at: Callable[[Position], str]) -> str:
    exports, guard = module.named_exports, f"TOY_{library.prefix.upper()}_H"
    taken = [each.source_name for each in exports]
    declarations = Declarations((each.c_type for each in exports if each.c_type), taken)
    paragraphs = [
        f"{OPENING} Calls from several threads take turns. A panic ends the process. */\n",
        f"#ifndef {guard}\n#define {guard}\n",
        INCLUDES,
        '#ifdef __cplusplus\nextern "C" {\n#endif\n',
        *declarations.structs(),
        *(_comment(comment_at(f.position)) + _prototype(f, declarations) for f in exports),
        _comment("Frees a string that one of these functions has returned.")
        + f"void {library.free}(void *text);\n",
        "#ifdef __cplusplus\n}\n#endif\n",
        "#endif\n",
    ]
    return "\n".join(paragraphs)


def _prototype(function: Function, declarations: Declarations) -> str:
    assert function.c_type
    names = []
    for param in function.params:
        names += [param.stem, f"{param.stem}_count"] if is_buffer(param.type) else [param.stem]
    names = identifiers(names, declarations.names.values())
    text = declarations.function(with_counts(function.c_type), function.source_name, names)
    is_callers = is_text(function.result)
    return f"{text.removeprefix('const ') if is_callers else text};\n"


def _comment(text: str) -> str:
    """Nothing in the text may end the comment, open another, or join two lines."""
    text = re.sub(r"(?<=\*)(?=/)|(?<=/)(?=\*)|(?<=\?\?)(?=/)", " ", text)
    text = re.sub(r"[\0-\x08\x0e-\x1f]", " ", text)
    lines = [re.sub(r"\\$", r"\\.", line.rstrip()) for line in text.splitlines()]
    if len(lines) <= 1:
        return "".join(f"/* {line} */\n" for line in lines)
    return "".join(["/*\n", *(f" * {line}".rstrip() + "\n" for line in lines), " */\n"])
