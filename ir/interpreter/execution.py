"""Calls the functions of a module, on a stack of frames of its own."""

from __future__ import annotations

import sys
from collections.abc import Callable, Collection, Iterable, Iterator, Set
from functools import partial
from itertools import takewhile
from traceback import walk_tb
from types import FrameType, GeneratorType, TracebackType
from typing import Any, Final, NamedTuple

from toyc.ir import opcodes as op
from toyc.ir.foreign import is_buffer, is_extern_class
from toyc.ir.interpreter.meter import Meter
from toyc.ir.interpreter.namespace import Namespace
from toyc.ir.interpreter.operations import Operations
from toyc.ir.interpreter.system import System
from toyc.ir.interpreter.translator import FUNCTION_NAME, translate
from toyc.ir.interpreter.world import World
from toyc.ir.module import Function, Global, Instr, Module
from toyc.ir.panic import STACK_OVERFLOW, Panic, Unplaced
from toyc.ir.types import Type

_MOST_FRAMES: Final = 1 << 19
_MOST_STACK_BYTES: Final = 1 << 28
_TALLEST_FRAMELESS: Final = 8
_MOST_CALLS_FROM_C: Final = 1024
_FRAMES_FOR_A_CALL_FROM_C: Final = 12 + _TALLEST_FRAMELESS


class Step(NamedTuple):
    """Where a frame stands."""

    function: Function
    instr: Instr


def _frameless(functions: Iterable[Function], known: Set[Function]) -> set[Function]:
    """The functions below which calls nest only a little, so that Python's stack will do."""
    callees = {
        function: {i.subject for i in function.instructions() if i.op in (op.CALL, op.APPLY)}
        - known
        for function in functions
    }
    found: set[Function] = set()
    for _ in range(_TALLEST_FRAMELESS):
        found = {function for function, called in callees.items() if called <= found}
    return found


def shown_to_c(module: Module) -> set[Type]:
    parameters = (each for signature in module.c_signatures for each in signature.parameters)
    return {each for each in parameters if is_buffer(each) or is_extern_class(each)}


class Interpreter:
    def __init__(
        self, module: Module, system: System, world: World, meter: Meter | None = None
    ) -> None:
        self.system, self.world = system, world
        self.lists_callers = True
        """Whether a backtrace follows a panic."""
        self.unwound: list[Step] = []
        """The frames that a panic has left, innermost first."""
        self._module = module
        self._shown_to_c = shown_to_c(module) if module.externs else set()
        self._calls_from_c = 0
        self._frameless: set[Function] = set()
        self._namespace, self._meter = Namespace(), meter
        self._namespace.globals.update(meter.names if meter else {})
        self._waiting: list[GeneratorType[Any, None, None]] = []
        """The frames whose calls have not returned, the outermost first."""
        self._steps: dict[str, list[Step | None]] = {}
        """By the file name of a translation: what each of its lines stands for."""
        self._translations: dict[Function, Any] = {}
        self.load()
        for function in module.exports:
            address = world.c_entry(function, partial(self._call_from_c, function))
            self._namespace.define((op.C_POINTER, function), address)

    def load(self, changeable: Collection[Function] = ()) -> None:
        """Take in what the module has gained. Only the changeable may later get another body."""
        for extern in self._module.externs:
            if extern not in self._namespace:
                self._namespace.define(extern, self.system.link(extern))
        new = [each for each in self._module.functions if each not in self._namespace]
        self._frameless |= _frameless((f for f in new if f not in changeable), self._frameless)
        for function in new:
            self._namespace.define(function, self._on_first_call(function))

    def reload(self, function: Function) -> None:
        """From now on run a function's new body, even through the closures that hold it."""
        if old := self._translations.get(function):
            old.__code__ = self._translate(function).__code__

    def has_value(self, variable: Global) -> bool:
        return self._namespace.globals[self._namespace.define(variable, None)] is not None

    def _on_first_call(self, function: Function) -> Callable[..., Any]:
        """A stand-in, which a closure may hold even after the translation has replaced it."""

        def stand_in(*arguments: object) -> Any:
            names, name = self._namespace.globals, self._namespace[function]
            if names[name] is stand_in:
                names[name] = self._translations[function] = self._translate(function)
            return names[name](*arguments)

        return stand_in

    def _translate(self, function: Function) -> Any:
        operations = Operations(
            function, self._namespace, self.system, self._frameless, self._shown_to_c
        )
        lines = translate(function, operations, function not in self._frameless, self._meter)
        file = f"<TAC function {len(self._steps)}>"
        self._steps[file] = [Step(function, instr) if instr else None for _, _, instr in lines]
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
        waiting, base = self._waiting, len(self._waiting)
        next_survey = max(64, 1 << base.bit_length())
        try:
            frame = self._namespace.globals[self._namespace[function]](*arguments)
            if function in self._frameless:
                return frame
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
        except (Panic, MemoryError) as failure:
            self._unwind(failure.__traceback__, base)
            raise
        finally:
            del waiting[base:]

    def _survey_stack(self) -> None:
        frames = self._waiting
        if len(frames) >= _MOST_FRAMES or sum(map(sys.getsizeof, frames)) > _MOST_STACK_BYTES:
            raise Unplaced(STACK_OVERFLOW)

    def _unwind(self, traceback: TracebackType | None, base: int) -> None:
        """Note the frames of one `call`. Any that C made within it has noted its own."""
        own, *deeper = walk_tb(traceback)
        running = takewhile(lambda entry: entry[0].f_code is not own[0].f_code, deeper)
        self.unwound += filter(None, [self.step_at(*place) for place in running][::-1])
        self.unwound += self.suspended(base)

    def suspended(self, base: int = 0) -> Iterator[Step]:
        """The calls that have not returned, innermost first."""
        frames = (each.gi_frame for each in reversed(self._waiting[base:]) if each.gi_frame)
        return filter(None, (self.step_at(frame, frame.f_lineno) for frame in frames))

    def step_at(self, frame: FrameType, line: int) -> Step | None:
        """What a frame of Python's is running, if that is an instruction."""
        steps = self._steps.get(frame.f_code.co_filename)
        return steps[line - 1] if steps and line else None

    def release(self) -> None:
        """Free the program's memory, so that there is some to report with."""
        self._namespace.globals.clear()
