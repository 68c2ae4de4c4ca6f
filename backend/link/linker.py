"""Linking a program with the runtime and the user's C code."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from toyc.backend.link import dsym, libraries, references
from toyc.backend.link.cc import CCompiler
from toyc.backend.link.inputs import CInputs, prepare, remember_folders
from toyc.backend.link.libc import link_with_libc
from toyc.backend.link.linker_errors import check_externs
from toyc.backend.link.references import Import
from toyc.backend.link.runtime import compiled_runtime
from toyc.backend.link.stamps import without_pdb_stamps
from toyc.backend.plan.library import Library


class ObjectCode(NamedTuple):
    objects: Sequence[bytes]
    imports: Sequence[Import]
    exports: Sequence[str] = ()
    """A library's."""


class Linked(NamedTuple):
    binary: bytes
    headers: list[Path]
    """What the user's C sources include."""
    debug_file: bytes | None = None
    """For macOS, where debug information lies beside the binary: the file in its `.dSYM`."""


def link(
    code: ObjectCode,
    inputs: CInputs,
    cc: CCompiler,
    library: Library | None,
    *,
    debug: bool,
    run_here: bool,
) -> Linked:
    """An executable or a library. For a dSYM, the program's code is one object.

    One that is to `run_here` remembers the folders of its shared libraries.
    """
    system, is_archive = cc.target.system, bool(library and not library.is_shared)
    needs_dsym = debug and system == "macos" and not is_archive
    objects = [cc.scratch / f"program{number or ''}.o" for number in range(len(code.objects))]
    for path, content in zip(objects, code.objects, strict=True):
        path.write_bytes(dsym.for_linker(content) if needs_dsym else content)
    theirs = prepare(inputs, cc, debug and not needs_dsym, hides=bool(library))
    if library and is_archive:
        members = [*objects, compiled_runtime(cc, library), *theirs.files]
        return Linked(libraries.archive(members, cc), theirs.headers)

    if code.imports and system == "wasi":
        objects.append(compile_text(references.wasm_calls(code.imports), "externs", cc))
    if theirs.may_bypass_stdio:
        objects.append(compile_text(references.ALWAYS_FLUSH, "flush", cc))
    words = [*objects, compiled_runtime(cc, library), *theirs.words, *_system_flags(cc)]
    if system == "macos" and not debug:
        words.append("-Wl,-x")  # `-s` alone leaves the names of local symbols.
    if run_here:
        words += remember_folders(inputs, cc)
    if library:
        name = cc.target.library_name(library.stem, is_shared=True)
        words += libraries.shared_flags(name, code.exports, cc)
    else:
        name = f"program{cc.target.executable_suffix}"  # A macOS executable's signature holds it.
        words = _for_executable(words, cc)
    binary = run_linker(words, name, code.imports, cc, debug, bool(library)).read_bytes()
    if debug and system == "windows" and cc.zig_cache is not None:
        binary = without_pdb_stamps(binary)
    debug_file = dsym.debug_file(code.objects[0], binary) if needs_dsym else None
    return Linked(binary, theirs.headers, debug_file)


def _for_executable(words: Sequence[str | Path], cc: CCompiler) -> list[str | Path]:
    static = ["-static"] * cc.target.is_static  # It holds only for the libraries that follow it.
    return [*static, *words, *cc.target.conventions.executable_flags]


def _system_flags(cc: CCompiler) -> list[str]:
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


def compile_text(text: str, name: str, cc: CCompiler) -> Path:
    source, output = cc.scratch / f"{name}.c", cc.scratch / f"{name}.o"
    source.write_text(text)
    cc.compile(source, output, "-g0", "-fno-builtin")
    return output


def run_linker(
    words: Sequence[str | Path],
    name: str,
    imports: Sequence[Import],
    cc: CCompiler,
    debug: bool,
    is_shared: bool,
) -> Path:
    outcome = link_with_libc([*words, "-o", cc.scratch / name], cc, debug, is_shared)
    check_externs(outcome.output, [each.symbol for each in imports], cc.target)
    outcome.check("linking")
    return cc.scratch / name
