"""Finding and running `llc`, LLVM's code generator as a command."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from subprocess import PIPE
from typing import NamedTuple

from toyc.backend.llvm.target_machine import CodeForm, TargetMachine
from toyc.backend.tools import Command, Outcome, Tools, find_command
from toyc.system.errors import BuildError

OLDEST_VERSION = 14
"""The first LLVM that reads opaque pointers well enough."""

_FIRST_WITH_MEMORY_EFFECTS = 16
_WITHOUT_LLC = "--codegen=embedded needs no llc"


class Llc(NamedTuple):
    path: str
    version: int

    def start(self, machine: TargetMachine, form: CodeForm, tools: Tools) -> Callable[[str], bytes]:
        """Give a function that compiles one module. llc loads while that is being generated."""
        words = [self.path, f"-O{machine.level}", f"-filetype={form}", f"-mcpu={machine.cpu}"]
        words.append(f"-relocation-model={machine.relocation}")
        if machine.features:
            words.append(f"-mattr={machine.features}")
        if machine.abi:
            words.append(f"-target-abi={machine.abi}")
        if self.version == OLDEST_VERSION:
            words.append("-opaque-pointers")
        child = tools.start(Command([*words, "-o", "-"]), stdin=PIPE, stdout=PIPE, stderr=PIPE)

        def compile(text: str) -> bytes:
            if self.version < _FIRST_WITH_MEMORY_EFFECTS:
                text = re.sub(r"(?m)^(declare .*) memory\(.*?\)", r"\1", text)
            code, errors = child.communicate(text.encode())
            said = (errors or code) if child.returncode else b""
            Outcome(child.returncode, said.decode(errors="replace")).check(self.path, _WITHOUT_LLC)
            if not code:
                raise BuildError(f"{self.path} wrote no output", _WITHOUT_LLC)
            return code

        return compile


def named_llc(command: str, tools: Tools) -> Llc:
    """The llc that the user named, or `BuildError`."""
    path = find_command(command)
    if path is None:
        raise BuildError(f"cannot find the llc `{command}`", _WITHOUT_LLC)
    llc = _ask_version(path, tools)
    if llc.version < OLDEST_VERSION:
        raise BuildError(
            f"{path} is LLVM {llc.version}, and toyc needs {OLDEST_VERSION} or newer", _WITHOUT_LLC
        )
    return llc


def find_llc(version: int, tools: Tools) -> Llc | None:
    """The first llc on `PATH` that is at least this new."""
    return next((llc for llc in _installed(tools) if llc.version >= version), None)


def require_llc(version: int, tools: Tools) -> Llc:
    """As `find_llc`, but it settles for the newest older one, and then for `BuildError`."""
    for wanted in (version, OLDEST_VERSION):
        if llc := find_llc(wanted, tools):
            return llc
    raise BuildError(
        f"no llc of LLVM {OLDEST_VERSION} or newer is on PATH",
        f"install one (Debian: `apt install llvm-{version}`); {_WITHOUT_LLC}",
    )


def llc_candidates(named: str | None) -> list[str]:
    """Every file that could be chosen."""
    return [*filter(None, [find_command(named)])] if named else [path for path, _ in _on_path()]


def _installed(tools: Tools) -> Iterator[Llc]:
    for path, version in _on_path():
        with suppress(BuildError):
            yield _ask_version(path, tools) if version is None else Llc(path, version)


def _on_path() -> Iterator[tuple[str, int | None]]:
    """Each llc on `PATH`. In a folder, those whose names tell their version come first."""
    for folder in filter(None, os.get_exec_path()):
        try:
            names = [name for name in os.listdir(folder) if name.startswith("llc")]
        except OSError:
            continue
        numbered = filter(None, (re.fullmatch(r"llc-(\d+)(\.exe)?", name) for name in names))
        for found in sorted(numbered, key=lambda found: -int(found[1])):
            if path := find_command(found[0], [folder]):
                yield path, int(found[1])
        if names and (path := find_command("llc", [folder])):
            yield path, None


def _ask_version(path: str, tools: Tools) -> Llc:
    said = tools.run(Command([path, "--version"]), show=False).check(path, _WITHOUT_LLC)
    found = re.search(r"LLVM version (\d+)", said)
    if found is None:
        raise BuildError(f"{path} is not llc: its --version names no LLVM version", _WITHOUT_LLC)
    return Llc(path, int(found[1]))
