"""The entry of a program that is built for its tests, and what it agrees on with their runner.

The environment names the one test to run. Marks in the output tell how far the program got, since
its status cannot: the top level may panic, and anything may call `exit`.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from toyc.compiler.toy.lower import calls
from toyc.compiler.toy.lower.function_builder import FunctionBuilder
from toyc.compiler.toy.typed.declarations import Test
from toyc.ir import opcodes as op
from toyc.ir.builder import Builder
from toyc.ir.position import GENERATED
from toyc.ir.system import SYSTEM_FUNCTIONS
from toyc.ir.types import STRING
from toyc.ir.values import Const, string

CHOICE: Final = "TOY_TEST"
STARTED, RETURNED, PANICKED = (b"\x1e[test %s]\n" % w for w in (b"starts", b"returns", b"panics"))


def key_of(name: bytes) -> str:
    """A test's name as any system's environment can hold it, with `%` escapes."""
    return "".join(chr(c) if 32 <= c < 127 and c != ord("%") else f"%{c:02X}" for c in name)


def begin_tests(builder: Builder) -> None:
    builder.emit(op.SYSTEM, Const(STRING, PANICKED), subject=SYSTEM_FUNCTIONS["under_test"])


def call_chosen_test(fb: FunctionBuilder, tests: Sequence[Test]) -> None:
    builder = fb.builder
    builder.position = GENERATED
    chosen = builder.emit(op.SYSTEM, string(CHOICE), subject=SYSTEM_FUNCTIONS["env"])
    done = fb.block("tested")
    for test in tests:
        otherwise = fb.block("otherwise")
        builder.go_on_if(builder.emit(op.EQ, chosen, string(key_of(test.name))), "test", otherwise)
        builder.emit(op.WRITE, Const(STRING, STARTED))
        calls.call(fb, test.function, (), ())
        builder.jump(done)
        builder.enter(otherwise)
    builder.emit(op.PANIC, string(f"{CHOICE} names no test"))
    builder.enter(done)
    builder.emit(op.WRITE, Const(STRING, RETURNED))
