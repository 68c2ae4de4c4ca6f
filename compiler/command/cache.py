"""`toyc cache`."""

from __future__ import annotations

import os
import shutil
from contextlib import suppress
from pathlib import Path

import click

from toyc.system import store
from toyc.system.cache import cache_folder
from toyc.system.errors import BuildError

_DIGEST = "[0-9a-f]" * 20
_PARTS = {
    # Only these are ours: the folder may be one that holds other things too.
    "builds": [f"{store.FOLDER_NAME}/{pattern}" for pattern in store.OWN_FILES],
    "C libraries": [f"runtime/*-{_DIGEST}.o*", "zig"],
    "wine": ["wine", "wine.lock"],
    "other": [f"grammar-{'[0-9a-f]' * 8}.*", f"tools/{_DIGEST}*", f"cleared-{_DIGEST}"],
}


@click.command()
@click.option("--clear", is_flag=True, help="Empty it.")
def command(clear: bool) -> int:
    """Show the cache's place and size."""
    try:
        folder, limit = cache_folder(), store.size_limit()
        parts = {
            name: [path for pattern in patterns for path in folder.glob(pattern)]
            for name, patterns in _PARTS.items()
        }
        for path in (path for paths in parts.values() for path in paths) if clear else ():
            _remove(path)
        sizes = {name: sum(map(_size, paths)) for name, paths in parts.items()}
    except (BuildError, OSError) as error:
        click.echo(f"toyc: error: {error}", err=True)
        return 1
    click.echo(folder)
    for name, size in (sizes | {"in all": sum(sizes.values())}).items():
        most = f" (at most {limit >> 20:,})" if name == "builds" else ""
        click.echo(f"{size / 2**20:9,.1f} MiB  {name}{most}")
    return 0


def _remove(path: Path) -> None:
    if path.is_symlink() or not path.is_dir():
        path.unlink(missing_ok=True)
        return
    # A build that is running sees the folder whole or not at all.
    doomed = path.rename(path.with_name(f"cleared-{os.urandom(10).hex()}"))
    shutil.rmtree(doomed)


def _size(path: Path) -> int:
    files = [path, *(Path(top, name) for top, _, names in os.walk(path) for name in names)]
    size = 0
    for file in files:
        with suppress(FileNotFoundError):
            size += 0 if file.is_dir() else file.lstat().st_size
    return size
