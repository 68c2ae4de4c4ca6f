"""The C runtime, compiled once for each target and C compiler."""

from __future__ import annotations

from hashlib import sha256
from pathlib import Path

from toyc.backend.link.cc import C_FLAGS, CCompiler
from toyc.backend.plan.library import Library
from toyc.runtime import C_FOLDER, C_MAIN_FILE, contract_names
from toyc.system.cache import entry_lock, fingerprint, read_entry, write_entry

_FLAGS = ("-std=c11", "-g0")


def compiled_runtime(cc: CCompiler, library: Library | None = None) -> Path:
    """The runtime's object file, from the cache."""
    sources = [
        sha256(path.read_bytes()).digest() for path in sorted(C_FOLDER.rglob("*")) if path.is_file()
    ]
    flags = [*_FLAGS, *(_library_flags(library) if library else ())]
    key = fingerprint(cc.identity, C_FLAGS, flags, sources)
    entry = cc.cache / "runtime" / f"{cc.target.name}-{key}.o"
    if read_entry(entry) is None:
        with entry_lock(entry):
            if read_entry(entry) is None:
                cc.tools.announce_wait(f"compiling the runtime for {cc.target.name} (only once)")
                draft = cc.scratch / "runtime.o"
                cc.compile(C_MAIN_FILE, draft, *flags)
                write_entry(entry, draft.read_bytes())
    return entry


def _library_flags(library: Library) -> list[str]:
    prefix = library.runtime_prefix
    renamed = [f"-D{name}={prefix}{name}" for name in contract_names()] if prefix else []
    return ["-DTOY_LIBRARY=1", "-fvisibility=hidden", *renamed]
