"""Run a WebAssembly program under wasmtime: `python wasi.py PROGRAM [ARGS]`.

It gets the standard streams, the environment, the current folder, and a stack as deep as a native
program's.
"""

from __future__ import annotations

import os
import signal
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import wasmtime
from wasmtime import _bindings

_MIB = 1 << 20
_ENGINE_STACK = (224 if os.name == "nt" else 512) * _MIB
"""On Windows, Python refuses a thread a stack of 256 MiB or more."""
_HOST_STACK = 16 * _MIB
"""Room for the engine's own calls, beyond the program's."""
_MAX_DEPTH = 250_000
"""Where the program panics with `stack overflow`. It leaves each call a kilobyte or two."""
_PANIC_STATUS = 101
_TRAP_STATUS = 134
"""What a shell reports for a native program that aborts."""


def run(path: str, arguments: list[str]) -> int:
    config = wasmtime.Config()
    config.max_wasm_stack = _ENGINE_STACK
    # wasmtime aborts unless this is the larger, and its Python layer has no setter for it.
    _bindings.wasmtime_config_async_stack_size_set(config.ptr(), _ENGINE_STACK + _HOST_STACK)
    engine = wasmtime.Engine(config)
    store = wasmtime.Store(engine)
    store.set_wasi(_world([path, *arguments]))
    linker = wasmtime.Linker(engine)
    linker.define_wasi()
    try:
        instance = linker.instantiate(store, wasmtime.Module.from_file(engine, path))
        start = instance.exports(store)["_start"]
        assert isinstance(start, wasmtime.Func)
        start(store)
    except wasmtime.ExitTrap as leaving:
        return leaving.code
    except (wasmtime.Trap, wasmtime.WasmtimeError) as failure:
        return _report(str(failure).strip().splitlines()[-1].strip())
    return 0


def _world(argv: list[str]) -> wasmtime.WasiConfig:
    world = wasmtime.WasiConfig()
    world.argv = [_as_utf8(word) for word in argv]
    # Granted as `.`, the folder would also be the root, and `/notes.txt` would name a file in it.
    here = _as_utf8("/" + Path.cwd().as_posix().lstrip("/"))
    environment = {"TOY_MAX_DEPTH": str(_MAX_DEPTH), **os.environ, "TOY_WORKING_FOLDER": here}
    world.env = [(_as_utf8(name), _as_utf8(value)) for name, value in environment.items()]
    world.inherit_stdin()
    world.inherit_stdout()
    world.inherit_stderr()
    world.preopen_dir(".", here)
    return world


@contextmanager
def _blocking_streams() -> Iterator[None]:
    """wasmtime takes a stream that would block for one that has failed."""
    with ExitStack() as exits:
        for descriptor in range(3) if os.name != "nt" else ():
            with suppress(OSError):  # It may be closed.
                exits.callback(os.set_blocking, descriptor, os.get_blocking(descriptor))
                os.set_blocking(descriptor, True)
        yield


def _as_utf8(text: str) -> str:
    """WASI takes nothing else."""
    return os.fsencode(text).decode(errors="replace")


def _report(reason: str) -> int:
    if "call stack exhausted" in reason:  # Frames so large that the count of calls came too late.
        print("panic: stack overflow", file=sys.stderr)
        return _PANIC_STATUS
    print(f"wasmtime: {reason}", file=sys.stderr)
    return _TRAP_STATUS


if __name__ == "__main__":
    for name in ("SIGINT", "SIGPIPE"):  # These end a native program quietly.
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.SIG_DFL)
    threading.stack_size(_ENGINE_STACK + _HOST_STACK)
    with _blocking_streams(), ThreadPoolExecutor() as large_thread:
        sys.exit(large_thread.submit(run, sys.argv[1], sys.argv[2:]).result())
