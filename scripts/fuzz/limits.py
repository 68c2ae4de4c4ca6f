"""toyc with its thresholds set very low, so that small programs get the treatment of huge ones."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from random import Random
from unittest.mock import patch

from toyc.backend.codegen import function_builder, roots
from toyc.backend.plan import layout, partitions
from toyc.compiler.toy.lower import tables
from toyc.ir.passes import outline, sums


@contextmanager
def limits_for(seed: int) -> Iterator[None]:
    """A third of the seeds get low ones, and half are compiled in partitions."""
    random = Random(seed)
    widest = random.choice([1, 2, 3])
    low = [
        (layout, "WIDEST_VALUE", widest),
        (layout, "WIDEST_OBJECT", 2 * widest + 1),  # An enum has two slots for each, and a tag.
        (roots, "_MOST_PUT_OFF", random.choice([0, 1, 2])),
        (function_builder, "_MOST_SLOTS_CLEARED_SINGLY", 1),
        (tables, "FEWEST_ROWS", random.choice([1, 2, 3])),
        (outline, "LARGEST_WHOLE", random.choice([24, 48, 96])),
        (sums, "_FEWEST_TURNS", 1),
    ]
    small = [(partitions, "LARGEST_WHOLE", 0), (partitions, "LARGEST_PARTITION", (300, 300))]
    with ExitStack() as exits:
        for module, name, value in low * (seed % 3 == 1) + small * (seed % 4 < 2):
            exits.enter_context(patch.object(module, name, value))
        yield
