"""The read-eval-print loop, without its terminal.

A `Repl` takes entries one at a time. `toy` and `kaleidoscope` each compile one against those
before it, and `machine` runs it in an interpreter that lasts.
"""

from toyc.compiler.repl.repl import Repl

__all__ = ["Repl"]
