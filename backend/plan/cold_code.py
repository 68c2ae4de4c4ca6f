"""Hot and cold splitting: in a large program, LLVM optimises only the code that may run often.

It takes five times as long to optimise a function as to translate it plainly, and gains nothing on
code that runs a few times. So such a function's loops move to functions of their own, which are
optimised as usual, and what is left of it is not. All of it has been through toyc's own passes.
"""

from __future__ import annotations

from toyc.backend.plan.functions import FunctionPlan, calls_in
from toyc.ir import opcodes as op
from toyc.ir.analysis.frequency import repeated_blocks
from toyc.ir.analysis.regions import Region
from toyc.ir.module import Block, Function, Module
from toyc.ir.passes.editing import gather_edges
from toyc.ir.transform.extraction import extract_regions
from toyc.ir.transform.preheaders import loops_with_preheaders


def split_off_loops(
    module: Module, function: Function, plan: FunctionPlan
) -> dict[Function, FunctionPlan]:
    """New plans for a function that runs seldom, and for its parts."""
    calls = calls_in(function)
    kept = {calls[number] for number in plan.kept_calls}
    regions = _outermost_loops(function)
    kept_in_loops = {i.subject for r in regions for b in r.blocks for i in b.instrs if i in kept}

    plans = {}
    for number, part in enumerate(extract_regions(module, function, regions)):
        plans[part] = plan._replace(
            symbol=f"{plan.symbol}$loop{number}",  # No other symbol has a `$`.
            linkage="internal",
            is_never_inlined=True,
            kept_calls=[
                n for n, call in enumerate(calls_in(part)) if call.subject in kept_in_loops
            ],
        )
    plans[function] = plan._replace(
        is_optimised=_still_loops(function),
        kept_calls=[n for n, call in enumerate(calls_in(function)) if call in kept],
    )
    return plans


def _still_loops(function: Function) -> bool:
    """A cycle stays if it has two ways in, or cannot be moved. And `fill` is a loop in itself."""
    cycles = repeated_blocks(function, is_called_often=False)
    return bool(cycles) or any(instr.op is op.FILL for instr in function.instructions())


def _outermost_loops(function: Function) -> list[Region]:
    regions = []
    taken: set[Block] = set()
    for loop in reversed(loops_with_preheaders(function)):
        if loop.header not in taken:
            taken |= loop.members
            regions.append((Region(), loop))
    for region, loop in regions:
        region.blocks = [gather_edges(function, loop.entries, loop.header, "loop"), *loop.blocks]
        function.blocks.append(region.blocks[0])
    return [region for region, _ in regions]
