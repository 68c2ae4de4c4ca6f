"""The table of targets, and the ways to spell them."""

from __future__ import annotations

import platform
import re
from typing import Literal, NamedTuple

from toyc.ir.types import C_SIZE, CIntType
from toyc.system.errors import BuildError


class Conventions(NamedTuple):
    """What a system's ABI and linker ask of the code that toyc writes."""

    link_flags: tuple[str, ...]
    executable_flags: tuple[str, ...] = ()
    relocation: Literal["pic", "static"] = "pic"
    symbol_prefix: str = ""
    """What stands before a C name in an object file."""
    probes_stack: bool = False
    """A large frame touches each of its pages in turn, so that it cannot step over the guard."""
    unwind_tables: bool = False
    """The system walks the stack itself: for exceptions, `longjmp` or crash reports."""
    frame_pointers: bool = False
    counts_calls: bool = False
    """Running out of stack cannot be caught, so a function that may recurse counts its calls."""
    sign_extends_u32: bool = False
    """C widens a `u32` argument by its top bit, as if it were signed."""
    largest_alignment: int = 8
    is_big_endian: bool = False


_MIB = 1 << 20
_LINUX = Conventions(("-Wl,--gc-sections", "-lm"), probes_stack=True)
_MACOS = Conventions(
    ("-Wl,-dead_strip",),
    (f"-Wl,-stack_size,{256 * _MIB:#x}",),
    symbol_prefix="_",
    probes_stack=True,
    unwind_tables=True,
    frame_pointers=True,
)
_WINDOWS = Conventions(
    ("-Wl,--gc-sections", "-lshell32"), (f"-Wl,--stack,{256 * _MIB}",), unwind_tables=True
)
_WASI = Conventions((f"-Wl,-z,stack-size={16 * _MIB}",), relocation="static", counts_calls=True)


class Target(NamedTuple):
    name: str
    """As `--list-targets` spells it."""
    triple: str
    """As LLVM spells it."""
    zig_triple: str
    """As zig spells it, with the oldest glibc or macOS that the program is to run on."""
    cpu: str
    """The baseline: what every machine of this kind has."""
    features: str = ""
    abi: str = ""
    pointer_size: int = 8
    """In bytes."""
    qemu: str | None = None
    """The qemu-user command that runs it on another processor."""
    zig_cpu: str | None = None
    """The baseline for the runtime, libc and linked C, where zig's own is higher."""
    conventions: Conventions = _LINUX

    @property
    def is_static(self) -> bool:
        """Whether an executable needs no loader and no shared library."""
        return "musl" in self.name

    @property
    def arch(self) -> str:
        return self.name.split("-")[0]

    @property
    def system(self) -> Literal["linux", "macos", "windows", "wasi"]:
        return next(system for system in _SYSTEMS if system in self.name)

    def size_of(self, c_integer: CIntType) -> int:
        is_long = c_integer is not C_SIZE
        return 4 if is_long and self.system == "windows" else self.pointer_size

    def library_name(self, stem: str, is_shared: bool) -> str:
        shared = {"linux": "lib{}.so", "macos": "lib{}.dylib", "windows": "{}.dll"}
        return (shared.get(self.system, "{}.wasm") if is_shared else "lib{}.a").format(stem)

    @property
    def executable_suffix(self) -> str:
        return {"windows": ".exe", "wasi": ".wasm"}.get(self.system, "")


_SYSTEMS: tuple[Literal["linux", "macos", "windows", "wasi"], ...] = (
    "linux",
    "macos",
    "windows",
    "wasi",
)

