"""Runs a module: the stack of frames, and what becomes of a program that fails."""

from __future__ import annotations

import sys
from collections.abc import Callable
from functools import partial
from traceback import walk_tb
from types import GeneratorType, TracebackType
from typing import Any, Final

from toyc.ir import opcodes as op
from toyc.ir.errors import TacError
from toyc.ir.foreign import is_buffer, is_extern_class
from toyc.ir.interpreter.namespace import Namespace
from toyc.ir.interpreter.operations import Operations
from toyc.ir.interpreter.system import Exit, System
from toyc.ir.interpreter.translator import FUNCTION_NAME, translate
from toyc.ir.interpreter.world import World
from toyc.ir.module import Function, Instr, Module
from toyc.ir.panic import OUT_OF_MEMORY, STACK_OVERFLOW, BrokenGuard, Panic, Unplaced
from toyc.ir.position import Position
from toyc.ir.types import Type

PANIC_STATUS: Final = 101
_LOST_WRITE_STATUS: Final = 1

_MOST_FRAMES: Final = 1 << 19
_MOST_STACK_BYTES: Final = 1 << 28
_TALLEST_FRAMELESS: Final = 8
_MOST_CALLS_FROM_C: Final = 1024
_FRAMES_FOR_A_CALL_FROM_C: Final = 12 + _TALLEST_FRAMELESS


def run(module: Module, world: World) -> int:
    """Run a verified module and give its exit status.

    Raises `TacError` for an extern that the world lacks, before anything runs, and for an
    instruction whose guard does not hold.
    """
    system = System(world)
    try:
        interpreter = _Interpreter(module, system, world)
        status = _run(interpreter, partial(interpreter.call, module.entry), world)
        if module.exports:
            status = _run(interpreter, world.c_exit, world) or status
    finally:
        nothing_is_lost = system.close_files()
    return status or (0 if nothing_is_lost else _LOST_WRITE_STATUS)


def _run(interpreter: _Interpreter, start: Callable[[], object], world: World) -> int:
    try:
        start()
    except Exit as exit:
        world.flush()
        return exit.status
    except BrokenGuard as broken:
        world.flush()
        function, instr = interpreter.backtrace(broken.__traceback__)[0]
        message = f"in {function}: `{instr.op}` is not guarded: {broken.message}"
        raise TacError(message, instr.position) from None
    except Unplaced as unplaced:
        report = f"panic: {unplaced.message}"
    except Panic as panic:
        place = _place([instr for _, instr in interpreter.backtrace(panic.__traceback__)])
        report = f"{place}: panic: {panic.message}" if place else f"panic: {panic.message}"
    except MemoryError:
        interpreter.release()
        report = f"panic: {OUT_OF_MEMORY}"
    else:
        world.flush()
        return 0
    world.flush()
    world.write_error(report.encode(errors="surrogateescape") + b"\n")
    return PANIC_STATUS


def _place(backtrace: list[Instr]) -> Position | None:
    """Where the user's code panicked, or called into the library that did."""
    for height, instr in enumerate(backtrace):
        if height and instr.op is op.APPLY:
            break
        if not instr.position.in_library:
            return instr.position
    return None


def _frameless(module: Module) -> set[Function]:
    """The functions below which calls nest only a little, so that Python's stack will do."""
    callees = {
        function: {
            instr.subject for instr in function.instructions() if instr.op in (op.CALL, op.APPLY)
        }
        for function in module.functions
    }
    found: set[Function] = set()
    for _ in range(_TALLEST_FRAMELESS):
        found = {function for function, called in callees.items() if called <= found}
    return found


def _shown_to_c(module: Module) -> set[Type]:
    parameters = (each for signature in module.c_signatures for each in signature.parameters)
    return {each for each in parameters if is_buffer(each) or is_extern_class(each)}


