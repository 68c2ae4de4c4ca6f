"""Interval arithmetic holds every result that the interpreter's arithmetic can give."""

from contextlib import suppress
from itertools import combinations_with_replacement, product

import pytest

from toyc.ir import opcodes as op
from toyc.ir.analysis.intervals import BINARY, exact_result, fits
from toyc.ir.arithmetic import Panic, evaluator
from toyc.ir.module import Instr
from toyc.ir.position import Position
from toyc.ir.types import I8, U8
from toyc.ir.values import Const

POINTS = {I8: (-128, -9, -2, -1, 0, 1, 3, 7, 127), U8: (0, 1, 2, 7, 100, 128, 255)}


@pytest.mark.parametrize("type", POINTS, ids=str)
@pytest.mark.parametrize("opcode", sorted(BINARY, key=str), ids=str)
def test_results_lie_within(opcode, type):
    compute = evaluator(Instr(opcode, None, [Const(type, 0)] * 2, Position("test.tac", 1, 1)))
    results = {}
    for pair in product(POINTS[type], repeat=2):
        with suppress(Panic):
            results[pair] = compute(*pair)
    may_wrap = opcode is op.SHL or (opcode.overflows and not type.signed)
    for a, b in product(combinations_with_replacement(POINTS[type], 2), repeat=2):
        bounds = exact_result(opcode, a, b)
        if bounds and (fits(bounds, type) or not may_wrap):
            for (x, y), result in results.items():
                if a[0] <= x <= a[1] and b[0] <= y <= b[1]:
                    assert bounds[0] <= result <= bounds[1], (a, b, x, y)
