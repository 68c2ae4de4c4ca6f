"""How this machine runs a program of each target: by itself, or under qemu, wine or wasmtime."""

from __future__ import annotations

import os
import subprocess
import sys
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from toyc.backend.targets import Target, host_target
from toyc.backend.tools import Command, Tools, find_command
from toyc.system.cache import cache_folder, entry_lock
from toyc.system.errors import BuildError


def find_runner(target: Target, tools: Tools) -> Command:
    """What goes before a program's path to run it, or `BuildError` saying what to install."""
    if target.system == "wasi":
        return _wasmtime(target)
    host = host_target()
    if (target.system, target.arch) == (host.system, host.arch):
        return Command([])
    if target.system == "windows":
        return _wine(target, tools)
    if target.qemu and host.system == "linux":
        return _qemu(target, target.qemu)
    raise BuildError(
        f"this machine cannot run programs for {target.name}",
        "leave out --run, and copy the executable to such a machine",
    )


def run_program(program: Command, arguments: Sequence[str], tools: Tools) -> int:
    """Run a program on toyc's own standard streams, and give its status as a shell would."""
    command = program._replace(words=[*program.words, *arguments])
    status = tools.start(command).wait()
    return status if status >= 0 else 128 - status


def _qemu(target: Target, qemu: str) -> Command:
    path = find_command(qemu) or find_command(f"{qemu}-static")
    if path is None:
        raise _missing(target, qemu, "on Debian or Ubuntu, `apt install qemu-user`")
    if target.is_static or "QEMU_LD_PREFIX" in os.environ:
        return Command([path])
    libraries = Path("/usr", target.name)
    if not libraries.is_dir():
        package = f"libc6-{'arm64' if target.arch == 'aarch64' else 'amd64'}-cross"
        how = f"on Debian or Ubuntu, `apt install {package}`; elsewhere, set QEMU_LD_PREFIX"
        raise _missing(target, "that target's glibc", how)
    return Command([path, "-L", str(libraries)])


def _wine(target: Target, tools: Tools) -> Command:
    path = find_command("wine") or find_command("wine64")
    if path is None:
        raise _missing(target, "wine", "on Debian or Ubuntu, `apt install wine wine64`")
    prefix = cache_folder() / "wine"
    environment = {
        "WINEPREFIX": str(prefix),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=",  # No downloads, no menu entries.
        "LC_ALL": "C.UTF-8",  # How wine reads arguments and file names.
    }
    if not prefix.exists():
        tools.announce_wait("setting up wine (only once)")
    # The first program starts wine's servers, which talk and then outlive it. Let that be one
    # whose streams lead nowhere.
    with entry_lock(prefix):
        quiet = subprocess.DEVNULL
        warm_up = Command([path, "cmd", "/c", "exit"], environment)
        tools.start(warm_up, stdin=quiet, stdout=quiet, stderr=quiet).wait()
    return Command([path], environment)


def _wasmtime(target: Target) -> Command:
    if find_spec("wasmtime") is None:
        raise _missing(
            target, "the wasmtime package", "`pip install wasmtime` (toyc's extra `wasm`)"
        )
    return Command([sys.executable, "-P", str(Path(__file__).with_name("wasi.py"))])


def _missing(target: Target, what: str, how: str) -> BuildError:
    return BuildError(f"running a program for {target.name} needs {what}, which is missing", how)
