"""The shared library through which the interpreter calls C, and C calls the interpreter.

ctypes alone cannot link the user's C, return a struct from a callback, or let a panic out of one.
Here each call in either direction is a number, room for the result, and the arguments' addresses.
"""

from __future__ import annotations

from pathlib import Path

from toyc.backend.c_abi.declarations import INCLUDES, Declarations
from toyc.backend.c_abi.passing import with_counts
from toyc.backend.link.cc import CCompiler
from toyc.backend.link.inputs import CInputs, prepare, remember_folders
from toyc.backend.link.linker import compile_text, run_linker
from toyc.backend.link.references import imports_of, label
from toyc.ir.module import Extern, Function, Linkage, Module
from toyc.ir.types import UNIT
from toyc.runtime import C_FOLDER


def link_bridge(module: Module, inputs: CInputs, cc: CCompiler) -> Path:
    """A library in the scratch folder."""
    code = compile_text(_source(module, cc.target.conventions.symbol_prefix), "bridge", cc)
    words = ["-shared", code, *prepare(inputs, cc, False).words, *remember_folders(inputs, cc)]
    if cc.target.system == "linux":
        # As in an executable, every symbol must be found, and the user's own come before libc's.
        words += ["-Wl,-z,defs", "-Wl,-Bsymbolic"]
    imports = imports_of(module, cc.target)
    return run_linker([*words, "-lm"], "bridge.so", imports, cc, debug=False, is_shared=True)


def _source(module: Module, prefix: str) -> str:
    declarations = Declarations(module.c_signatures, prefix="toy_type_")
    calls, entries = range(len(module.externs)), range(len(module.exports))
    return "\n".join(
        [
            INCLUDES,
            (C_FOLDER / "bridge.h").read_text(encoding="utf-8"),
            *declarations.structs(),
            *(_call(n, each, declarations, prefix) for n, each in enumerate(module.externs)),
            *(_entry(n, each, declarations, prefix) for n, each in enumerate(module.exports)),
            f"PUBLIC ToyCall *toy_calls[] = {{{''.join(f'toy_call{n}, ' for n in calls)}finish}};",
            f"PUBLIC void *toy_entries[] = {{{''.join(f'toy_entry{n}, ' for n in entries)}0}};\n",
        ]
    )


def _call(number: int, extern: Extern, declarations: Declarations, prefix: str) -> str:
    def at(type_name: str, address: str) -> str:
        return f"*({type_name}){address}"

    passed = [
        at(declarations.variable(type, "*"), f"arguments[{index}]")
        for index, type in enumerate(extern.type.parameters)
    ]
    callee = f"toy_extern{number}"
    declared = declarations.function(extern.c_type, callee, fixed=extern.fixed)
    if extern.symbol:
        head = f"{declared} {label(prefix + extern.symbol)};"
    else:
        head, callee = f"typedef {declared};", f"(({callee} *){passed.pop(0)})"
    call = f"{callee}({', '.join(passed)})"
    if extern.type.result != UNIT:
        call = f"{at(declarations.variable(extern.type.result, '*'), 'result')} = {call}"
    return f"{head}\nstatic void toy_call{number}(void *result, void **arguments) {{ {call}; }}"


def _entry(number: int, function: Function, declarations: Declarations, prefix: str) -> str:
    assert function.c_type
    type, name = with_counts(function.c_type), f"toy_entry{number}"
    names = [f"a{index}" for index in range(len(type.parameters))]
    head = declarations.function(type, name, names)
    addresses = f"(void *[]){{{''.join(f'&{each}, ' for each in names)}0}}"
    if type.result == UNIT:
        body = f"call_back({number}, 0, {addresses});"
    else:
        result = declarations.variable(type.result, "result")
        body = f"{result} = {{0}}; call_back({number}, &result, {addresses}); return result;"
    is_named = function.linkage is Linkage.EXTERNAL
    declared = f"{head} {label(prefix + function.source_name)};" if is_named else f"static {head};"
    return f"{declared}\n{head} {{ {body} }}"
