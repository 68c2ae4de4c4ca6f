"""Everything that the command prints. Results go to standard output, and the rest to error."""

from __future__ import annotations

import os
import sys
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, TextIO

from toyc.compiler.diagnostics import CompileError, Diagnostic
from toyc.compiler.driver.errors import InternalError, refusal
from toyc.compiler.driver.observer import Build, Observer
from toyc.compiler.driver.pipeline import FRONT_ENDS, dump_notations
from toyc.compiler.parsing.tokens import printable
from toyc.compiler.render import render
from toyc.system.streams import STDERR, STDOUT, write_all

if TYPE_CHECKING:
    from toyc.ir.interpreter import Counts
    from toyc.ir.remarks import Remark

_MOST_SHOWN = 100
"""Of each severity. A file that is not TOY at all has an error every few bytes."""


def _takes_colour(stream: TextIO | None) -> bool:
    refused = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    return bool(stream and stream.isatty() and not refused)


class Terminal(Observer):
    def __init__(
        self,
        *,
        verbose: bool = False,
        timings: bool = False,
        headings: bool = False,
        tac_format: str | None = None,
    ) -> None:
        self.headings = headings
        """Whether dumps need titles."""
        self.reports_json = False
        self.front_ends = FRONT_ENDS
        """Their stages say how to colour dumps."""
        self._verbose = verbose
        self._timings = timings
        self._interactive = bool(sys.stderr and sys.stderr.isatty())
        self._colour = _takes_colour(sys.stderr)
        self._tac_notation = "tac" if tac_format in (None, "text") else str(tac_format)
        self.diagnostics: list[Diagnostic] = []
        self._counts = {"error": 0, "warning": 0, "note": 0}
        self._builds: dict[str, Build] = {}
        self._finished: list[str] = []

    @property
    def watches_steps(self) -> bool:
        return self._timings or self._verbose

    def diagnostic(self, diagnostic: Diagnostic) -> None:
        self.diagnostics.append(diagnostic)
        self._counts[diagnostic.severity] += 1
        if self._counts[diagnostic.severity] <= _MOST_SHOWN:
            self.say(render(diagnostic, self._colour))
        elif self._counts[diagnostic.severity] == _MOST_SHOWN + 1:
            self.say(f"toyc: note: further {diagnostic.severity}s are not shown")

    def start_counting_again(self) -> None:
        self.diagnostics.clear()
        self._counts = dict.fromkeys(self._counts, 0)

    def dump(self, title: str, text: str) -> None:
        text = text.removesuffix("\n")
        if _takes_colour(sys.stdout):
            from toyc.compiler.highlight import colour

            notations = {"after": "tac", **dump_notations(*self.front_ends.values())}
            if notation := notations.get(title.split()[0]):
                text = colour(text, self._tac_notation if notation == "tac" else notation)
        self.print(f"==== {title} ====\n{text}\n" if self.headings else text)

    def remark(self, remark: Remark) -> None:
        self.say(str(remark))

    def counted(self, counts: Counts) -> None:
        width = len(str(counts.total)) + 2
        lines = ["by function"]
        lines += (f"{n:{width}}  @{printable(name)}" for name, n in counts.by_function.items())
        lines += ["by opcode", *(f"{n:{width}}  {name}" for name, n in counts.by_opcode.items())]
        self.say("\n".join([*lines, f"executed {counts.total} instructions"]))

    def timing(self, step: str, seconds: float) -> None:
        if self._timings:
            self.say(f"{seconds * 1000:9.1f} ms  {step}")

    def command(self, line: str) -> None:
        if self._verbose:
            self.say(line)

    def waiting(self, reason: str) -> None:
        if self._interactive:
            self.say(f"toyc: {reason}")

    def built(self, build: Build) -> None:
        self._builds[build.target] = build
        self._finished.append(build.target)
        if self._interactive and len(self._builds) > 1:
            outcome = f"{build.output} ({build.bytes:,} bytes)" if build.ok else "failed"
            self.say(f"[{len(self._finished):2}/{len(self._builds)}] {build.target}: {outcome}")

    def expect_builds(self, targets: Sequence[str]) -> None:
        """Each has failed, until `built` says otherwise."""
        self._builds = {target: Build(target, ok=False) for target in targets}

    def show_missed(self, diagnostics: Sequence[Diagnostic]) -> None:
        """Show the errors of a failure that did not come through the API."""
        if not self._counts["error"]:
            for diagnostic in diagnostics:
                self.diagnostic(diagnostic)

    def fault(self, error: InternalError) -> None:
        if self._verbose:
            from traceback import format_exception

            self.say("".join(format_exception(error.__cause__, limit=-100)))
        self.diagnostic(error.diagnostic)

    def finish(self) -> bool:
        """Print the report if one is wanted, and say whether that worked."""
        if self.reports_json:
            from toyc.compiler.command.report import json_report

            try:
                self.print(json_report(self._builds.values(), self.diagnostics))
            except CompileError as error:
                self.diagnostic(error.diagnostics[0])
                return False
        return True

    def print(self, text: str) -> None:
        """Write UTF-8 and line feeds whatever the locale, because dumps are read back."""
        self.write(f"{text}\n".encode(errors="surrogateescape"))

    def write(self, data: bytes) -> None:
        if sys.stdout is None:
            raise refusal("cannot write to standard output: it is closed")
        try:
            write_all(STDOUT, data)
        except BrokenPipeError:
            raise
        except OSError as error:
            raise refusal(f"cannot write to standard output: {error.strerror}") from None

    def print_table(self, rows: Mapping[str, str]) -> None:
        width = max(map(len, rows))
        self.print("\n".join(f"{name:{width}}  {text}" for name, text in rows.items()))

    def say(self, text: str) -> None:
        if sys.stderr:  # One write, so that threads do not mix their lines.
            write_all(STDERR, f"{text}\n".encode(sys.stderr.encoding, "backslashreplace"))
