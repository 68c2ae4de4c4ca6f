"""What differs when the result of a link is a library."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from toyc.backend.link.cc import CCompiler, for_linker, zig_path
from toyc.backend.tools import Command
from toyc.system.errors import BuildError


def shared_flags(name: str, exports: Sequence[str], cc: CCompiler) -> list[str]:
    """For a library that shows only `exports`, and in which every symbol is found."""
    match cc.target.system:
        case "linux":
            script = cc.scratch / "exports.map"
            script.write_text(f"{{ global: {'; '.join(exports)}; local: *; }};\n")
            own = ["-soname", name, "--version-script", str(script), "-Bsymbolic", "-z", "defs"]
            return ["-shared", *for_linker(own)]
        case "macos":
            return ["-shared", *for_linker(["-install_name", f"@rpath/{name}"])]
        case "windows":
            return ["-shared"]  # The code marks its own exports.
        case "wasi":
            return ["-mexec-model=reactor", *(f"-Wl,--export={each}" for each in exports)]


def archive(members: Sequence[Path], cc: CCompiler) -> bytes:
    """The objects, and those in the archives among them. It holds no times or owners."""
    for member in members:
        if member.suffix.lower() not in (".o", ".obj", ".a", ".lib"):
            raise BuildError(
                f"a static library cannot hold {member.name}", "link its users with that file"
            )
    output = cc.scratch / "library.a"
    kind = "darwin" if cc.target.system == "macos" else "gnu"
    words = [zig_path(), "ar", f"--format={kind}", "qcsDL", str(output), *map(str, members)]
    cc.tools.run(Command(words)).check("making the archive")
    return output.read_bytes()
