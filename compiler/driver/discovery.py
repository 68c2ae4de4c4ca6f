"""Finding the TOY files that some paths stand for."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from toyc.compiler.driver.options import StrPath


def toy_files(paths: Sequence[StrPath], is_strict: bool = True) -> list[Path]:
    """Each once, however it is reached. If strict, a folder that cannot be listed is an `OSError`.

    A folder stands for the `.toy` files under it, but for hidden ones and those behind a link to a
    folder. Any other path stands for itself.
    """
    found: dict[str, Path] = {}
    for path in map(Path, paths):
        for file in _under(path, is_strict) if path.is_dir() else [path]:
            found.setdefault(os.path.realpath(file), file)
    return list(found.values())


def _under(folder: Path, is_strict: bool) -> Iterator[Path]:
    for path in sorted(folder.iterdir() if is_strict else folder.glob("*")):
        if path.name.startswith("."):
            continue
        if path.is_dir() and not path.is_symlink():
            yield from _under(path, is_strict)
        elif path.suffix.lower() == ".toy" and path.is_file():
            yield path