# fmt: off
TARGETS = (
    Target("x86_64-linux-gnu", "x86_64-unknown-linux-gnu", "x86_64-linux-gnu.2.28",
           "x86-64", qemu="qemu-x86_64"),
    Target("x86_64-linux-musl", "x86_64-unknown-linux-musl", "x86_64-linux-musl",
           "x86-64", qemu="qemu-x86_64"),
    Target("aarch64-linux-gnu", "aarch64-unknown-linux-gnu", "aarch64-linux-gnu.2.28",
           "generic", qemu="qemu-aarch64"),
    Target("aarch64-linux-musl", "aarch64-unknown-linux-musl", "aarch64-linux-musl",
           "generic", qemu="qemu-aarch64"),
    Target("riscv64-linux-musl", "riscv64-unknown-linux-musl", "riscv64-linux-musl",
           "generic-rv64", features="+m,+a,+f,+d,+c", abi="lp64d", qemu="qemu-riscv64",
           conventions=_LINUX._replace(sign_extends_u32=True)),
    Target("armv7-linux-musleabihf", "armv7-unknown-linux-musleabihf", "arm-linux-musleabihf",
           "generic", features="+vfp3d16,-neon,-d32", pointer_size=4, qemu="qemu-arm",
           zig_cpu="generic+v7a+vfp3d16-neon-d32"),
    # Older processors have only the x87, which rounds differently.
    Target("i686-linux-musl", "i686-unknown-linux-musl", "x86-linux-musl",
           "pentium4", pointer_size=4, qemu="qemu-i386",
           conventions=_LINUX._replace(largest_alignment=4)),
    Target("s390x-linux-musl", "s390x-unknown-linux-musl", "s390x-linux-musl",
           "z10", qemu="qemu-s390x", zig_cpu="z10",
           conventions=_LINUX._replace(is_big_endian=True)),
    Target("wasm32-wasi", "wasm32-unknown-wasi", "wasm32-wasi",
           "generic", pointer_size=4, conventions=_WASI),
    Target("x86_64-windows-gnu", "x86_64-w64-windows-gnu", "x86_64-windows-gnu",
           "x86-64", conventions=_WINDOWS),
    Target("aarch64-macos", "arm64-apple-macosx13.0.0", "aarch64-macos.13.0",
           "apple-m1", conventions=_MACOS),
    Target("x86_64-macos", "x86_64-apple-macosx13.0.0", "x86_64-macos.13.0",
           "x86-64", conventions=_MACOS),
)
# fmt: on

_SYNONYMS = {
    "amd64|x64": "x86_64",
    "arm64": "aarch64",
    "riscv64gc": "riscv64",
    "arm|armv7[al]": "armv7",
    "x86|i386": "i686",
    r"(darwin|macosx?)[\d.]*": "macos",
    "mingw32|mingw64": "windows",
    "wasip1": "wasi",
}
_VENDORS = ("unknown", "pc", "apple", "w64", "ibm", "alpine", "redhat", "none")


def find_target(spelling: str) -> Target:
    """The target of a triple in any usual spelling, or `BuildError` with the nearest match.

    A triple that names no C library means the first such row: glibc, where there is a choice.
    """
    parts = [_usual_word(word) for word in spelling.lower().split("-") if word not in _VENDORS]
    for target in TARGETS:
        if parts in (target.name.split("-"), [target.arch, target.system]):
            return target

    from difflib import get_close_matches

    nearest = get_close_matches("-".join(parts), [target.name for target in TARGETS], 1, 0.4)
    guess = f"did you mean `{nearest[0]}`? " if nearest else ""
    raise BuildError(f"unknown target `{spelling}`", f"{guess}`toyc --list-targets` lists them all")


def host_target() -> Target:
    """The target that toyc itself runs on."""
    spelling = f"{platform.machine()}-{platform.system()}"
    if platform.system() == "Linux" and platform.libc_ver()[0] != "glibc":
        spelling += "-musl"
    try:
        return find_target(spelling)
    except BuildError:
        raise BuildError(
            f"toyc has no target for this machine ({spelling})", "choose one with --target"
        ) from None


def _usual_word(word: str) -> str:
    return next((usual for other, usual in _SYNONYMS.items() if re.fullmatch(other, word)), word)
