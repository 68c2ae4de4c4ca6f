"""The C compiler, which also links: the bundled `zig cc`, or the user's own."""

from __future__ import annotations

import os
import shlex
from collections.abc import Iterable
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path

from toyc.backend.targets import Target
from toyc.backend.tools import Command, Outcome, Tools, find_command
from toyc.system.cache import cache_folder
from toyc.system.errors import BuildError
from toyc.system.identity import tool_digest
from toyc.system.store import Store

# Fused arithmetic would round differently from target to target.
C_FLAGS = ("-O2", "-ffp-contract=off", "-ffunction-sections", "-fdata-sections")


class CCompiler:
    """A C compiler for one target, with a scratch folder for what it makes."""

    def __init__(
        self,
        target: Target,
        command: str | None,
        tools: Tools,
        scratch: Path,
        store: Store | None = None,
    ) -> None:
        self.target = target
        self.tools = tools
        self.scratch = scratch
        self.store = store if command is None else None
        """Where compiled C may be kept. The user's compiler may be any number of programs."""
        self.cache = cache_folder()
        self.zig_cache: Path | None = None
        """Where the bundled compiler keeps the C libraries that it builds."""
        if command is None:
            self.words = [zig_path(), "cc", "-target", target.zig_triple]
            self.words += [f"-mcpu={target.zig_cpu}"] if target.zig_cpu else []
            chosen = os.environ.get("ZIG_GLOBAL_CACHE_DIR")
            self.zig_cache = Path(chosen).absolute() if chosen else self.cache / "zig"
            self.zig_cache.mkdir(parents=True, exist_ok=True)
        else:
            self.words = split_command(command)

    @cached_property
    def identity(self) -> str:
        """Text that changes when the compiler does."""
        return repr((self.words, tool_digest(self.words[0])))

    def run(self, *arguments: str | Path) -> Outcome:
        """Run the compiler. Paths among the arguments must be absolute."""
        words = [*self.words, *map(str, arguments)]
        if self.zig_cache is None:
            return self.tools.run(Command(words))
        caches = {
            "ZIG_GLOBAL_CACHE_DIR": str(self.zig_cache),
            "ZIG_LOCAL_CACHE_DIR": str(self.scratch / "zig"),
        }
        # zig's cache keys depend on the folder that it runs in, so that is always the same one.
        return self.tools.run(Command(words, caches, self.zig_cache))

    def compile(self, source: Path, output: Path, *flags: str, until: str = "-c") -> None:
        source = source.absolute()
        movable = ["-fPIC"] if self.target.system == "linux" else []
        without_folder = f"-ffile-prefix-map={source.parent}=."
        self.run(
            *C_FLAGS, *movable, without_folder, *flags, until, "-x", "c", source, "-o", output
        ).check(f"compiling {source.name}")


def for_linker(words: Iterable[str]) -> list[str]:
    """Unlike -Wl, -Xlinker leaves a comma in a name alone."""
    return [each for word in words for each in ("-Xlinker", word)]


def zig_path() -> str:
    package = find_spec("ziglang")
    path = package and find_command("zig", package.submodule_search_locations)
    if not path:
        raise BuildError(
            "the ziglang package, which toyc links with, is missing",
            "`pip install ziglang`, or name a C compiler with --cc",
        )
    return path


def split_command(command: str) -> list[str]:
    """The words of a `--cc` value, the first as a full path."""
    try:
        words = [command] if find_command(command) else shlex.split(command, posix=os.name != "nt")
    except ValueError:
        words = []
    path = find_command(words[0]) if words else None
    if path is None:
        raise BuildError(f"cannot find the C compiler `{command}`")
    return [os.path.abspath(path), *words[1:]]
