"""Runs TAC without compiling it to machine code.

When a function is first called, `translator` turns it into a Python function, with one line of
`operations` for each instruction. `execution` runs those on a stack of its own, in a `World`,
and `program` tells how it ended. A `Meter` counts what they run.
"""

from toyc.ir.interpreter.memory_world import MemoryWorld
from toyc.ir.interpreter.meter import Counts, Meter
from toyc.ir.interpreter.program import PANIC_STATUS, run
from toyc.ir.interpreter.world import World

__all__ = ["PANIC_STATUS", "Counts", "MemoryWorld", "Meter", "World", "run"]
