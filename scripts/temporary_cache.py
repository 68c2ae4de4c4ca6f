"""An empty cache for toyc, so that a script neither reads nor fills the user's."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from toyc.system.cache import cache_folder


@contextmanager
def temporary_cache() -> Iterator[Path]:
    """Only zig's cache is still shared, since a C library takes long to build."""
    zig = os.environ.get("ZIG_GLOBAL_CACHE_DIR") or str(cache_folder() / "zig")
    with (
        TemporaryDirectory(prefix="toyc-cache-") as folder,
        patch.dict(os.environ, TOYC_CACHE_DIR=folder, ZIG_GLOBAL_CACHE_DIR=zig, TOYC_CACHE_MIB=""),
    ):
        yield Path(folder)
