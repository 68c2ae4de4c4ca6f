"""Linking a program with the runtime and the user's C code."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

from toyc.backend.cache import entry_lock, fingerprint
from toyc.backend.errors import BuildError
from toyc.backend.link.cc import CCompiler
from toyc.backend.link.complaints import check_externs
from toyc.backend.link.runtime import compiled_runtime
from toyc.backend.link.stamps import without_pdb_stamps
from toyc.backend.targets import host_target
from toyc.backend.tools import Outcome

_MIB = 1 << 20
_SYSTEM_FLAGS = {
    "linux": ["-Wl,--gc-sections", "-pthread", "-lm"],
    "macos": ["-Wl,-dead_strip"],
    "windows": ["-Wl,--gc-sections", f"-Wl,--stack,{256 * _MIB}", "-lshell32"],
    "wasi": [f"-Wl,-z,stack-size={16 * _MIB}"],
}


class CInputs(NamedTuple):
    """The C code that a program's externs may come from."""

    files: Sequence[Path] = ()
    libraries: Sequence[str] = ()
    folders: Sequence[Path] = ()

    def files_read(self) -> list[Path]:
        """The user's files that a link may read."""
        stems = {f"lib{name}" for name in self.libraries}
        nearby = [path for folder in self.folders for path in folder.glob("lib*")]
        return [*self.files, *(path for path in nearby if path.stem in stems)]


def link_executable(
    objects: Sequence[bytes],
    externs: Collection[str],
    inputs: CInputs,
    cc: CCompiler,
    *,
    debug: bool,
    run_here: bool,
) -> bytes:
    """An executable made from the program's object code.

    One that is to `run_here` remembers the folders of its shared libraries.
    """
    program = [cc.scratch / f"program{number or ''}.o" for number in range(len(objects))]
    for path, code in zip(program, objects, strict=True):
        path.write_bytes(code)
    # The name is fixed because a macOS executable's signature holds it.
    output = cc.scratch / f"program{cc.target.executable_suffix}"
    words = [*program, compiled_runtime(cc), *_input_words(inputs, cc, debug), "-o", output]
    if run_here:
        words += _remember_folders(inputs, cc)
    if cc.target.system == "wasi" and cc.zig_cache is None:
        # So that overflowing the stack traps, and overwrites no data. zig does this unasked.
        words.append("-Wl,--stack-first")
    outcome = _link(cc, [*words, *_SYSTEM_FLAGS[cc.target.system]], debug)
    check_externs(outcome.output, externs, cc.target)
    outcome.check("linking")
    if debug and cc.target.system == "windows" and cc.zig_cache is not None:
        return without_pdb_stamps(output.read_bytes())
    return output.read_bytes()


def link_shared_library(externs: Collection[str], inputs: CInputs, cc: CCompiler) -> Path:
    """One library in the scratch folder, through which the interpreter finds every extern."""
    output = cc.scratch / "externs.so"
    uses = cc.scratch / "externs.c"
    uses.write_text(_references(externs, "_" if cc.target.system == "macos" else ""))
    inputs = inputs._replace(files=[uses, *inputs.files])
    words = [*_input_words(inputs, cc, debug=False), *_remember_folders(inputs, cc)]
    if cc.target.system == "linux":
        # As in an executable, every symbol must be found, and the user's own come before libc's.
        words += ["-Wl,-z,defs", "-Wl,-Bsymbolic"]
    outcome = _link(cc, ["-shared", *words, "-lm", "-o", output], debug=False)
    check_externs(outcome.output, externs, cc.target)
    outcome.check("linking")
    return output


def _references(symbols: Collection[str], prefix: str) -> str:
    """C that mentions each symbol, so that the linker takes it from its archive or library."""
    lines = ["typedef void function(void);"]
    for number, symbol in enumerate(dict.fromkeys(symbols)):
        spelling = "".join(f"\\{byte:03o}" for byte in (prefix + symbol).encode())
        lines.append(f'function toy_extern_{number} __asm__("{spelling}");')
        lines.append(f"function *toy_use_{number} = toy_extern_{number};")
    return "\n".join(lines) + "\n"


def _link(cc: CCompiler, words: Sequence[str | Path], debug: bool) -> Outcome:
    # A macOS link holds no debug information, only the paths of the scratch objects that do.
    debug = debug and cc.target.system != "macos"
    # zig builds a C library for each set of these flags, so there are just two.
    flags = ["-O2"] if debug else ["-O2", "-s"]
    if cc.zig_cache is not None:
        built = cc.zig_cache / "toyc" / fingerprint(cc.identity, flags)
        if not built.exists():
            cc.tools.announce_wait(
                f"building the C library for {cc.target.name} (only once; up to two minutes)"
            )
            with entry_lock(built):
                if not built.exists():
                    outcome = cc.run(*flags, *words)
                    if outcome.status == 0:
                        built.touch()
                    return outcome
    return cc.run(*flags, *words)


def _input_words(inputs: CInputs, cc: CCompiler, debug: bool) -> list[str | Path]:
    words: list[str | Path] = []
    for number, file in enumerate(inputs.files):
        if not file.is_file():
            raise BuildError(f"cannot link {file}: there is no such file")
        if file.suffix.lower() == ".c":
            words.append(compiled := cc.scratch / f"linked{number}.o")
            cc.compile(file, compiled, "-g" if debug else "-g0")
        else:
            words.append(file.absolute())
    folders = [folder.absolute() for folder in inputs.folders]
    if inputs.libraries and cc.zig_cache and cc.target == host_target():
        folders += _host_library_folders()
    return [*words, *(f"-L{f}" for f in folders), *(f"-l{name}" for name in inputs.libraries)]


def _remember_folders(inputs: CInputs, cc: CCompiler) -> list[str]:
    if cc.target.system not in ("linux", "macos"):
        return []
    # Unlike -Wl, -Xlinker leaves a comma in a folder's name alone.
    paths = [str(folder.absolute()) for folder in inputs.folders]
    return [word for path in paths for word in ("-Xlinker", "-rpath", "-Xlinker", path)]


def _host_library_folders() -> list[Path]:
    """Where the system's libraries are. Given a target, zig does not look there by itself."""
    import sysconfig

    multiarch = sysconfig.get_config_var("MULTIARCH") or ""
    usual = ["/usr/local/lib", f"/usr/lib/{multiarch}", "/usr/lib64", "/usr/lib"]
    return [Path(folder) for folder in usual if Path(folder).is_dir()]