class _Interpreter:
    def __init__(self, module: Module, system: System, world: World) -> None:
        self._system = system
        self._shown_to_c = _shown_to_c(module) if module.externs else set()
        self._calls_from_c = 0
        self._frameless = _frameless(module)
        self._namespace = Namespace()
        self._waiting: list[GeneratorType[Any, None, None]] = []
        """The frames whose calls have not returned, the outermost first."""
        self._translated: dict[str, tuple[Function, list[Instr | None]]] = {}
        """By the file name of a translation: its function, and the instruction on each line."""
        for extern in module.externs:
            self._namespace.define(extern, system.link(extern))
        for function in module.functions:
            self._namespace.define(function, self._on_first_call(function))
        for function in module.exports:
            address = world.c_entry(function, partial(self._call_from_c, function))
            self._namespace.define((op.C_POINTER, function), address)

    def _on_first_call(self, function: Function) -> Callable[..., Any]:
        """A stand-in, which a closure may hold even after the translation has replaced it."""

        def stand_in(*arguments: object) -> Any:
            names, name = self._namespace.globals, self._namespace[function]
            if names[name] is stand_in:
                names[name] = self._compile(function)
            return names[name](*arguments)

        return stand_in

    def _compile(self, function: Function) -> Any:
        operations = Operations(
            function, self._namespace, self._system, self._frameless, self._shown_to_c
        )
        lines = translate(function, operations, has_frame=function not in self._frameless)
        file = f"<TAC function {len(self._translated)}>"
        self._translated[file] = function, [line.instr for line in lines]
        source = "\n".join([" " * line.depth + line.text for line in lines])
        exec(compile(source, file, "exec"), self._namespace.globals)
        return self._namespace.globals.pop(FUNCTION_NAME)

    def _call_from_c(self, function: Function, *arguments: object) -> Any:
        """These calls nest on Python's own stack."""
        if self._calls_from_c == _MOST_CALLS_FROM_C:
            raise Unplaced(STACK_OVERFLOW)
        self._calls_from_c += 1
        sys.setrecursionlimit(sys.getrecursionlimit() + _FRAMES_FOR_A_CALL_FROM_C)
        try:
            return self.call(function, *arguments)
        except RecursionError:
            raise Unplaced(STACK_OVERFLOW) from None
        finally:
            sys.setrecursionlimit(sys.getrecursionlimit() - _FRAMES_FOR_A_CALL_FROM_C)
            self._calls_from_c -= 1

    def call(self, function: Function, *arguments: object) -> Any:
        frame = self._namespace.globals[self._namespace[function]](*arguments)
        if function in self._frameless:
            return frame
        waiting, base = self._waiting, len(self._waiting)
        next_survey = max(64, 1 << base.bit_length())
        while True:
            if (callee := next(frame, None)) is not None:
                waiting.append(frame)
                frame = callee
                if len(waiting) == next_survey:
                    self._survey_stack()
                    next_survey *= 2
            elif len(waiting) > base:
                frame = waiting.pop()
            else:
                return self._namespace.globals["returned"]

    def _survey_stack(self) -> None:
        frames = self._waiting
        if len(frames) >= _MOST_FRAMES or sum(map(sys.getsizeof, frames)) > _MOST_STACK_BYTES:
            raise Unplaced(STACK_OVERFLOW)

    def backtrace(self, traceback: TracebackType | None) -> list[tuple[Function, Instr]]:
        """The instruction that raised an exception, then each call that led to it."""
        suspended = [each.gi_frame for each in self._waiting if each.gi_frame]
        found = []
        for frame, line in [*((each, each.f_lineno) for each in suspended), *walk_tb(traceback)]:
            if frame.f_code.co_filename in self._translated:
                function, instrs = self._translated[frame.f_code.co_filename]
                if instr := instrs[line - 1]:
                    found.append((function, instr))
        return found[::-1]

    def release(self) -> None:
        """Free the program's memory, so that there is some to report with."""
        self._waiting.clear()
        self._namespace.globals.clear()
