"""The world in which entries run, which outlasts each of them."""

from __future__ import annotations

from functools import partial
from traceback import walk_stack
from types import FrameType

from toyc.compiler.host.world import HostWorld
from toyc.compiler.repl.interrupts import Interrupts
from toyc.ir import opcodes as op
from toyc.ir.interpreter.execution import Interpreter
from toyc.ir.interpreter.program import attempt
from toyc.ir.interpreter.system import System
from toyc.ir.module import Function, Module


class Machine:
    def __init__(self) -> None:
        self._world = HostWorld((), Module(), None)
        self.system = System(self._world)
        self.interrupts = Interrupts()

    def interpreter_for(self, module: Module) -> Interpreter:
        return Interpreter(module, self.system, self._world)

    def run(self, interpreter: Interpreter, function: Function) -> bool:
        """Give False after a panic, which has been reported."""

        def call() -> None:
            with self.interrupts.let_through(partial(_can_stop, interpreter)):
                interpreter.call(function)

        return attempt(interpreter, call)

    def close(self) -> bool:
        """Say whether all that was written to files has reached them."""
        return self.system.close_files()


def _can_stop(interpreter: Interpreter, frame: FrameType | None) -> bool:
    running = [step for place in walk_stack(frame) if (step := interpreter.step_at(*place))]
    if not running:  # It is between two frames, or translating.
        return False
    steps = [*running, *interpreter.suspended()]
    return running[0].instr.op is op.SYSTEM or not any(each.function.in_library for each in steps)
