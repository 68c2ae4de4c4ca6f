"""Entries and `:commands`, one at a time."""

from __future__ import annotations

import re
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import TypeVar

from toyc.compiler.diagnostics import CompileError
from toyc.compiler.driver.errors import blamed_on, located, refusal, unknown_name
from toyc.compiler.driver.inspection import ShownStage
from toyc.compiler.driver.observer import Observer
from toyc.compiler.driver.options import Options
from toyc.compiler.driver.threads import on_deep_stack
from toyc.compiler.ide.completion import Completion
from toyc.compiler.repl.kaleidoscope import Kaleidoscope
from toyc.compiler.repl.language import Language
from toyc.compiler.repl.machine import Machine
from toyc.compiler.repl.toy import Toy
from toyc.compiler.source import Source
from toyc.compiler.workspace import Workspace
from toyc.ir.interpreter.system import Exit

LANGUAGES = ("toy", "kal")
COMMANDS = {
    "type": "the type of a name or an expression",
    "tac": "its TAC, as lowered",
    "opt": "its TAC, optimised",
    "llvm": "its LLVM IR, optimised",
    "asm": "its assembly",
    "help": "this list",
    "quit": "leave, as Ctrl-D does",
}

_STAGES: dict[str, ShownStage] = {"tac": "tac", "opt": "tac-opt", "llvm": "llvm-opt", "asm": "asm"}
_COMMAND = re.compile(r"\s*:([a-z]*)\s*")
_DEFAULTS = Options()
_Result = TypeVar("_Result")


class Repl:
    """Entries run on this process's standard streams. The observer gets diagnostics and dumps."""

    def __init__(
        self, language: str = "toy", options: Options = _DEFAULTS, observer: Observer | None = None
    ) -> None:
        if language not in LANGUAGES:
            raise unknown_name("language", language, LANGUAGES)
        self.status: int | None = None
        """Set when an entry asks to leave."""
        self._observer = observer or Observer()
        self._workspace = workspace = Workspace([Path(each) for each in options.module_folders])
        self._machine = machine = Machine()
        self._numbers = count(1)
        self._language: Language = (
            Toy(workspace, machine, options, self._tell)
            if language == "toy"
            else Kaleidoscope(workspace, machine, options)
        )

    def is_unfinished(self, text: str) -> bool:
        """Whether more lines could make an entry of it, and it is none without them."""
        command = _COMMAND.match(text)
        with suppress(CompileError):
            return self._language.is_unfinished(text[command.end() :] if command else text)
        return False

    def enter(self, text: str | bytes) -> None:
        """Whatever is raised, Ctrl-C too, all that was defined is still there."""
        data = text.encode(errors="surrogatepass") if isinstance(text, str) else text
        try:
            self._guarded(lambda: self._perform(data))
        except CompileError as error:
            self._workspace.report.take()
            for diagnostic in error.diagnostics:
                self._observer.diagnostic(diagnostic)
        finally:
            self._tell()

    def completions(self, text: str, offset: int) -> list[Completion]:
        """For the word at an offset, whatever has been typed of it."""
        command = _COMMAND.match(text)
        if command and offset <= command.end(1):
            return [Completion(name, "keyword", what) for name, what in COMMANDS.items()]
        start = min(command.end(), offset) if command else 0
        return self._guarded(lambda: self._language.completions(text[start:], offset - start))

    def read_line(self) -> bytes:
        """From standard input, which entries share. It is empty at the end."""
        return self._machine.system.read_line()

    def close(self) -> int:
        """Finish the files that entries have left open, and give the exit status."""
        nothing_is_lost = self._machine.close()
        return self.status or int(not nothing_is_lost)

    def _guarded(self, work: Callable[[], _Result]) -> _Result:
        with self._machine.interrupts.held():
            return on_deep_stack(work)

    def _perform(self, data: bytes) -> None:
        name = f"<entry {next(self._numbers)}>"
        with blamed_on("the entry"), located(self._workspace):
            source = self._workspace.decode(data, name, name)
            try:
                if command := _COMMAND.match(source.text):
                    self._command(command[1], Source(source.text[command.end() :], name))
                else:
                    self._language.run(source)
            except Exit as leaving:
                self.status = leaving.status

    def _command(self, word: str, source: Source) -> None:
        known = [name for name in COMMANDS if name == word or (word and name.startswith(word))]
        if not known:
            raise refusal(f"unknown command `:{word}`", "`:help` lists them")
        match known[0]:
            case "quit":
                self.status = 0
            case "help":
                self._observer.dump(
                    "help", "\n".join(f":{c:6}{what}" for c, what in COMMANDS.items())
                )
            case "type":
                self._observer.dump("type", self._language.type_of(source))
            case name:
                self._observer.dump(_STAGES[name], self._language.show(source, _STAGES[name]))

    def _tell(self) -> None:
        for diagnostic in self._workspace.report.take():
            self._observer.diagnostic(diagnostic)
