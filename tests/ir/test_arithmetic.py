"""Every operation on numbers and bools, as folded and as interpreted, against compiled C."""

import ctypes
import math
import subprocess
from decimal import ROUND_CEILING, ROUND_FLOOR, Context, Decimal
from functools import cache
from itertools import product
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from toyc.ir import floats, types
from toyc.ir import opcodes as op
from toyc.ir.arithmetic import Panic, evaluator
from toyc.ir.builder import Builder
from toyc.ir.errors import TacError
from toyc.ir.interpreter import MemoryWorld, run
from toyc.ir.module import ENTRY_NAME, Instr, Module
from toyc.ir.position import Position
from toyc.ir.types import BOOL, F32, FLOAT, IntType
from toyc.ir.values import Const, undefined

NOWHERE = Position("test", 1, 1)
FAILS = "fails"
C_TYPES = {
    **{
        each: getattr(ctypes, f"c_{'' if each.signed else 'u'}int{each.bits}")
        for each in types.PRIMITIVE_TYPES.values()
        if isinstance(each, IntType)
    },
    FLOAT: ctypes.c_double,
    F32: ctypes.c_float,
    BOOL: ctypes.c_bool,
}
each_type = pytest.mark.parametrize("type", C_TYPES, ids=str)


@pytest.fixture(scope="module")
def oracle(need, tmp_path_factory):
    library = tmp_path_factory.mktemp("oracle") / "oracle.so"
    source = Path(__file__).with_name("oracle.c")
    subprocess.run([need("gcc"), "-shared", "-fPIC", source, "-o", library, "-lm"], check=True)
    return ctypes.CDLL(str(library))


@cache
def operations(type):
    """Each instruction that the opcode table allows on this type, and that gives a scalar."""
    found = []
    for opcode, count in product(op.BY_NAME.values(), (1, 2)):
        for subject in C_TYPES if opcode in (op.CONVERT, op.BIT_CAST, op.TO_INTEGER) else [None]:
            instr = Instr(opcode, None, [undefined(type)] * count, NOWHERE, subject)
            try:
                result = opcode.rule(instr)
            except TacError:
                continue
            if result in C_TYPES and opcode not in (op.COPY, op.LIKELY, op.MIX):
                found.append((instr, result))
    return found


def by_machine(oracle, instr, result, a, b):
    operand = instr.args[0].type
    names = [instr.op.name, "truth" if operand == BOOL else operand.name, instr.subject]
    function = getattr(oracle, "_".join(str(name) for name in names if name))
    answer = C_TYPES[result]()
    done = function(C_TYPES[operand](a), C_TYPES[operand](b), ctypes.byref(answer))
    return answer.value if done else FAILS


def by_folding(instr, values):
    try:
        return evaluator(instr)(*values)
    except Panic:
        return FAILS


def by_interpreting(instr, result, values):
    module, seen = Module(), []
    build = Builder(module.add_function(ENTRY_NAME, types.UNIT, NOWHERE))
    operands = [build.emit(op.COPY, Const(instr.args[0].type, value)) for value in values]
    answer = build.emit(instr.op, *operands, subject=instr.subject)
    build.emit(
        op.CALL_C, answer, subject=module.add_extern("f", [result], types.UNIT, NOWHERE, "f")
    )
    build.emit(op.RETURN)
    try:
        run(module, MemoryWorld(c_functions={"f": seen.append}))
    except TacError:
        return FAILS
    return seen[0] if seen else FAILS


def compare(oracle, type, a, b, counts=(1, 2)):
    for instr, result in operations(type):
        if len(instr.args) not in counts:
            continue
        values = (a, b)[: len(instr.args)]
        expected = by_machine(oracle, instr, result, a, b)
        interpreted = by_interpreting(instr, result, values)
        context = instr.op, instr.subject, values
        if instr.op in op.C_MATH:
            assert evaluator(instr) is None
            if math.isfinite(expected) and expected:
                assert interpreted == pytest.approx(expected, rel=1e-15, abs=1e-323), context
                continue
        else:
            assert repr(by_folding(instr, values)) == repr(expected), context
        assert repr(interpreted) == repr(expected), context


def edges(type):
    if type == BOOL:
        return [False, True]
    if isinstance(type, IntType):
        tie_for_f32 = 2**60 + 2**36 + 1
        wanted = [type.least, -7, -1, 0, 1, type.bits - 1, type.bits, tie_for_f32, type.greatest]
        return [n for n in dict.fromkeys(wanted) if type.least <= n <= type.greatest]
    wanted = [0.0, 0.49999999999999994, 1.0, 2.5, 2.0**63, 1.7e308, math.inf]
    values = [math.nan, *wanted, *(-x for x in wanted)]
    return [C_TYPES[type](x).value for x in values]


def values_of(type):
    if isinstance(type, IntType):
        return st.integers(type.least, type.greatest)
    return st.booleans() if type == BOOL else st.floats(width=type.bits)


@each_type
def test_edges(oracle, type):
    for a in edges(type):
        compare(oracle, type, a, a, counts=[1])
    for a, b in product(edges(type), repeat=2):
        compare(oracle, type, a, b, counts=[2])


@each_type
@settings(max_examples=30)
@given(data=st.data())
def test_any_operands(oracle, type, data):
    compare(oracle, type, data.draw(values_of(type)), data.draw(values_of(type)))


def assert_shortest(oracle, x):
    oracle.read_f32.restype = ctypes.c_float
    text = floats.f32_text(x)
    assert oracle.read_f32(text.encode()) == x
    if fewer := len(Decimal(text).normalize().as_tuple().digits) - 1:
        for rounding in ROUND_FLOOR, ROUND_CEILING:
            shorter = Context(fewer, rounding).create_decimal_from_float(x)
            assert oracle.read_f32(str(shorter).encode()) != x


@given(x=st.floats(width=32, allow_nan=False, allow_infinity=False))
def test_an_f32_prints_with_the_fewest_digits(oracle, x):
    assert_shortest(oracle, x)


def test_powers_of_two_print_with_the_fewest_digits(oracle):
    for exponent in range(-149, 128):
        assert_shortest(oracle, 2.0**exponent)
