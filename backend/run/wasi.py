"""Run a WebAssembly program under wasmtime: `python wasi.py PROGRAM [ARGS]`.

It gets the standard streams, the environment, the current folder, and a stack as deep as a native
program's.
"""

from __future__ import annotations

import os
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import wasmtime
from wasmtime import _bindings

_MIB = 1 << 20
_ENGINE_STACK = 512 * _MIB
_HOST_STACK = 16 * _MIB
"""Room for the engine's own calls, beyond the program's."""
_MAX_DEPTH = 250_000
"""Where the program panics with `stack overflow`. It leaves each call 2 KiB of stack."""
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
    environment = {"TOY_MAX_DEPTH": str(_MAX_DEPTH), **os.environ}
    world.env = [(_as_utf8(name), _as_utf8(value)) for name, value in environment.items()]
    world.inherit_stdin()
    world.inherit_stdout()
    world.inherit_stderr()
    world.preopen_dir(".", ".")
    return world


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
    with ThreadPoolExecutor() as large_thread:
        sys.exit(large_thread.submit(run, sys.argv[1], sys.argv[2:]).result())
