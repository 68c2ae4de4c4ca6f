"""The reducer's part of the Python API."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from toyc.compiler.database import Database
from toyc.compiler.diagnostics import CompileError
from toyc.compiler.driver import api
from toyc.compiler.driver.compilation import Compilation, Program, Text
from toyc.compiler.driver.errors import InternalError, OptionError, blamed_on, refusal
from toyc.compiler.driver.options import Options
from toyc.compiler.driver.threads import on_deep_stack
from toyc.compiler.formatter import reformat
from toyc.compiler.reducer import tac, toy
from toyc.compiler.reducer.search import shrink
from toyc.compiler.reducer.text import Change

_DEFAULTS = Options()
_CHANGES = {".toy": toy.changes, ".tac": tac.changes}


def reduce(
    program: Program,
    is_interesting: Callable[[Path], bool],
    options: Options = _DEFAULTS,
    on_progress: Callable[[str], None] = lambda _: None,
) -> str:
    """The smallest text found for which the test holds. `on_progress` gets each on the way.

    The test is given a file of the program's name, beside copies of its modules. If the program has
    no errors, neither has any candidate.
    """
    compilation = Compilation(program, options, None)
    if compilation.ending not in _CHANGES:
        raise OptionError(f"{compilation.name} cannot be reduced", "only .toy and .tac files can")
    with blamed_on("reading"):
        text = compilation.read_into(compilation.workspace).text
    with TemporaryDirectory(prefix="toyc-reduce-") as folder:
        path = Path(folder, Path(compilation.name).name)
        if compilation.is_toy and not isinstance(program, Text):
            _copy_modules(compilation, Path(program).parent, path.parent)
        reduction = _Reduction(path, text, is_interesting, options, on_progress)
        if not reduction.passes(text):
            raise refusal(f"the test does not hold for {compilation.name} as it is")
        on_progress(text)
        changes = _CHANGES[compilation.ending]
        on_deep_stack(lambda: shrink(text, changes, reduction.attempt))
        if compilation.is_toy:
            reduction.lay_out()
        return reduction.best


def _copy_modules(compilation: Compilation, home: Path, folder: Path) -> None:
    with suppress(CompileError, InternalError):
        compilation.front(compilation.front_end.checked_by)
    for path in compilation.workspace.users_files:
        if path.is_relative_to(home) and ".." not in (inside := path.relative_to(home)).parts:
            (folder / inside).parent.mkdir(parents=True, exist_ok=True)
            (folder / inside).write_bytes(path.read_bytes())


class _Reduction:
    def __init__(
        self,
        path: Path,
        text: str,
        is_interesting: Callable[[Path], bool],
        options: Options,
        on_progress: Callable[[str], None],
    ) -> None:
        self.best = text
        self._path, self._is_interesting, self._on_progress = path, is_interesting, on_progress
        self._options = replace(options, database=Database(), cache=False)
        self._tried: set[bytes] = set()
        self._stays_valid = self._is_valid(text)

    def attempt(self, change: Change) -> str | None:
        text = change()
        if text is None or _size(text) >= _size(self.best):
            return None
        if (digest := sha256(text.encode()).digest()) in self._tried:
            return None
        self._tried.add(digest)
        return text if self._accepts(text) else None

    def lay_out(self) -> None:
        with suppress(CompileError):
            if (text := reformat(Text(self.best))) != self.best:
                self._accepts(text)

    def passes(self, text: str) -> bool:
        self._path.write_bytes(text.encode())
        return self._is_interesting(self._path)

    def _accepts(self, text: str) -> bool:
        if (self._stays_valid and not self._is_valid(text)) or not self.passes(text):
            return False
        self.best = text
        self._on_progress(text)
        return True

    def _is_valid(self, text: str) -> bool:
        self._path.write_bytes(text.encode())
        try:
            api.check(self._path, self._options)
        except (CompileError, InternalError):
            return False
        return True


def _size(text: str) -> int:
    return sum(map(len, text.split()))
