"""The LLVM that comes with llvmlite, kept in a process of its own.

There, it loads while the front end works, several targets escape its one global lock, Ctrl-C can
stop it, and a fatal error in it (which ends a process outright) becomes an exception here.
"""

from __future__ import annotations

import os
import pickle
import subprocess
import sys
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

from toyc import system
from toyc.backend.errors import LlvmFault
from toyc.backend.llvm.target_machine import CodeForm, TargetMachine
from toyc.backend.targets import Target, host_target
from toyc.backend.tools import Command, Tools
from toyc.system.errors import BuildError
from toyc.system.identity import tool_digest

_SERVER = Path(__file__).with_name("server.py")
_SMALLEST_PROGRAM = "define double @f(double %x) {\n  ret double %x\n}"


def llvmlite_digest() -> list[str]:
    package = find_spec("llvmlite")
    folder = Path(*(package and package.submodule_search_locations) or ())
    files = [folder / "_version.py", *sorted(folder.glob("binding/*llvmlite*"))]
    return [*map(tool_digest, files)]


class EmbeddedLlvm:
    """One thread at a time may use it. It starts when it is first asked, or told to."""

    def __init__(self, tools: Tools) -> None:
        self._tools = tools
        self._process: subprocess.Popen[bytes] | None = None
        self._unread_answers = 0

    def version(self) -> tuple[int, ...]:
        return tuple(self._ask("version"))

    def load_code_generator(self) -> None:
        """Have it get ready for `generate`, without waiting."""
        with suppress(OSError):  # The next question finds out why.
            self._send("load_code_generator", ())
            self._unread_answers += 1

    def generate(self, partition: str, verify: bool) -> tuple[str, list[tuple[int, ...]]]:
        text, shapes = self._ask("generate", partition, verify)
        return text, shapes

    def optimise(self, text: str, machine: TargetMachine) -> str:
        return str(self._ask("optimise", text, tuple(machine)))

    def emit(self, text: str, machine: TargetMachine, form: CodeForm) -> bytes:
        return bytes(self._ask("emit", text, tuple(machine), form))

    def machine(self, target: Target, cpu: str | None, level: int) -> TargetMachine:
        """The machine for a `--cpu` value, or `BuildError` if the target has no such CPU."""
        baseline = TargetMachine.baseline(target, level)
        if cpu is None:
            return baseline
        if cpu == "native":
            if target.arch != host_target().arch:
                raise BuildError(f"--cpu native is this machine's CPU, which {target.name} lacks")
            name, features = self._ask("host_cpu")
            return baseline._replace(cpu=name, features=features)
        machine = baseline._replace(cpu=cpu)
        # LLVM has no way to ask. Given a wrong name, it complains and goes on, or dies.
        with suppress(LlvmFault):
            self.emit(_SMALLEST_PROGRAM, machine, "asm")
            if not self._take_errors():
                return machine
        raise BuildError(
            f"`{cpu}` is not a CPU of {target.name}",
            f"`llc -mtriple={target.triple} -mcpu=help` lists them; the default is {target.cpu}",
        )

    def kill(self) -> None:
        if self._process:
            self._process.kill()

    def close(self) -> None:
        if process := self._process:
            self._process, self._unread_answers = None, 0
            process.kill()
            self._errors.close()
            with suppress(OSError), process:
                pass  # Leaving the block closes the pipes and waits.

    def start(self) -> subprocess.Popen[bytes]:
        if self._process is None:
            self._errors = TemporaryFile(buffering=0)  # noqa: SIM115 (`close` closes it)
            search_path = os.pathsep.join(folder for folder in sys.path if folder)
            # Given our search path, it needs neither `site` (-S) nor its own folder (-P).
            packages = _SERVER.parents[2], Path(system.__file__).parents[1]
            words = [sys.executable, "-SP", *map(str, (_SERVER, *packages))]
            self._process = self._tools.start(
                Command(words, {"PYTHONPATH": search_path}),
                show=False,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._errors,
            )
        return self._process

    def _send(self, request: str, arguments: object) -> None:
        requests = self.start().stdin
        assert requests
        pickle.dump((request, arguments), requests)
        requests.flush()

    def _ask(self, request: str, *arguments: object) -> Any:
        process = self.start()
        assert process.stdout
        try:
            self._send(request, arguments)
            while self._unread_answers:
                self._unread_answers -= 1
                pickle.load(process.stdout)
            return pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            status = process.wait()
            reason = self._take_errors() or f"LLVM ended with status {status}"
            self.close()  # The next target gets a new process.
            raise LlvmFault(reason) from None

    def _take_errors(self) -> str:
        self._errors.seek(0)
        text = self._errors.read().decode(errors="replace")
        self._errors.seek(0)
        self._errors.truncate()
        return text.strip()
