"""Loading plug-ins. One is loaded only if it is named or installed."""

from __future__ import annotations

import sys
from importlib.metadata import entry_points
from itertools import count
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Final

from toyc.compiler.driver.blame import foreign_code
from toyc.compiler.driver.errors import refusal

if TYPE_CHECKING:
    from toyc.compiler.driver.registry import Registry

_GROUP: Final = "toyc.plugins"

_numbers = count(1)


def load_installed(registry: Registry) -> None:
    """An entry point names a module, or its `register`."""
    for point in sorted(entry_points(group=_GROUP), key=lambda each: each.name):
        what = f"the installed plug-in `{point.name}`"
        with foreign_code(what):
            loaded = point.load()
        _register(loaded if callable(loaded) else getattr(loaded, "register", None), what, registry)


def load_file(path: Path, registry: Registry, timeout: float | None) -> None:
    """Its text is compiled afresh, since Python's own cache misses an edit within a second."""
    try:
        text = path.read_bytes()
    except OSError as error:
        raise refusal(f"cannot read the plug-in {path}: {error.strerror}") from None
    module = ModuleType(f"toyc_plugin_{next(_numbers)}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    what, folder, known = f"the plug-in {path}", path.resolve().parent, set(sys.modules)
    sys.path.append(entry := str(folder))  # It may import what lies beside it, which hides nothing.
    try:
        with foreign_code(what, timeout):
            exec(compile(text, path, "exec", dont_inherit=True), vars(module))
        _register(getattr(module, "register", None), what, registry, timeout)
    finally:
        sys.path[:] = (each for each in sys.path if each is not entry)
        for name in sys.modules.keys() - known:  # The next plug-in may have helpers of its own.
            if Path(getattr(sys.modules[name], "__file__", None) or "").parent == folder:
                del sys.modules[name]


def _register(
    register: object, what: str, registry: Registry, timeout: float | None = None
) -> None:
    if not callable(register):
        raise refusal(f"{what} has no function `register`", "add `def register(registry):` to it")
    with foreign_code(what, timeout):
        register(registry)
