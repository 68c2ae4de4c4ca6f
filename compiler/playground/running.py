"""Running the program in the interpreter, with its output shown as it comes."""

from __future__ import annotations

import codecs
import shlex
from collections.abc import Callable

from toyc.compiler.driver.api import module_to_interpret
from toyc.compiler.driver.errors import OptionError, located
from toyc.compiler.playground.request import Attempt, Request
from toyc.compiler.trials.surroundings import TrialWorld
from toyc.ir.interpreter import Meter, run

_MOST_BYTES, _MOST_WRITES = 1_000_000, 100_000
"""Output past either is dropped, so that an endless loop cannot swamp the page."""

_Write = Callable[[str, bool], None]


def run_for_page(request: Request, write: _Write) -> dict[str, object]:
    attempt, ending = Attempt(request), {}
    with attempt.catching():
        compilation, meter = attempt.start(), Meter()
        with compilation.reporting("the interpreter"):
            module = module_to_interpret(compilation)
            with located(compilation.workspace):
                status = run(module, _PageWorld(request, write), meter)
        ending = {"status": status, "count": meter.counts().total}
    return attempt.report() | ending


class _PageWorld(TrialWorld):
    def __init__(self, request: Request, write: _Write) -> None:
        try:
            words = shlex.split(request.arguments)
        except ValueError as error:
            raise OptionError(f"cannot read the arguments: {str(error).lower()}") from None
        arguments = [each.encode(errors="replace") for each in words]
        super().__init__(request.input.encode(errors="replace"), arguments)
        self._show = write
        # A character may come a byte at a time.
        self._decoders = [codecs.getincrementaldecoder("utf-8")("replace") for _ in range(2)]
        self._room, self._writes = _MOST_BYTES, 0

    def write(self, text: bytes) -> None:
        self._pass_on(text, is_error=False)

    def write_error(self, text: bytes) -> None:
        self._pass_on(text, is_error=True)

    def _pass_on(self, text: bytes, is_error: bool) -> None:
        if self._room < 0:
            return
        self._show(self._decoders[is_error].decode(text[: self._room]), is_error)
        self._writes += 1
        self._room = self._room - len(text) if self._writes < _MOST_WRITES else -1
        if self._room < 0:
            self._show("\n[The rest of the output is not shown.]\n", True)
