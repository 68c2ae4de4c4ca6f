"""The verifier refuses each kind of ill-formed module, and nothing else."""

from pathlib import Path

import pytest
from support.tac import program, refusals, verified

from toyc.ir import opcodes as op
from toyc.ir import types
from toyc.ir.errors import TacError
from toyc.ir.module import Block, Global
from toyc.ir.text.parser import parse_module
from toyc.ir.values import Const, Var, undefined
from toyc.ir.verifier import verify

HERE = Path(__file__).parent


def test_faults_that_text_can_hold(snapshot):
    def attempt(text):
        module = parse_module(text, "test.tac")
        with pytest.raises(TacError) as caught:
            verify(module, ssa="x = 1\n    x = 2" in text)
        raise caught.value

    snapshot(HERE / "ill_formed.expected", refusals(HERE / "ill_formed.txt", attempt))


class Subject:
    """A sound module, with its parts at hand for a test to damage as a faulty pass might."""

    def __init__(self):
        lines = ["x = 1", "y = add x, x", "check_init @g", "jump done", "done:", "return"]
        self.module = verified(program(*lines, declarations="global @g: int\nstruct S { x: int }"))
        self.function, self.struct = self.module.entry, self.module.types[0]
        self.copy, self.add, self.check, self.jump, _ = self.function.instructions()

    def hold(self, constant):
        self.add.op, self.add.dest, self.add.args = op.COPY, None, [constant]


DAMAGE = {
    "256 is not a value of type u8": lambda s: s.hold(Const(types.U8, 256)),
    "True is not a value of type int": lambda s: s.hold(Const(types.INT, True)),
    "1 is not a value of type float": lambda s: s.hold(Const(types.FLOAT, 1)),
    "0.1 is not a value of type f32": lambda s: s.hold(Const(types.F32, 0.1)),
    "-1 is not a value of type ptr": lambda s: s.hold(Const(types.PTR, -1)),
    "() is not a value of type string": lambda s: s.hold(Const(types.STRING, ())),
    "the type T is used but not declared": lambda s: s.hold(undefined(types.ClassType("T"))),
    "`z` may be read before it is assigned": lambda s: s.hold(Var("z", types.INT, "z", None)),
    "`add` takes 2 operands, not 1": lambda s: s.add.args.pop(),
    "`add` cannot name a block": lambda s: s.add.blocks.extend(s.jump.blocks),
    "`jump` must name 1 blocks, not 0": lambda s: s.jump.blocks.clear(),
    "`jump` goes to `done`, which is not in the function": lambda s: s.function.blocks.pop(),
    "two blocks are called `done`": lambda s: s.function.blocks.append(Block("done", "done")),
    "two variables are called `x`": lambda s: setattr(s.add.dest, "name", "x"),
    "two types are called `S`": lambda s: s.module.types.append(s.struct),
    "two members of S share a name": lambda s: setattr(s.struct, "fields", s.struct.fields * 2),
    "struct S holds itself, so it would have no end": lambda s: setattr(
        s.struct, "fields", (types.Field("s", s.struct),)
    ),
    "@g is not in the module": lambda s: s.module.globals.clear(),
    "two declarations are called `start`": lambda s: s.module.globals.append(
        Global("start", types.INT, s.function.position, "start")
    ),
}


@pytest.mark.parametrize("message", DAMAGE)
def test_faults_that_only_code_can_make(message):
    subject = Subject()
    DAMAGE[message](subject)
    with pytest.raises(TacError) as caught:
        verify(subject.module)
    assert caught.value.message.removeprefix("in @start: ") == message


def diamonds(count, unassigned=None):
    """Many variables that are each assigned in both arms of an `if`, and read at the end."""
    lines = []
    for n in range(count):
        otherwise = "flush" if n == unassigned else f"x{n} = 2"
        lines += [f"branch true, a{n}, b{n}", f"a{n}:", f"x{n} = 1", f"jump c{n}"]
        lines += [f"b{n}:", otherwise, f"jump c{n}", f"c{n}:"]
    return program(*lines, *(f"print x{n}" for n in range(count)), "return")


def test_assignment_on_every_path_is_enough():
    assert len(verified(diamonds(2000)).entry.blocks) == 6001
    with pytest.raises(TacError, match="`x70` may be read"):
        verified(diamonds(100, unassigned=70))


def test_a_struct_may_hold_itself_through_a_reference():
    declarations = "struct S { a: [S], e: E, f: fn() -> S }\nenum E { Some(S), None }"
    assert len(verified(program("return", declarations=declarations)).types) == 2
