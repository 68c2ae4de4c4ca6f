"""A cache for toyc that is the benchmark's own, so that it can forget builds at will."""

import os
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from unittest.mock import patch

from benchmark.languages import TOY
from benchmark.measure import measure
from toyc.system.cache import cache_folder
from toyc.system.store import FOLDER_NAME


@contextmanager
def own_cache() -> Iterator[Callable[[], None]]:
    """It has the runtime and the C library. What it gives makes every program one never seen."""
    zig = os.environ.get("ZIG_GLOBAL_CACHE_DIR") or str(cache_folder() / "zig")
    with (
        tempfile.TemporaryDirectory() as folder,
        patch.dict(os.environ, TOYC_CACHE_DIR=folder, ZIG_GLOBAL_CACHE_DIR=zig, TOYC_CACHE_MIB=""),
    ):
        (empty := Path(folder, "empty.toy")).touch()
        measure(TOY.command(empty, empty.with_suffix("")))
        yield partial(shutil.rmtree, Path(folder, FOLDER_NAME), ignore_errors=True)
