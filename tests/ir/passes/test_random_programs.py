"""No order of passes changes what a generated program does.

The interpreter refuses an instruction whose guard does not hold, so a check that was wrongly
removed shows even where the output would have been the same.
"""

import random

import pytest
from support.optimising import optimised
from support.tac import outcome, verified

from fuzz.tac.loops import random_input, random_program
from toyc.ir.passes.pipeline import FULL_ORDER, PASSES


@pytest.mark.parametrize("seed", range(45))
def test_passes_keep_output_and_panics(seed):
    rng = random.Random(seed)
    text = random_program(seed)
    order = FULL_ORDER if seed % 3 else rng.choices(list(PASSES), k=14)
    before, after = verified(text), optimised(text, order)
    for _ in range(6):
        numbers = random_input(rng)
        assert outcome(after, input=numbers) == outcome(before, input=numbers), numbers
