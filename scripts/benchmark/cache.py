"""A cache for toyc that is the benchmark's own, so that it can forget builds at will."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from benchmark.languages import TOY
from benchmark.measure import measure
from temporary_cache import temporary_cache
from toyc.system.store import FOLDER_NAME


@contextmanager
def own_cache() -> Iterator[Callable[[], None]]:
    """It has the runtime and the C library. What it gives makes every program one never seen."""
    with temporary_cache() as folder:
        (empty := Path(folder, "empty.toy")).touch()
        measure(TOY.command(empty, empty.with_suffix("")))
        yield partial(shutil.rmtree, Path(folder, FOLDER_NAME), ignore_errors=True)
