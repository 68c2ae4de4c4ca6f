"""Linking a program with the runtime and the user's C code."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from toyc.backend.link import dsym, references
from toyc.backend.link.cc import CCompiler
from toyc.backend.link.inputs import CInputs, prepare, remember_folders
from toyc.backend.link.libc import link_with_libc
from toyc.backend.link.linker_errors import check_externs
from toyc.backend.link.runtime import compiled_runtime
from toyc.backend.link.stamps import without_pdb_stamps
from toyc.ir.module import Extern


class ObjectCode(NamedTuple):
    objects: Sequence[bytes]
    externs: Sequence[Extern]


class Linked(NamedTuple):
    executable: bytes
    headers: list[Path]
    """What the user's C sources include."""
    debug_file: bytes | None = None
    """For macOS, where debug information lies beside the executable: the file in its `.dSYM`."""


def link_executable(
    object_code: ObjectCode,
    inputs: CInputs,
    cc: CCompiler,
    *,
    debug: bool,
    run_here: bool,
) -> Linked:
    """An executable made from the program's object code, which for a dSYM is one object.

    One that is to `run_here` remembers the folders of its shared libraries.
    """
    (objects, externs), system = object_code, cc.target.system
    needs_dsym = debug and system == "macos"
    program = [cc.scratch / f"program{number or ''}.o" for number in range(len(objects))]
    for path, code in zip(program, objects, strict=True):
        path.write_bytes(dsym.for_linker(code) if needs_dsym else code)
    if externs and system == "wasi":
        program.append(_compiled(references.wasm_calls(externs), cc))
    c_words, headers = prepare(inputs, cc, debug and not needs_dsym)
    words = [*program, compiled_runtime(cc), *c_words, *_executable_flags(cc)]
    if system == "macos" and not debug:
        words.append("-Wl,-x")  # `-s` alone leaves the names of local symbols.
    if cc.target.is_static:
        words.insert(0, "-static")  # It holds only for the libraries that follow it.
    if run_here:
        words += remember_folders(inputs, cc)
    # The name is fixed because a macOS executable's signature holds it.
    output = _link(words, f"program{cc.target.executable_suffix}", externs, cc, debug)
    executable = output.read_bytes()
    if debug and system == "windows" and cc.zig_cache is not None:
        executable = without_pdb_stamps(executable)
    return Linked(
        executable, headers, dsym.debug_file(objects[0], executable) if needs_dsym else None
    )


def link_shared_library(externs: Sequence[Extern], inputs: CInputs, cc: CCompiler) -> Path:
    """One library in the scratch folder, through which the interpreter finds every extern."""
    uses = _compiled(references.addresses(externs, cc.target.conventions.symbol_prefix), cc)
    words = [
        "-shared",
        uses,
        *prepare(inputs, cc, debug=False).words,
        *remember_folders(inputs, cc),
    ]
    if cc.target.system == "linux":
        # As in an executable, every symbol must be found, and the user's own come before libc's.
        words += ["-Wl,-z,defs", "-Wl,-Bsymbolic"]
    return _link([*words, "-lm"], "externs.so", externs, cc, debug=False)


def _executable_flags(cc: CCompiler) -> list[str]:
    flags = [*cc.target.conventions.link_flags]
    if cc.target.system == "linux" and not cc.target.is_static:
        flags.append("-pthread")
        if cc.zig_cache is not None:
            # The host's libraries use its glibc, which is newer than the one that we link with.
            flags.append("-Wl,--allow-shlib-undefined")
    elif cc.target.system == "wasi" and cc.zig_cache is None:
        # So that overflowing the stack traps, and overwrites no data. zig does this unasked.
        flags.append("-Wl,--stack-first")
    return flags


def _compiled(text: str, cc: CCompiler) -> Path:
    source, output = cc.scratch / "externs.c", cc.scratch / "externs.o"
    source.write_text(text)
    cc.compile(source, output, "-g0", "-fno-builtin")
    return output


def _link(
    words: Sequence[str | Path], name: str, externs: Sequence[Extern], cc: CCompiler, debug: bool
) -> Path:
    outcome = link_with_libc([*words, "-o", cc.scratch / name], cc, debug)
    check_externs(outcome.output, [each.symbol for each in externs], cc.target)
    outcome.check("linking")
    return cc.scratch / name
