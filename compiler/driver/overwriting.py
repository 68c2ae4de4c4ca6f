"""Which files an output may replace."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path

from toyc.compiler.driver.options import Emit, StrPath
from toyc.compiler.driver.pipeline import FRONT_ENDS
from toyc.system.errors import BuildError
from toyc.system.files import descriptor_named

_C_ENDINGS = (".c", ".h")

_SIGNS: dict[Emit, tuple[bytes, ...]] = {
    # What every output of the kind holds, stripped or not. NUL tells a binary file from text.
    "executable": (b"TOY_GC_STRESS\0",),
    "shared": (b"TOY_GC_STRESS\0",),
    "static": (b"TOY_GC_STRESS\0",),
    "object": (b"toy_program", b"\0"),
    "asm": (b"toy_program:",),
    "llvm": (b"@toy_program = ",),
}


def statuses(paths: Iterable[Path]) -> list[os.stat_result]:
    return [path.stat() for path in paths if path.exists()]


def is_plain_file(path: Path) -> bool:
    return path.is_file() and descriptor_named(path) is None


def refuse_to_destroy(name: StrPath, inputs: Iterable[os.stat_result], option: str) -> None:
    """Not even an output that the user names may replace a source, or what the build reads."""
    path, another = Path(name), f"name another output with {option}"
    if path.is_dir() or os.path.basename(name) in ("", "."):
        raise BuildError(f"cannot write {os.fspath(name)}: it is a folder", another)
    if not path.is_file():
        return
    # Files are compared, not names, because of links and of systems that ignore case.
    if any(os.path.samestat(path.stat(), read) for read in inputs):
        raise BuildError(f"the output {path} is a file that this build reads", another)
    if {path.suffix.lower(), path.resolve().suffix.lower()} & {*FRONT_ENDS, *_C_ENDINGS}:
        raise BuildError(f"the output {path} would replace a source file", another)


def refuse_unless_earlier_output(path: Path, kind: Emit) -> None:
    """A name that toyc chose may be that of anything."""
    content = path.read_bytes() if path.is_file() else b""
    if content and not all(sign in content for sign in _SIGNS[kind]):
        raise BuildError(
            f"{path} is in the way: it is not an earlier output of toyc",
            f"name another output with -o, or replace this file with `-o {path}`",
        )


def refuse_unless_earlier_header(path: Path, library: Path) -> None:
    from toyc.backend.c_abi.header import OPENING

    if path.name == library.name:
        raise BuildError(f"{path} is the name of the header", "name another output with -o")
    if path.exists() and not (path.is_file() and path.read_bytes().startswith(OPENING.encode())):
        raise BuildError(
            f"{path} is in the way: it is not a header that toyc wrote",
            "move it, or write the library to another folder with -o or --out-dir",
        )
