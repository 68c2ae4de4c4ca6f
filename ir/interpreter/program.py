"""Runs a module as a program, and tells what became of it."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Final

from toyc.ir import opcodes as op
from toyc.ir.backtrace import folded, frames_at
from toyc.ir.errors import TacError
from toyc.ir.interpreter.execution import Interpreter, Step
from toyc.ir.interpreter.meter import Meter
from toyc.ir.interpreter.system import Exit, System
from toyc.ir.interpreter.world import World
from toyc.ir.module import Module
from toyc.ir.panic import OUT_OF_MEMORY, BrokenGuard, Panic, Unplaced
from toyc.ir.position import Position

PANIC_STATUS: Final = 101
_LOST_WRITE_STATUS: Final = 1

_CALLS: Final = (op.CALL, op.APPLY, op.CALL_C)


def run(module: Module, world: World, meter: Meter | None = None, backtraces: bool = True) -> int:
    """Run a verified module and give its exit status.

    Raises `TacError` for an extern that the world lacks, before anything runs, and for an
    instruction whose guard does not hold.
    """
    system = System(world)
    try:
        interpreter = Interpreter(module, system, world, meter)
        interpreter.lists_callers = backtraces
        status = _status(interpreter, partial(interpreter.call, module.entry))
        if module.exports:
            status = _status(interpreter, world.c_exit) or status
    finally:
        nothing_is_lost = system.close_files()
    return status or (0 if nothing_is_lost else _LOST_WRITE_STATUS)


def _status(interpreter: Interpreter, start: Callable[[], object]) -> int:
    try:
        return 0 if attempt(interpreter, start, on_exhaustion=interpreter.release) else PANIC_STATUS
    except Exit as exit:
        return exit.status


def attempt(
    interpreter: Interpreter,
    start: Callable[[], object],
    on_exhaustion: Callable[[], None] = lambda: None,
) -> bool:
    """Run some code and flush its output. If it panics, report that and give False."""
    interpreter.unwound = []
    try:
        start()
    except BrokenGuard as broken:
        function, instr = interpreter.unwound[0]
        message = f"in {function}: `{instr.op}` is not guarded: {broken.message}"
        raise TacError(message, instr.position) from None
    except Panic as panic:
        message, is_placed = panic.message, not isinstance(panic, Unplaced)
    except MemoryError:
        on_exhaustion()
        message, is_placed = OUT_OF_MEMORY, False
    else:
        return True
    finally:
        interpreter.world.flush()
    _report(interpreter, message, is_placed)
    return False


def _report(interpreter: Interpreter, message: str, is_placed: bool) -> None:
    steps, interpreter.unwound = interpreter.unwound, []
    place = _place(steps) if is_placed else None
    lines = [f"{place}: panic: {message}" if place else f"panic: {message}"]
    with suppress(MemoryError):
        listed = steps if is_placed else [step for step in steps if step.instr.op in _CALLS]
        listed = listed if interpreter.lists_callers else []
        frames = {step: frames_at(step.instr.position, step.function) for step in set(listed)}
        lines += folded([frame for step in listed for frame in frames[step]])
    report = "\n".join([*lines, ""]).encode(errors="surrogateescape")
    interpreter.world.write_error((interpreter.system.panic_mark or b"") + report)


def _place(steps: list[Step]) -> Position | None:
    """Where the user's code panicked, or called into the library that did."""
    for height, (_, instr) in enumerate(steps):
        if height and instr.op is op.APPLY:
            break
        if not instr.position.in_library:
            return instr.position
    return None
