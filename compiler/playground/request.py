"""What the page asks for, and the compilation that stands for it."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from io import StringIO
from pathlib import Path
from traceback import walk_tb
from typing import Any, NamedTuple

from toyc.compiler.diagnostics import CompileError, Diagnostic
from toyc.compiler.driver.compilation import Compilation, Text
from toyc.compiler.driver.errors import InternalError, OptionError, PluginError
from toyc.compiler.driver.options import Options
from toyc.compiler.driver.registry import Registry
from toyc.compiler.render import render

_PLUGIN = Path("plugin.py")
_MOST_PRINTED = 100_000
"""In characters."""

_library_trees: dict[tuple[str, str], Any] = {}
"""Parsing the library again would be a third of the time that an edit takes."""


class Request(NamedTuple):
    name: str
    text: str
    level: int = 2
    passes: str = ""
    """As `--passes` takes them."""
    plugin: str | None = None
    """Python, which the reader has agreed to run."""
    analysis: str = ""
    input: str = ""
    arguments: str = ""


class Attempt:
    """Carries out a request, and gathers what there is to say of it."""

    def __init__(self, request: Request) -> None:
        self._request = request
        self.registry = Registry()
        self.compilation: Compilation | None = None
        self._failure: Exception | None = None
        self._printed = StringIO()

    def start(self) -> Compilation:
        request = self._request
        if request.plugin is not None:
            _PLUGIN.write_text(request.plugin, "utf-8", errors="replace")
            self.registry.load(_PLUGIN)
        options = Options(
            opt_level=request.level,
            passes=request.passes.replace(",", " ").split() or None,
            analyses=[*self.registry.analyses.keys() & {request.analysis}],
            registry=self.registry,
            cache=False,
        )
        self.compilation = Compilation(Text(request.text, request.name), options, None)
        self.compilation.workspace.trees = _library_trees
        return self.compilation

    @contextmanager
    def catching(self) -> Iterator[None]:
        """Keeps the errors, and what a plug-in prints."""
        try:
            with redirect_stdout(self._printed), redirect_stderr(self._printed):
                yield
        except (CompileError, OptionError, InternalError) as error:
            self._failure = error

    def report(self) -> dict[str, object]:
        failure, printed = self._failure, self._printed.getvalue()
        said = [*self.compilation.told] if self.compilation else []
        if isinstance(failure, OptionError | InternalError):
            said.append(failure.diagnostic)
        elif isinstance(failure, CompileError):
            said += failure.diagnostics
        messages = {each: self._message(each) for each in said}
        if isinstance(failure, PluginError):
            messages[failure.diagnostics[0]] = self._message(failure.without_diff)
            if line := _line_in_plugin(failure.__cause__):
                messages[failure.diagnostics[0]] |= {"tab": "plugin", "line": line}
        return {"messages": [*messages.values()], "printed": printed[:_MOST_PRINTED]}

    def _message(self, diagnostic: Diagnostic) -> dict[str, object]:
        """`start` and `end` count characters of the program."""
        brief = "\n".join(filter(None, (diagnostic.message, diagnostic.help)))
        message = {"severity": diagnostic.severity, "brief": brief, "text": render(diagnostic)}
        span = diagnostic.span
        if span and span.source.name == self._request.name:
            return {**message, "tab": "program", "start": span.start, "end": span.end}
        return {**message}


def _line_in_plugin(error: BaseException | None) -> int | None:
    if isinstance(error, SyntaxError) and error.filename == str(_PLUGIN):
        return error.lineno
    frames = walk_tb(error.__traceback__ if error else None)
    lines = [line for frame, line in frames if frame.f_code.co_filename == str(_PLUGIN)]
    return lines[-1] if lines else None
