"""One trial run of a program."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from toyc.compiler.driver.api import module_to_interpret
from toyc.compiler.driver.compilation import Compilation, Program
from toyc.compiler.driver.errors import located
from toyc.compiler.driver.observer import Observer
from toyc.compiler.driver.options import Options
from toyc.compiler.trials.surroundings import Surroundings
from toyc.ir.interpreter import PANIC_STATUS, Counts, Meter, run
from toyc.ir.module import Module
from toyc.ir.panic import OUT_OF_MEMORY, OUT_OF_STEPS, STACK_OVERFLOW

_DEFAULTS = Options()


class Outcome(NamedTuple):
    status: int
    output: bytes
    errors: bytes
    """Standard error, with a panic's first line but no backtrace."""
    files: dict[str, bytes | None]
    """Those that the run made or changed, and None for those that it removed."""
    counts: Counts

    @property
    def ran_out(self) -> str | None:
        """`out of steps`, `out of memory` or `stack overflow`, if one of those ended the run."""
        for why in (OUT_OF_STEPS, OUT_OF_MEMORY, STACK_OVERFLOW):
            last_line = (b"\n" + self.errors).endswith(f"\npanic: {why}\n".encode())
            if last_line and self.status == PANIC_STATUS:
                return why
        return None


def measure(
    program: Program,
    arguments: Sequence[str] = (),
    options: Options = _DEFAULTS,
    observer: Observer | None = None,
    *,
    input: bytes = b"",
    files: Mapping[str, bytes] | None = None,
) -> Outcome:
    """Interpret a program with this input, in a folder in memory that holds only these files."""
    compilation = Compilation(program, options, observer)
    with compilation.reporting("the interpreter"):
        module = module_to_interpret(compilation)
        with located(compilation.workspace):
            return trial(module, Surroundings(arguments, input, files or {}), options.max_steps)


def trial(module: Module, surroundings: Surroundings, most_steps: int | None) -> Outcome:
    world, meter = surroundings.world(), Meter(most_steps)
    before = world.file_system.changes()
    status = run(module, world, meter, backtraces=False)
    after = world.file_system.changes()
    files = {
        os.fsdecode(path.removeprefix(b"/")): after.get(path)
        for path in {**before, **after}
        if path not in before or before[path] != after.get(path)
    }
    return Outcome(status, bytes(world.output), bytes(world.errors), files, meter.counts())
